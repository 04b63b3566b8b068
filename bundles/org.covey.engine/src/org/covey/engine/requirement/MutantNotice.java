package org.covey.engine.requirement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.mutant.Mutants;
import org.covey.core.source.Location;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.check.ShortTraces;

/**
 * Finds the planted faults that no requirement would notice. A requirement notices a mutant that
 * violates it in some run in which the model does not. The suite's tests are tried first, and then
 * the default engine searches for such a run, or proves that there is none.
 */
public final class MutantNotice {
  private final Machine plain;
  private final Mutants mutants;
  private final Set<String> names;
  private final CancellationToken cancellation;
  private final RequirementWatch original;
  private final Map<Integer, Noticed> found = new HashMap<>();

  /**
   * What the requirements say of one mutant.
   *
   * @param status covered if it violates some, and unreachable if it is proved to violate none
   * @param by those that it was seen to violate
   */
  public record Noticed(Status status, List<String> by) {}

  private MutantNotice(Machine plain, Set<String> names, CancellationToken cancellation) {
    this.plain = plain;
    this.names = names;
    this.cancellation = cancellation;
    mutants = Mutants.of(plain);
    original = new RequirementWatch(plain, chosen(plain));
  }

  /**
   * By the indices of the wanted mutants; those that are left undecided are absent.
   *
   * @param plain as the front end made it
   * @param names of the formal requirements to ask, at least one
   */
  public static Map<Integer, Noticed> decide(
      Machine plain,
      Set<String> names,
      BitSet wanted,
      List<Stimulus> tests,
      SearchOptions options,
      CancellationToken cancellation) {
    long start = System.nanoTime();
    MutantNotice notice = new MutantNotice(plain, names, cancellation);
    int[] all = wanted.stream().toArray();
    if (all.length == 0) {
      return Map.of();
    }
    CancellationToken inTime =
        options.effort().isPresent() ? cancellation : cancellation.orAfter(options.budget());
    Screen screen = notice.new Screen(all);
    tests.forEach(test -> screen.tryAll(test, inTime));
    int[] open = IntStream.of(all).filter(mutant -> !notice.found.containsKey(mutant)).toArray();
    if (open.length > 0 && !inTime.isCancelled()) {
      notice.search(
          open, screen, options.withBudget(options.budget().minusNanos(System.nanoTime() - start)));
    }
    return notice.found;
  }

  private List<Requirement> chosen(Machine machine) {
    return machine.specification().stated().stream()
        .filter(each -> each.isFormal() && names.contains(each.name()))
        .sorted(Comparator.comparing(Requirement::name, NaturalOrder.NAMES))
        .toList();
  }

  private List<RequirementMonitor> monitorsOf(Machine machine) {
    return chosen(machine).stream().map(each -> RequirementMonitor.of(each, Set.of())).toList();
  }

  private static Goal goal(String id, Location at) {
    return new Goal("noticed:" + id, Criterion.DECISION, id, at);
  }

  /** All the open mutants in one machine, with a goal for each to violate any requirement. */
  private void search(int[] open, Screen screen, SearchOptions options) {
    Mutants.Selection some = mutants.among(open);
    List<RequirementMonitor> monitors = monitorsOf(some.machine());
    Code code = new Code(Location.NONE);
    SortedMap<Integer, Stmt> probes = new TreeMap<>();
    for (int i = 0; i < open.length; i++) {
      probes.put(i + 1, code.probe(goal("mutant " + open[i], Location.NONE)));
    }
    Expr anyViolated =
        monitors.stream()
            .<Expr>map(each -> code.load(each.signals().violated()))
            .reduce(code::or)
            .orElseThrow();
    Stmt report =
        code.when(
            anyViolated,
            new Stmt.Switch(code.load(some.selector()), probes, code.nothing(), code.at()));
    RequirementMonitor last = monitors.get(monitors.size() - 1);
    Machine machine =
        MonitoredMachine.of(
            some.machine(), monitors, false, each -> each == last ? report : code.nothing());
    Suite suite =
        Generator.generate(
                machine,
                options.withEngine(EngineKind.AUTO).withReduction(Reduction.NONE),
                EngineProgress.NONE,
                cancellation)
            .suite();
    // A response that never comes is no step's violation, so no proof about steps rules it out.
    boolean isSafety = monitors.stream().noneMatch(each -> each.signals().canOwe());
    for (int i = 0; i < open.length; i++) {
      Status status = suite.verdicts().get(i).status();
      if (status == Status.COVERED) {
        Stimulus run = ShortTraces.firstRun(suite, i);
        screen.tryAll(
            new Stimulus(run.presets().subList(0, plain.presets().size()), run.holds()),
            cancellation);
      } else if (status == Status.UNREACHABLE && isSafety) {
        found.putIfAbsent(open[i], new Noticed(Status.UNREACHABLE, List.of()));
      }
    }
  }

  /** Runs mutants as bytecode, with a goal for each requirement to be violated. */
  private final class Screen {
    private final int[] indices;
    private final Runner runner;

    Screen(int[] indices) {
      this.indices = indices;
      Machine all = mutants.among(indices).machine();
      runner =
          CompiledMachine.of(MonitoredMachine.of(all, monitorsOf(all), false, Screen::report))
              .newRunner();
    }

    private static Stmt report(RequirementMonitor monitor) {
      Code code = new Code(monitor.requirement().at());
      return code.when(
          code.load(monitor.signals().violated()),
          code.probe(goal(monitor.requirement().name(), code.at())));
    }

    void tryAll(Stimulus run, CancellationToken inTime) {
      Set<String> anyway =
          original.resultsOf(run).stream()
              .filter(result -> result.status() == RequirementResult.Status.VIOLATED)
              .map(result -> result.requirement().name())
              .collect(Collectors.toSet());
      for (int i = 0; i < indices.length && !inTime.isCancelled(); i++) {
        Set<String> by = violated(i + 1, run, inTime);
        by.removeAll(anyway);
        if (!by.isEmpty()) {
          Optional.ofNullable(found.get(indices[i])).ifPresent(known -> by.addAll(known.by()));
          found.put(indices[i], new Noticed(Status.COVERED, List.copyOf(by)));
        }
      }
    }

    private Set<String> violated(int number, Stimulus run, CancellationToken inTime) {
      long[] presets = Arrays.copyOf(run.presetValues(), run.presets().size() + 1);
      presets[presets.length - 1] = number;
      runner.rearmFrom(0);
      runner.reset(presets);
      for (Hold hold : run.holds()) {
        for (long left = hold.repeat();
            left > 0 && runner.outcome().isRunning() && !inTime.isCancelled(); ) {
          left -= runner.run(hold.inputs(), left);
        }
      }
      Set<String> by = new TreeSet<>(NaturalOrder.NAMES);
      for (int hit = 0; hit < runner.hitCount(); hit++) {
        by.add(runner.machine().goals().get(runner.hit(hit)).label());
      }
      return by;
    }
  }
}
