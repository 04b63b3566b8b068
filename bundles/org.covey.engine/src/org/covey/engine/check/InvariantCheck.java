package org.covey.engine.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Monitors;
import org.covey.core.suite.Breach;
import org.covey.core.suite.Hold;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.InvariantVerdict.Result;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.Verdict;
import org.covey.engine.FaultFinding;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.Options;
import org.covey.engine.Progress;
import org.covey.engine.smt.StepSolver;

/** Proves or refutes a machine's invariants: each breach is a goal for the default engine. */
public final class InvariantCheck {
  private static final int SHORT_RUN = 6;
  private static final long SHORTENING_WORK = 300_000;
  private static final long SHORTENING_EFFORT = 5_000;
  private static final double SEARCH_SHARE = 0.8;

  private final Machine plain;
  private final Machine machine;
  private final Options options;
  private final BooleanSupplier cancelled;
  private final List<InvariantVerdict> verdicts = new ArrayList<>();

  /**
   * Only the options' budget, effort and seed matter.
   *
   * @param plain as the front end made it
   */
  public InvariantCheck(Machine plain, Options options, BooleanSupplier cancelled) {
    this.plain = plain;
    this.cancelled = cancelled;
    Options limited = Options.DEFAULT.withSeed(options.seed()).withBudget(options.budget());
    this.options =
        options.effort().isPresent() ? limited.withEffort(options.effort().getAsLong()) : limited;
    machine = plain.specification().monitors().isEmpty() ? plain : Monitors.watching(plain);
  }

  /** A verdict for each invariant, in their order. */
  public List<InvariantVerdict> decide() {
    List<Claim> invariants = plain.specification().invariants();
    if (invariants.isEmpty()) {
      return List.of();
    }
    long end = System.nanoTime() + options.budget().toNanos();
    BooleanSupplier isLate =
        () ->
            cancelled.getAsBoolean() || (options.effort().isEmpty() && System.nanoTime() - end > 0);
    Duration searching = Duration.ofNanos((long) (options.budget().toNanos() * SEARCH_SHARE));
    Generation found = Generator.generate(machine, options.withBudget(searching), until(cancelled));
    Optional<Outcome.Fault> endless = endlessCheck(found);
    for (int i = 0; i < invariants.size(); i++) {
      Verdict breach = found.suite().verdicts().get(i);
      if (breach.status() == Status.COVERED) {
        verdicts.add(refuted(i, shortened(i, firstRun(found.suite(), i), isLate)));
      } else if (breach.status() == Status.UNREACHABLE && endless.isEmpty()) {
        verdicts.add(open(i, Result.PROVED, "No step breaks it. " + breach.reason()));
      } else {
        String tried =
            endless
                .map(
                    fault ->
                        "checking the invariants fails at line "
                            + fault.at().line()
                            + ": "
                            + fault.message())
                .orElse("no run that breaks it was found, and no proof: " + breach.reason());
        verdicts.add(open(i, Result.UNDECIDED, tried));
      }
    }
    return List.copyOf(verdicts);
  }

  /**
   * The verdicts after {@link #decide}, in the light of further runs.
   *
   * @throws IllegalStateException if one breaks an invariant that was proved
   */
  public List<InvariantVerdict> afterRunning(List<Stimulus> runs) {
    if (verdicts.stream().allMatch(verdict -> verdict.result() == Result.REFUTED)) {
      return List.copyOf(verdicts);
    }
    Runner runner = CompiledMachine.of(machine).newRunner();
    for (Stimulus run : runs) {
      runner.reset(run.presetValues());
      long steps = 0;
      for (Hold hold : run.holds()) {
        for (long end = steps + hold.repeat(); steps < end && runner.outcome().isRunning(); ) {
          int known = runner.hitCount();
          steps += runner.run(hold.inputs(), end - steps);
          for (int hit = known; hit < runner.hitCount(); hit++) {
            noteBreach(runner.hit(hit), run.cutTo(steps));
          }
        }
      }
    }
    return List.copyOf(verdicts);
  }

  private void noteBreach(int index, Stimulus run) {
    InvariantVerdict known = verdicts.get(index);
    if (known.result() == Result.PROVED) {
      throw new IllegalStateException(
          "a test breaks the invariant '" + known.invariant().name() + "', which was proved");
    } else if (known.result() == Result.UNDECIDED) {
      verdicts.set(index, refuted(index, run));
    }
  }

  /** A check that passes the limits of a step ends runs that the model would go on with. */
  private Optional<Outcome.Fault> endlessCheck(Generation found) {
    return found.faults().stream()
        .filter(
            each ->
                !Replay.of(new Interpreter(plain), each.stimulus()).outcome().equals(each.fault()))
        .map(FaultFinding::fault)
        .findFirst();
  }

  private static Stimulus firstRun(Suite suite, int goal) {
    return suite.testsCovering(goal).stream()
        .map(test -> test.stimulus().cutTo(test.replay().firstSteps().getOrDefault(goal, 0L)))
        .min(Comparator.comparingLong(Stimulus::steps))
        .orElseThrow();
  }

  /** A test that breaks several invariants is as long as the last of them needs. */
  private Stimulus shortened(int index, Stimulus run, BooleanSupplier isLate) {
    if (isLate.getAsBoolean()) {
      return run;
    }
    Machine alone = Monitors.watching(plain, List.of(plain.specification().monitors().get(index)));
    BitSet breach = new BitSet();
    breach.set(0);
    Stimulus shorter = run;
    try (StepSolver solver = new StepSolver(alone)) {
      if (run.steps() > 1) {
        int steps = (int) Math.min(SHORT_RUN, run.steps() - 1);
        shorter = solver.reachFromReset(breach, steps, SHORTENING_WORK).orElse(run);
      }
    }
    Options briefly = Options.DEFAULT.withEffort(SHORTENING_EFFORT);
    Suite reduced =
        Generator.reduce(alone, List.of(), List.of(shorter), briefly, until(isLate)).suite();
    return reduced.testsCovering(0).isEmpty() ? run : firstRun(reduced, 0);
  }

  private static Progress until(BooleanSupplier stopped) {
    return new Progress() {
      @Override
      public boolean isCancelled() {
        return stopped.getAsBoolean();
      }
    };
  }

  private InvariantVerdict open(int index, Result result, String reason) {
    return new InvariantVerdict(
        plain.specification().invariants().get(index), result, reason, Optional.empty());
  }

  private InvariantVerdict refuted(int index, Stimulus run) {
    Monitor monitor = plain.specification().monitors().get(index);
    String breach =
        Breach.in(plain, run).stream()
            .filter(each -> each.invariant().equals(monitor.invariant()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "a trace does not break " + monitor.invariant().name()))
            .describe();
    return new InvariantVerdict(
        monitor.invariant(), Result.REFUTED, "It is " + breach + ".", Optional.of(run));
  }
}
