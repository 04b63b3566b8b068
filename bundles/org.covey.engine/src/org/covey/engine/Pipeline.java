package org.covey.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.mutant.Mutants;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.DeepTask;
import org.covey.engine.auto.AutoEngine;
import org.covey.engine.mga.MessyGa;
import org.covey.engine.mutate.MutantSearch;
import org.covey.engine.random.RandomEngine;
import org.covey.engine.reduce.EarlyShortening;
import org.covey.engine.reduce.Minimiser;
import org.covey.engine.reduce.Reducer;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.run.Engine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.symbolic.PathCondition;
import org.covey.engine.symbolic.SymbolicEngine;
import org.covey.engine.table.TableDefects;
import org.covey.engine.tuning.Tuning;

/** The phases of one run, and the share of the budget by which each must end. */
final class Pipeline {

  private final Machine machine;
  private final List<TestCase> kept;
  private final SearchOptions options;
  private final WorkBudget whole = new WorkBudget(Long.MAX_VALUE);
  private final PhaseSupervisor supervisor;
  private final BitSet given = new BitSet();
  private final boolean hasMutants;

  Pipeline(
      Machine machine,
      List<TestCase> kept,
      SearchOptions options,
      EngineProgress progress,
      CancellationToken cancellation) {
    this.machine = machine;
    this.kept = kept;
    this.options = options;
    supervisor =
        new PhaseSupervisor(options, progress, cancellation, whole, machine.goals().size());
    hasMutants = Mutants.areGoalsOf(machine);
    kept.forEach(test -> given.or(test.replay().covered()));
  }

  /** Compiles the model, with the goals that have probes. */
  private DefectMachine compile() {
    return supervisor.prepare(
        () -> {
          List<Goal> goals = machine.goals().subList(0, Mutants.firstGoalIn(machine));
          Machine probed = hasMutants ? machine.toBuilder().goals(goals).build() : machine;
          return new DefectMachine(probed, TableDefects.instrument(probed));
        });
  }

  private ResultStore resultsOf(DefectMachine defectMachine) {
    return supervisor.prepare(
        () -> {
          ResultStore made =
              new ResultStore(defectMachine, options.longestTest(), allow(1), supervisor::record);
          if (!given.isEmpty()) {
            made.given(given.get(0, defectMachine.original().goals().size()));
          }
          return made;
        });
  }

  private WorkBudget allow(long factor) {
    long unit = Tuning.STEPS_PER_EFFORT * factor;
    return whole.part(
        Math.min(options.effort().orElse(Long.MAX_VALUE), Long.MAX_VALUE / unit) * unit);
  }

  /** Kills take many short tests, which are chained to keep the suite small. */
  private boolean chains() {
    return options.reduction() == Reduction.MINIMUM
        || (hasMutants
            && options.reduction() == Reduction.GREEDY
            && options.engine() != EngineKind.SYMBOLIC);
  }

  /** The leads are runs that are known to cover some goals, and are tried first. */
  ResultStore search(List<Stimulus> leads) {
    double end = chains() ? Tuning.SEARCH_BEFORE_CHAINS : Tuning.ALL_SEARCH;
    if (!hasMutants) {
      return cover(end, leads);
    }
    ResultStore coverage = cover(Tuning.COVERAGE_BEFORE_MUTANTS, leads);
    // Compiling many mutants takes a while, which must not cost the coverage its time.
    ResultStore results = resultsOf(coverage.defectMachine().withMutants(machine));
    supervisor.complete(results.workBudget(), end, () -> results.takeOver(coverage));
    MutantSearch hunt =
        new MutantSearch(
            results,
            kept.stream().map(TestCase::stimulus).toList(),
            new MutantSearch.Means(
                seed -> engine(seed, false),
                options.engine() == EngineKind.AUTO || options.engine() == EngineKind.SYMBOLIC,
                options.effort().isEmpty()),
            options.seed());
    supervisor.search(results.workBudget(), end, hunt::run);
    results.close();
    hunt.noteSurvivors();
    return results;
  }

  /** The verdicts on some of the goals, in order, with no work on the others and no suite. */
  List<Verdict> decide(BitSet wanted) {
    given.set(0, machine.goals().size());
    given.andNot(wanted);
    ResultStore results = search(List.of());
    supervisor.finish();
    BitSet covered = new BitSet();
    results.candidates().forEach(test -> covered.or(test.covered()));
    return wanted.stream().mapToObj(goal -> results.verdict(goal, covered.get(goal))).toList();
  }

  private ResultStore cover(double end, List<Stimulus> leads) {
    ResultStore results = resultsOf(compile());
    Runnable search = () -> search(results, leads);
    if (end < Tuning.ALL_SEARCH) {
      supervisor.search(results.workBudget(), end, search);
    } else {
      supervisor.searchToTheEnd(results.workBudget(), search);
    }
    results.close();
    return results;
  }

  private void search(ResultStore results, List<Stimulus> leads) {
    // A kept test may have been to places that are hard to reach, and is searched on from.
    kept.stream()
        .takeWhile(test -> !results.isOver())
        .forEach(test -> results.keep(test.stimulus(), ""));
    for (Stimulus lead : leads) {
      boolean isSymbolic = options.engine() == EngineKind.SYMBOLIC;
      results.offer(lead, isSymbolic ? PathCondition.of(results.machine(), lead).text() : "");
    }
    if (results.machine().goals().isEmpty() && hasMutants) {
      return;
    }
    boolean timed = options.effort().isEmpty();
    Optional<DeepTask<?>> shortening = Optional.empty();
    if (timed && options.reduction() != Reduction.NONE) {
      double affordable = supervisor.affordableReplaySeconds();
      shortening =
          Optional.of(
              DeepTask.start("covey-shorten", () -> new EarlyShortening(results).run(affordable)));
    }
    engine(options.seed(), timed).run(results);
    shortening.ifPresent(DeepTask::rethrow);
  }

  private Engine engine(long seed, boolean parallel) {
    return switch (options.engine()) {
      case AUTO -> new AutoEngine(seed, parallel);
      case MGA -> new MessyGa(seed);
      case SYMBOLIC -> new SymbolicEngine();
      case RANDOM -> new RandomEngine(seed);
    };
  }

  ResultStore adopt(List<Stimulus> tests) {
    ResultStore results = resultsOf(compile().withMutants(machine));
    supervisor.complete(
        results.workBudget(),
        Tuning.ALL_SEARCH,
        () -> tests.forEach(test -> results.keep(test, "")));
    results.noteAll("none of the tests covers it");
    results.close();
    return results;
  }

  Generation reduce(ResultStore results) {
    List<Candidate> found =
        results.candidates().stream()
            .filter(test -> kept.isEmpty() || !test.beyond(given).isEmpty())
            .toList();
    WorkBudget chaining = allow(Tuning.REDUCTION_FACTOR);
    Minimiser minimiser = new Minimiser(results, found, given, chaining, options.seed());
    boolean isMinimum = options.reduction() == Reduction.MINIMUM;
    if (chains()) {
      supervisor.complete(
          chaining, Tuning.ALL_SEARCH, isMinimum ? minimiser::minimise : minimiser::chain);
    }
    WorkBudget editing = allow(Tuning.REDUCTION_FACTOR);
    SuiteAssembly assembly =
        supervisor.reduce(editing, () -> assemble(results, minimiser.tests(), editing));
    Suite suite = assembly.suite();
    return new Generation(
        suite,
        supervisor.finish(),
        assembly.faults(),
        supervisor.wasCancelled(),
        isMinimum ? minimiser.statement(suite.tests().size() - kept.size(), !kept.isEmpty()) : "");
  }

  private SuiteAssembly assemble(
      ResultStore results, List<Candidate> found, WorkBudget workBudget) {
    Reducer reducer = new Reducer(results.defectMachine(), given, workBudget);
    List<Candidate> tests = options.reduction() == Reduction.NONE ? found : reducer.reduce(found);
    return new SuiteAssembly(
        results, kept, tests, results.faulting().stream().map(reducer::shorten).toList());
  }
}
