package org.covey.suite;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Observations;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.RelativePaths;

/** Makes the content of {@code suite.json}, for every command that writes or measures a suite. */
final class SuiteDescription {
  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final Justifications justifications;
  private final Map<String, BitSet> plainRuns = new HashMap<>();

  SuiteDescription(SuiteFolder folder, LoadedModel model, SuiteFile.Settings settings) {
    this.folder = folder;
    this.model = model;
    this.settings = settings;
    justifications = Justifications.read(model.source().path());
  }

  /** The folder's suite, or one without tests and goals if it has none. */
  static SuiteFile recordedOrEmpty(
      SuiteFolder folder, LoadedModel model, SuiteFile.Settings settings) {
    Suite empty = new Suite(model.machine(), List.of(), List.of());
    return folder.exists()
        ? folder.read()
        : new SuiteDescription(folder, model, settings).of(empty, List.of(), SuiteRemarks.NONE);
  }

  /** Saves a replay: this is the test's run on the model's own machine, whatever the criteria. */
  void know(String test, Replay replay) {
    plainRuns.put(test, replay.covered());
  }

  /** There is an entry for each of the suite's tests, in their order. */
  SuiteFile of(Suite suite, List<TestEntry> tests, SuiteRemarks remarks) {
    return of(suite, tests, remarks, List.of());
  }

  /** For code, with what was found by holding it to the claims of the suite's model. */
  SuiteFile of(
      Suite suite, List<TestEntry> tests, SuiteRemarks remarks, List<FindingEntry> ofItsModel) {
    Path path = model.source().path();
    Machine machine = suite.machine();
    List<GoalEntry> goals = goals(suite);
    FindingReplay found =
        new FindingReplay(
            model,
            suite.tests(),
            remarks
                .suspecting(InvariantEntry.findingsOf(remarks.invariants()))
                .suspecting(RequirementEntry.findingsOf(remarks.requirements()))
                .suspects());
    List<RequirementEntry> requirements = found.requirements().entries(remarks.requirements());
    List<RequirementLinks> links =
        new LinkTracer(model, suite, tests, found.requirements().ledger())
            .links(remarks.earlierLinks());
    return new SuiteFile(
        SuiteFile.FORMAT,
        new SuiteFile.Model(
            machine.name(),
            RelativePaths.from(folder.path(), path),
            model.checksum(),
            model.others(),
            model.options(),
            Maps.transformValues(
                machine.structure().instances(),
                file -> RelativePaths.besides(path, Path.of(file)))),
        machine.period().orElse(null),
        settings,
        ValueText.names(machine.inputs()),
        ValueText.names(machine.outputs()),
        remarks.reduction(),
        remarks.reduction().isEmpty() ? "" : ProverVersion.current(),
        explained(tests, goals, Traceability.byTest(links)),
        goals,
        Stream.of(
                found.findings(requirements),
                ofItsModel,
                DeadCodeCauses.of(model, machine, goals),
                FindingEntry.standInsOf(model))
            .flatMap(List::stream)
            .toList(),
        ClaimEntry.assumptionsOf(model),
        found.invariants(remarks.invariants()),
        requirements,
        links,
        rules(suite),
        Confirmation.unasked(path.toString()));
  }

  private List<GoalEntry> goals(Suite suite) {
    List<Verdict> verdicts = justifications.review(model, suite.verdicts()).verdicts();
    List<List<String>> tests = lists(verdicts.size());
    List<List<Long>> steps = lists(verdicts.size());
    for (TestCase test : suite.tests()) {
      test.replay()
          .firstSteps()
          .forEach(
              (goal, step) -> {
                tests.get(goal).add(test.name());
                steps.get(goal).add(step);
              });
    }
    return IntStream.range(0, verdicts.size())
        .mapToObj(i -> GoalEntry.of(verdicts.get(i), model, tests.get(i), steps.get(i)))
        .toList();
  }

  private static <T> List<List<T>> lists(int count) {
    return Stream.<List<T>>generate(ArrayList::new).limit(count).toList();
  }

  /** The purpose of a test that the user wrote is the user's to give. */
  private List<TestEntry> explained(
      List<TestEntry> tests, List<GoalEntry> goals, Map<String, List<String>> traced) {
    TestPurposes purposes =
        new TestPurposes(
            goals,
            model.machine().goals().stream()
                .anyMatch(goal -> goal.criterion() == Criterion.STATEMENT));
    return tests.stream()
        .map(
            test ->
                test.explained(
                    test.generated() ? purposes.of(test) : test.purpose(),
                    traced.getOrDefault(test.name(), List.of())))
        .toList();
  }

  private List<RuleEntry> rules(Suite suite) {
    Set<String> measured = Set.copyOf(suite.machine().goals().stream().map(Goal::id).toList());
    // No rule has the goals of blocks.
    Set<Goal> ofBlocks = Observations.goalsIn(model.machine());
    boolean suffices =
        model.machine().goals().stream()
            .allMatch(goal -> measured.contains(goal.id()) || ofBlocks.contains(goal));
    Machine machine = suffices ? suite.machine() : model.machine();
    Interpreter interpreter = new Interpreter(Criteria.indexed(model.machine()));
    Map<String, BitSet> runs = new LinkedHashMap<>();
    for (TestCase test : suite.tests()) {
      runs.put(
          test.name(),
          suffices
              ? test.replay().covered()
              : plainRuns.computeIfAbsent(
                  test.name(), name -> Replay.of(interpreter, test.stimulus()).covered()));
    }
    return RuleEntry.of(model.rules().get(), model.source().path(), machine, runs);
  }
}
