package org.covey.engine;

import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.engine.auto.AutoEngine;
import org.covey.engine.mga.MessyGa;
import org.covey.engine.random.RandomEngine;
import org.covey.engine.reduce.Reducer;
import org.covey.engine.run.Allowance;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;
import org.covey.engine.run.Watched;
import org.covey.engine.symbolic.SymbolicEngine;
import org.covey.engine.table.TableDefects;

/** Makes a suite for all the goals of a machine: search and proofs, reduction, then replay. */
public final class Generator {
  private static final long STEPS_PER_EFFORT = 1000;

  /** Untraced steps are this many times cheaper than the search's. */
  private static final long REDUCTION_FACTOR = 4;

  private Generator() {}

  /**
   * Returns when every goal is decided, the budget or effort is spent, or the run is cancelled.
   *
   * @throws IllegalStateException if a run covers a goal that was proved unreachable
   */
  public static Generation generate(Machine machine, Options options, Progress progress) {
    Allowance search = new Allowance(work(options, 1));
    Supervisor supervisor = new Supervisor(options, progress, search);
    Watched watched =
        supervisor.prepare(() -> new Watched(machine, TableDefects.instrument(machine)));
    Ledger ledger = new Ledger(watched, options.longestTest(), search, supervisor::record);
    supervisor.search(() -> engine(options).run(ledger));
    ledger.close();
    Allowance reduction = new Allowance(work(options, REDUCTION_FACTOR));
    Assembly assembly = supervisor.reduce(reduction, () -> assemble(ledger, options, reduction));
    return new Generation(
        assembly.suite(), supervisor.finish(), assembly.faults(), supervisor.wasCancelled());
  }

  private static long work(Options options, long factor) {
    long unit = STEPS_PER_EFFORT * factor;
    return Math.min(options.effort().orElse(Long.MAX_VALUE), Long.MAX_VALUE / unit) * unit;
  }

  private static Engine engine(Options options) {
    return switch (options.engine()) {
      case AUTO -> new AutoEngine(options.seed(), options.effort().isEmpty());
      case MGA -> new MessyGa(options.seed());
      case SYMBOLIC -> new SymbolicEngine();
      case RANDOM -> new RandomEngine(options.seed());
    };
  }

  private static Assembly assemble(Ledger ledger, Options options, Allowance allowance) {
    Reducer reducer = new Reducer(ledger.watched(), allowance);
    List<Candidate> tests =
        switch (options.reduction()) {
          case NONE -> ledger.candidates();
          case GREEDY -> reducer.reduce(ledger.candidates());
        };
    return new Assembly(ledger, tests, ledger.faulting().stream().map(reducer::shorten).toList());
  }
}
