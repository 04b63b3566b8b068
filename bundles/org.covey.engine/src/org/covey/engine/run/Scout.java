package org.covey.engine.run;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/** Runs single steps for an engine, and offers the ledger each run that hit something new. */
public final class Scout {
  private final Ledger ledger;
  private final Runner runner;
  private final Set<Outcome> endings = new HashSet<>(Set.of(Outcome.RUNNING, Outcome.STOPPED));
  private int reported;

  /** The runner's machine has the ledger's inputs, presets and goals. */
  public Scout(Ledger ledger, Runner runner) {
    this.ledger = ledger;
    this.runner = runner;
  }

  /** Whether the run goes on. */
  public boolean reset(long[] presets) {
    ledger.spend(1);
    return runner.reset(presets).isRunning();
  }

  /** Whether the run goes on. */
  public boolean step(long[] inputs) {
    ledger.allowance().stepped(runner.run(inputs, 1));
    return runner.outcome().isRunning();
  }

  /** Ends a run, which the holds repeat from reset. */
  public void report(long[] presets, Supplier<List<Hold>> holds) {
    if (endings.add(runner.outcome()) || runner.hitCount() > reported) {
      reported = runner.hitCount();
      ledger.offer(Stimulus.of(presets, holds.get()));
    }
  }
}
