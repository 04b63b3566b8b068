package org.covey.engine.check;

import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Monitors;
import org.covey.core.suite.Hold;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.InvariantVerdict.Result;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.core.suite.Violation;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.tuning.Tuning;

/** Proves or refutes a machine's invariants: each breach is a goal for the default engine. */
public final class InvariantCheck {
  private final Machine plain;
  private final SearchOptions options;
  private final CancellationToken cancellation;
  private final CancellationToken deadline;
  private final long started = System.nanoTime();
  private final IdentityHashMap<Monitor, InvariantVerdict> verdicts = new IdentityHashMap<>();

  private InvariantCheck(Machine plain, SearchOptions given, CancellationToken cancellation) {
    this.plain = plain;
    this.cancellation = cancellation;
    SearchOptions limited = SearchOptions.DEFAULT.withSeed(given.seed()).withBudget(given.budget());
    options = given.effort().isPresent() ? limited.withEffort(given.effort().getAsLong()) : limited;
    deadline = given.effort().isPresent() ? cancellation : cancellation.orAfter(given.budget());
  }

  /**
   * A verdict for each invariant, in their order.
   *
   * @param plain as the front end made it
   * @param known runs to try before any search
   * @param options of which only the budget, the effort and the seed matter
   */
  public static List<InvariantVerdict> decide(
      Machine plain, List<Stimulus> known, SearchOptions options, CancellationToken cancellation) {
    List<Monitor> monitors = plain.specification().monitors();
    InvariantCheck check = new InvariantCheck(plain, options, cancellation);
    if (!monitors.isEmpty() && !known.isEmpty()) {
      check.replay(monitors, known);
    }
    List<Monitor> open =
        monitors.stream().filter(each -> !check.verdicts.containsKey(each)).toList();
    if (!open.isEmpty()) {
      check.search(open);
    }
    return monitors.stream().map(each -> Objects.requireNonNull(check.verdicts.get(each))).toList();
  }

  private void replay(List<Monitor> monitors, List<Stimulus> runs) {
    Runner runner = CompiledMachine.of(Monitors.watching(plain, monitors)).newRunner();
    for (Stimulus run : runs) {
      runner.reset(run.presetValues());
      long steps = 0;
      for (Hold hold : run.holds()) {
        for (long end = steps + hold.repeat(); steps < end && runner.outcome().isRunning(); ) {
          int known = runner.hitCount();
          steps += runner.run(hold.inputs(), end - steps);
          for (int hit = known; hit < runner.hitCount(); hit++) {
            refute(monitors.get(runner.hit(hit)), run.cutTo(steps));
          }
        }
      }
    }
  }

  private void search(List<Monitor> monitors) {
    Duration left = options.budget().minusNanos(System.nanoTime() - started);
    Duration time =
        Duration.ofMillis((long) (Math.max(0, left.toMillis()) * Tuning.BREACH_SEARCH_SHARE));
    Generation found =
        Generator.generate(
            Monitors.watching(plain, monitors),
            options.withBudget(time),
            EngineProgress.NONE,
            cancellation);
    Optional<String> endless = MonitorFaults.in(found.faults(), plain);
    for (int i = 0; i < monitors.size(); i++) {
      Verdict breach = found.suite().verdicts().get(i);
      if (breach.status() == Status.COVERED) {
        refute(monitors.get(i), ShortTraces.firstRun(found.suite(), i));
      } else if (breach.status() == Status.UNREACHABLE && endless.isEmpty()) {
        Monitor kept = monitors.get(i);
        String reason = "No step breaks it. " + breach.reason();
        verdicts.put(
            kept,
            new InvariantVerdict(
                kept.invariant(), Result.PROVED, reason, Optional.empty(), breach.proof()));
      } else {
        String tried =
            endless
                .map(fault -> "checking the invariants " + fault)
                .orElse("in the search for a breach, " + breach.reason());
        enter(monitors.get(i), Result.UNDECIDED, tried);
      }
    }
  }

  private void enter(Monitor monitor, Result result, String reason) {
    verdicts.put(
        monitor, new InvariantVerdict(monitor.invariant(), result, reason, Optional.empty()));
  }

  /** Only the interpreter's word counts. */
  private void refute(Monitor monitor, Stimulus run) {
    Stimulus trace =
        ShortTraces.shortened(Monitors.watching(plain, List.of(monitor)), run, deadline);
    Violation breach =
        Violation.in(plain, trace).stream()
            .filter(each -> each.invariant().equals(monitor.invariant()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "a trace does not break " + monitor.invariant().name()));
    verdicts.put(monitor, breach.refuting(trace));
  }
}
