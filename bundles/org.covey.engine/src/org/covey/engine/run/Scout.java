package org.covey.engine.run;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.fit.Fitter;
import org.jspecify.annotations.Nullable;

/** Runs single steps for an engine, and offers the ledger each run that hit something new. */
public final class Scout {
  /** A step that loops for long costs more than one unit, or no effort would bound the time. */
  private static final int PASSES_PER_UNIT = 256;

  private final Ledger ledger;
  private final Runner runner;
  private final Set<Outcome> endings = new HashSet<>(Set.of(Outcome.RUNNING, Outcome.STOPPED));
  private final Fitter fitter;
  private long @Nullable [] last;
  private int reported;

  /** The runner's machine has the ledger's inputs, presets and goals. */
  public Scout(Ledger ledger, Runner runner) {
    this.ledger = ledger;
    this.runner = runner;
    fitter = new Fitter(runner.machine(), ledger::spend);
  }

  /** Whether the run goes on. */
  public boolean reset(long[] presets) {
    ledger.spend(1);
    last = null;
    Outcome outcome = runner.reset(presets);
    ledger.spend(runner.passes() / PASSES_PER_UNIT);
    return outcome.isRunning();
  }

  /** The inputs nearest to these that the assumptions allow next; null if none were found. */
  public long @Nullable [] fit(long[] wanted) {
    return fitter.isNeeded()
        ? fitter.fit(runner.view(), wanted, last == null ? wanted : last)
        : wanted;
  }

  /** Whether fitted inputs are still on their way to the wanted value of this one. */
  public boolean isRamping(int input, long[] fitted, long[] wanted) {
    return fitted[input] != wanted[input] && (last == null || fitted[input] != last[input]);
  }

  /** Takes inputs that {@link #fit}, and says whether the run goes on. */
  public boolean step(long[] inputs) {
    last = inputs;
    ledger.allowance().stepped(runner.run(inputs, 1));
    ledger.spend(runner.passes() / PASSES_PER_UNIT);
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
