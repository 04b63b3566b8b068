package org.covey.suite.mutate;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.mutant.Mutants;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Proof;
import org.covey.core.suite.Replay;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.frontend.LoadedModel;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.MutationFile;
import org.covey.suite.MutationFile.Fate;
import org.covey.suite.MutationFile.Mutant;
import org.covey.suite.MutationFile.Score;
import org.covey.suite.PlaceEntry;
import org.covey.suite.SavedProofs;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** Replays some suites on a model and on its mutants. */
public final class MutationRun {
  private final LoadedModel model;
  private final Set<Criterion> coverageCriteria = EnumSet.noneOf(Criterion.class);
  private final Machine machine;
  private final int first;
  private final List<TestCase> tests = new ArrayList<>();
  private final List<Problem> failures = new ArrayList<>();
  private final Map<List<Object>, FindingEntry> defects = new LinkedHashMap<>();

  private final Set<String> refuted = new HashSet<>();

  /** The proofs and justifications that the suites already have, by goal id. */
  private final Map<String, GoalEntry> settled = new HashMap<>();

  /** The settings name the coverage that a reduced suite keeps. */
  public MutationRun(LoadedModel model, SuiteFile.Settings settings, List<SuiteFolder> folders) {
    this.model = model;
    coverageCriteria.addAll(
        settings.criteria().isEmpty() ? Criteria.defaults(model.machine()) : settings.criteria());
    if (coverageCriteria.remove(Criterion.PATH)) {
      coverageCriteria.addAll(Criteria.defaults(model.machine()));
    }
    Set<Criterion> all = EnumSet.of(Criterion.MUTANT);
    all.addAll(coverageCriteria);
    SuiteFile.Settings measured =
        new SuiteFile.Settings(List.copyOf(all), settings.uniqueCause(), false, settings.ways());
    machine = measured.goalsOf(model.machine());
    first = Mutants.firstGoalIn(machine);
    for (SuiteFolder folder : folders) {
      SuiteRunner runner = new SuiteRunner(folder, folder.read(), model, measured);
      String prefix = folders.size() == 1 ? "" : folder.path() + "/";
      runner.results().forEach(result -> add(result, prefix + result.entry().name()));
      SuiteFile replayed = runner.measured();
      SuiteVerdict.ofFindings(replayed.findings())
          .defects()
          .forEach(
              defect ->
                  defects.putIfAbsent(
                      List.of(defect.at(runner.subject()), defect.claim()), defect));
      replayed.requirements().stream()
          .filter(each -> each.status() == RequirementVerdict.Result.REFUTED)
          .forEach(each -> refuted.add(each.name()));
      replayed.goals().stream()
          .filter(goal -> goal.status() == Status.UNREACHABLE || goal.status() == Status.JUSTIFIED)
          .forEach(goal -> settled.put(goal.id(), goal));
    }
  }

  private void add(SuiteRunner.TestResult result, String name) {
    tests.add(new TestCase(name, result.test().stimulus(), result.test().replay(), "", List.of()));
    result
        .failure()
        .ifPresent(
            why -> failures.add(Problem.error(why.at(), name + " failed: " + why.message())));
  }

  /** With the goals of the coverage criteria, and then the mutants. */
  public Machine machine() {
    return machine;
  }

  public Set<Criterion> coverageCriteria() {
    return coverageCriteria;
  }

  public List<TestCase> tests() {
    return tests;
  }

  public List<Problem> failures() {
    return failures;
  }

  /** The names of the requirements that the model itself violates. */
  public Set<String> refutedRequirements() {
    return refuted;
  }

  public boolean hasSurvivors() {
    BitSet killed = killedBy(tests);
    return IntStream.range(first, machine.goals().size())
        .anyMatch(
            goal -> !killed.get(goal) && !settled.containsKey(machine.goals().get(goal).id()));
  }

  private BitSet killedBy(List<TestCase> some) {
    BitSet killed = new BitSet();
    some.forEach(test -> killed.or(test.replay().covered()));
    killed.clear(0, first);
    return killed;
  }

  /** The tests on a machine whose only goals are the mutants. It has no verdicts. */
  public Suite kills() {
    List<TestCase> shifted = new ArrayList<>();
    for (TestCase test : tests) {
      Replay run = test.replay();
      SortedMap<Integer, Long> kills = new TreeMap<>();
      run.firstSteps().tailMap(first).forEach((goal, step) -> kills.put(goal - first, step));
      Replay replay = new Replay(run.steps(), run.outcome(), kills, run.overflows());
      shifted.add(new TestCase(test.name(), test.stimulus(), replay, "", List.of()));
    }
    return new Suite(Criteria.apply(model.machine(), Set.of(Criterion.MUTANT)), shifted, List.of());
  }

  /** The verdicts are those of a search on from {@link #kills}, if there were survivors. */
  public MutationFile score(List<TestCase> reduced, List<Verdict> verdicts) {
    List<Mutant> mutants =
        IntStream.range(first, machine.goals().size())
            .mapToObj(goal -> describe(goal, verdicts))
            .toList();
    int killable =
        (int)
            mutants.stream()
                .filter(each -> each.status() == Fate.KILLED || each.status() == Fate.SURVIVED)
                .count();
    return new MutationFile(
        SuiteFile.FORMAT,
        model.checksum(),
        Fingerprint.of(model, tests),
        scoreOf(tests, killable),
        scoreOf(reduced, killable),
        mutants,
        null);
  }

  /** The mutants count as the goals, and the equivalent ones as unreachable. */
  public SuiteVerdict verdict(MutationFile scored, BigDecimal leastPercent) {
    Tally mutants =
        new Tally(
            scored.full().killed(),
            scored.withStatus(Fate.SURVIVED).size(),
            scored.withStatus(Fate.EQUIVALENT).size(),
            scored.withStatus(Fate.JUSTIFIED).size());
    return SuiteVerdict.ofRun(
        List.copyOf(defects.values()),
        tests.size(),
        failures.size(),
        Map.of(Criterion.MUTANT, mutants),
        leastPercent);
  }

  private Score scoreOf(List<TestCase> some, int killable) {
    return new Score(
        some.stream().map(TestCase::name).toList(), killedBy(some).cardinality(), killable);
  }

  private Mutant describe(int index, List<Verdict> verdicts) {
    Goal goal = machine.goals().get(index);
    List<String> killers =
        tests.stream()
            .filter(test -> test.replay().firstSteps().containsKey(index))
            .map(TestCase::name)
            .toList();
    GoalEntry known = settled.get(goal.id());
    if (!killers.isEmpty()) {
      return mutant(goal, Fate.KILLED, "", null, killers);
    } else if (known != null) {
      Fate fate = known.status() == Status.JUSTIFIED ? Fate.JUSTIFIED : Fate.EQUIVALENT;
      return mutant(goal, fate, known.reason(), known.proof(), killers);
    }
    Verdict verdict = verdicts.get(index - first);
    return switch (verdict.status()) {
      case UNREACHABLE ->
          mutant(
              goal,
              Fate.EQUIVALENT,
              verdict.reason(),
              SavedProofs.stamped(verdict.proof()),
              killers);
      case COVERED ->
          mutant(
              goal,
              Fate.SURVIVED,
              "another test kills it: extend the suite with the criterion mutant",
              null,
              killers);
      default -> mutant(goal, Fate.SURVIVED, verdict.reason(), null, killers);
    };
  }

  private Mutant mutant(
      Goal goal, Fate fate, String reason, @Nullable Proof proof, List<String> killers) {
    Location at = goal.at();
    return new Mutant(
        goal.id(),
        goal.label(),
        PlaceEntry.sourceOf(at, model.source().path()),
        at.line(),
        at.column(),
        at.offset(),
        at.length(),
        fate,
        reason,
        proof,
        killers);
  }
}
