package org.covey.engine;

import org.covey.core.machine.Machine;
import org.covey.engine.random.RandomEngine;
import org.covey.engine.run.Allowance;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;

/** Makes a suite for all the goals of a machine: search and proofs, reduction, then replay. */
public final class Generator {
  private static final long STEPS_PER_EFFORT = 1000;
  private static final long REDUCTION_STEPS = 40_000_000;

  private Generator() {}

  /**
   * Returns when every goal is decided, the budget or effort is spent, or the run is cancelled.
   *
   * @throws IllegalStateException if a run covers a goal that was proved unreachable
   */
  public static Generation generate(Machine machine, Options options, Progress progress) {
    Allowance search = new Allowance(work(options));
    Supervisor supervisor = new Supervisor(options, progress, search);
    Ledger ledger = new Ledger(machine, options.longestTest(), search, supervisor::record);
    supervisor.search(() -> engine(options).run(ledger));
    ledger.close();
    Allowance reduction = new Allowance(Math.min(work(options), REDUCTION_STEPS));
    Assembly assembly = supervisor.reduce(reduction, () -> new Assembly(ledger));
    return new Generation(
        assembly.suite(), supervisor.finish(), assembly.faults(), supervisor.wasCancelled());
  }

  private static long work(Options options) {
    long most = Long.MAX_VALUE / STEPS_PER_EFFORT;
    return Math.min(options.effort().orElse(most), most) * STEPS_PER_EFFORT;
  }

  private static Engine engine(Options options) {
    return switch (options.engine()) {
      case AUTO, MGA, SYMBOLIC, RANDOM -> new RandomEngine(options.seed());
    };
  }
}
