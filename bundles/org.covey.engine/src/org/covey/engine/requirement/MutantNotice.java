package org.covey.engine.requirement;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.mutant.Mutants;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.check.MonitorFaults;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;

/**
 * Finds the planted faults that no requirement would notice. A requirement notices a mutant that
 * violates it in some run in which the model does not. The suite's tests are tried first, and then
 * the default engine searches for such a run, or proves that there is none. It is asked about many
 * mutants at once, as most of them share a requirement's proof.
 */
public final class MutantNotice {

  /** What one group gets of the search, and then of the prover. */
  private static final long SEARCH_EFFORT = 300;

  private static final long PROOF_WORK = 6_000_000;

  private final Machine plain;
  private final Mutants mutants;
  private final Set<String> names;
  private final CancellationToken cancellation;
  private final SearchOptions searching;
  private final WorkBudget work;
  private final RequirementWatch original;
  private final Map<Integer, Noticed> found = new HashMap<>();

  /**
   * What the requirements say of one mutant.
   *
   * @param status covered if it violates some, and unreachable if it is proved to violate none
   * @param by those that it was seen to violate
   */
  public record Noticed(Status status, List<String> by) {}

  /** Some mutants, and the requirements that are not yet proved to hold of them all. */
  private record Group(int[] mutants, Set<String> unproved) {}

  private MutantNotice(
      Machine plain, Set<String> names, SearchOptions options, CancellationToken token) {
    searching =
        options.withEngine(EngineKind.AUTO).withReduction(Reduction.NONE).withEffort(SEARCH_EFFORT);
    CheckAllowance allowance = new CheckAllowance(options, token);
    work = new WorkBudget(allowance.work(1));
    this.plain = plain;
    this.names = names;
    cancellation = allowance.until(1);
    mutants = Mutants.of(plain);
    original = new RequirementWatch(plain, chosen(plain, names));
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
    MutantNotice notice = new MutantNotice(plain, names, options, cancellation);
    int[] all = wanted.stream().toArray();
    if (all.length > 0) {
      Screen screen = notice.new Screen(all);
      tests.forEach(screen::tryAll);
      notice.search(all, screen);
    }
    return notice.found;
  }

  private static List<Requirement> chosen(Machine machine, Set<String> asked) {
    return machine.specification().stated().stream()
        .filter(each -> asked.contains(each.name()))
        .toList();
  }

  private static List<RequirementMonitor> monitorsOf(Machine machine, Set<String> asked) {
    return chosen(machine, asked).stream()
        .map(each -> RequirementMonitor.of(each, Set.of()))
        .toList();
  }

  /** A group in which a round decides nothing is halved, so that one hard mutant holds up few. */
  private void search(int[] all, Screen screen) {
    // A response that never comes is no step's violation, so no proof about steps rules it out.
    boolean isSafety = monitorsOf(plain, names).stream().noneMatch(each -> each.signals().canOwe());
    Deque<Group> groups = new ArrayDeque<>(List.of(new Group(all, names)));
    while (!groups.isEmpty() && !work.isOver() && !cancellation.isCancelled()) {
      Group group = groups.remove();
      int[] open = stillOpen(group.mutants);
      Set<String> unproved = open.length == 0 ? Set.of() : ask(open, group.unproved, screen);
      int[] left = stillOpen(open);
      if (unproved.isEmpty()) {
        IntStream.of(left)
            .filter(any -> isSafety)
            .forEach(mutant -> found.put(mutant, new Noticed(Status.UNREACHABLE, List.of())));
      } else if (left.length < open.length) {
        groups.add(new Group(left, unproved));
      } else if (left.length > 1) {
        groups.add(new Group(Arrays.copyOfRange(left, 0, left.length / 2), unproved));
        groups.add(new Group(Arrays.copyOfRange(left, left.length / 2, left.length), unproved));
      }
    }
  }

  private int[] stillOpen(int[] indices) {
    return IntStream.of(indices).filter(mutant -> !found.containsKey(mutant)).toArray();
  }

  /** Asks of each requirement whether any of the mutants violates it. Gives those not proved. */
  private Set<String> ask(int[] indices, Set<String> asked, Screen screen) {
    Machine machine = watched(indices, asked);
    Generation brief = Generator.generate(machine, searching, EngineProgress.NONE, cancellation);
    work.spend(SEARCH_EFFORT * Tuning.STEPS_PER_EFFORT);
    brief.suite().tests().forEach(test -> screen.tryAll(withoutSelector(test.stimulus())));
    if (stillOpen(indices).length < indices.length
        || MonitorFaults.in(brief.faults(), mutants.among(indices)).isPresent()) {
      return asked;
    }
    ResultStore results = new ResultStore(machine, work.part(Tuning.SOLVER_UNIT * PROOF_WORK));
    try (Prover prover = new Prover(machine)) {
      for (boolean more = true; more && !results.isOver() && !cancellation.isCancelled(); ) {
        long before = prover.spent();
        more = prover.advance(results);
        results.spend(Tuning.SOLVER_UNIT * (prover.spent() - before));
      }
    }
    BitSet covered = new BitSet();
    for (Candidate run : results.candidates()) {
      covered.or(run.covered());
      screen.tryAll(withoutSelector(run.stimulus()));
    }
    if (MonitorFaults.in(results, mutants.among(indices)).isPresent()) {
      return asked;
    }
    return IntStream.range(0, machine.goals().size())
        .mapToObj(goal -> results.verdict(goal, covered.get(goal)))
        .filter(verdict -> verdict.status() != Status.UNREACHABLE)
        .map(verdict -> verdict.goal().label())
        .collect(Collectors.toSet());
  }

  private Stimulus withoutSelector(Stimulus run) {
    return new Stimulus(run.presets().subList(0, plain.presets().size()), run.holds());
  }

  /** The mutants in one machine, with a goal for each of the requirements to be violated. */
  private Machine watched(int[] indices, Set<String> asked) {
    Machine some = mutants.among(indices);
    return MonitoredMachine.of(some, monitorsOf(some, asked), false, MutantNotice::report);
  }

  private static Stmt report(RequirementMonitor monitor) {
    String name = monitor.requirement().name();
    Code code = new Code(monitor.requirement().at());
    return code.when(
        code.load(monitor.signals().violated()),
        code.probe(new Goal("violated:" + name, Criterion.DECISION, name, code.at())));
  }

  /** Runs each mutant as bytecode. */
  private final class Screen {
    private final int[] indices;
    private final Runner runner;

    Screen(int[] indices) {
      this.indices = indices;
      runner = CompiledMachine.of(watched(indices, names)).newRunner();
    }

    void tryAll(Stimulus run) {
      Set<String> anyway =
          original.resultsOf(run).stream()
              .filter(result -> result.status() == RequirementResult.Status.VIOLATED)
              .map(result -> result.requirement().name())
              .collect(Collectors.toSet());
      for (int i = 0; i < indices.length && !cancellation.isCancelled(); i++) {
        Set<String> by = violated(i + 1, run);
        by.removeAll(anyway);
        if (!by.isEmpty()) {
          Optional.ofNullable(found.get(indices[i])).ifPresent(known -> by.addAll(known.by()));
          found.put(indices[i], new Noticed(Status.COVERED, List.copyOf(by)));
        }
      }
    }

    private Set<String> violated(int number, Stimulus run) {
      long[] presets = Arrays.copyOf(run.presetValues(), run.presets().size() + 1);
      presets[presets.length - 1] = number;
      runner.rearmFrom(0);
      runner.reset(presets);
      for (Hold hold : run.holds()) {
        for (long left = hold.repeat();
            left > 0 && runner.outcome().isRunning() && !cancellation.isCancelled(); ) {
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
