package org.covey.exchange.suite;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.model.LoadedModel;
import org.jspecify.annotations.Nullable;

/** Replays a suite on a model, and can make the suite say what the model now does. */
public final class SuiteRunner {
  private final SuiteFolder folder;
  private final SuiteFile recorded;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final Interpreter interpreter;
  private final List<TestResult> results = new ArrayList<>();

  /** A replayed test, and why it failed if it did. */
  public record TestResult(
      TestEntry entry, TestCase test, Optional<Problem> failure, List<Problem> warnings) {}

  /** Replays every test. */
  public SuiteRunner(
      SuiteFolder folder, SuiteFile recorded, LoadedModel model, SuiteFile.Settings settings) {
    this.folder = folder;
    this.recorded = recorded;
    this.model = model;
    this.settings = settings;
    interpreter = new Interpreter(settings.goalsOf(model.machine()));
    recorded.tests().forEach(entry -> results.add(replay(entry)));
  }

  /** Saves a run as a test of the user's own, starting a suite if the folder has none. */
  public static SuiteFile addTest(
      SuiteFolder folder, LoadedModel model, String name, Stimulus stimulus) {
    SuiteFile before =
        folder.exists()
            ? folder.read()
            : SuiteWriter.describe(
                folder,
                model,
                SuiteFile.Settings.DEFAULT,
                new Suite(model.machine(), List.of(), List.of()),
                List.of(),
                List.of());
    if (name.isBlank() || before.tests().stream().anyMatch(test -> test.name().equals(name))) {
      throw FileErrors.of(folder.suiteFile(), "give the test a name that no other test has");
    }
    SuiteRunner runner = new SuiteRunner(folder, before, model, before.settings());
    if (runner.results.stream().anyMatch(result -> result.failure().isPresent())) {
      throw FileErrors.of(
          folder.suiteFile(),
          "this suite fails on the model as it is now; update it or generate it again first");
    }
    String file = SuiteWriter.freeName(name, free -> !Files.exists(folder.path().resolve(free)));
    TestCase test =
        new TestCase(name, stimulus, Replay.of(runner.interpreter, stimulus), "", List.of());
    runner.results.add(
        new TestResult(
            SuiteWriter.entry(model, test, file, false), test, Optional.empty(), List.of()));
    try (FolderChange change = new FolderChange(folder.path())) {
      change.write(file, out -> TestWriter.write(runner.interpreter, stimulus, false, out));
      return runner.commit(change);
    }
  }

  private TestResult replay(TestEntry entry) {
    Stimulus stimulus = folder.stimulus(entry, interpreter.machine());
    TestCheck.Result result =
        TestCheck.compare(interpreter, folder.fileOf(entry), entry, stimulus, ownOutputs());
    // What an engine said of a test holds only for the model that it saw.
    TestCase test =
        isSameModel()
            ? new TestCase(
                entry.name(), stimulus, result.replay(), entry.pathCondition(), entry.caveats())
            : new TestCase(entry.name(), stimulus, result.replay(), "", List.of());
    return new TestResult(entry, test, result.failure(), result.warnings());
  }

  /** A controller that runs without its plant has not lost the plant's outputs. */
  private List<String> ownOutputs() {
    return recorded.model().isOfAnotherKindThan(model.source()) ? List.of() : recorded.outputs();
  }

  private boolean isSameModel() {
    return recorded.model().checksum().equals(model.checksum())
        && recorded.model().others().equals(model.others())
        && recorded.model().options().equals(model.options());
  }

  public List<TestResult> results() {
    return List.copyOf(results);
  }

  /** The suite with the coverage just measured. Its proofs stand only if the model is the same. */
  public SuiteFile measured() {
    List<TestCase> tests = results.stream().map(TestResult::test).toList();
    BitSet covered = new BitSet();
    tests.forEach(test -> covered.or(test.replay().covered()));
    Map<String, GoalEntry> before = new HashMap<>();
    if (isSameModel()) {
      recorded.goals().forEach(goal -> before.put(goal.id(), goal));
    }
    Machine machine = interpreter.machine();
    List<Verdict> verdicts =
        machine.goals().stream()
            .map(goal -> verdict(goal, covered.get(machine.indexOf(goal)), before.get(goal.id())))
            .toList();
    List<TestEntry> entries =
        results.stream()
            .map(
                result ->
                    SuiteWriter.entry(
                        model, result.test(), result.entry().file(), result.entry().generated()))
            .toList();
    return SuiteWriter.describe(
        folder, model, settings, new Suite(machine, tests, verdicts), entries, List.of());
  }

  private Verdict verdict(Goal goal, boolean covered, @Nullable GoalEntry before) {
    if (covered && before != null && before.status() == Status.UNREACHABLE) {
      throw new IllegalStateException(
          "a test covers '"
              + goal.label()
              + "', which "
              + folder.suiteFile()
              + " calls unreachable");
    } else if (covered) {
      return new Verdict(goal, Status.COVERED, "");
    }
    return before == null || before.status() == Status.COVERED
        ? new Verdict(
            goal, Status.UNDECIDED, "no test of the suite covers it; generate again to decide it")
        : new Verdict(goal, before.status(), before.reason());
  }

  /** Accepts what the model does now as what the tests expect. */
  public SuiteFile update() {
    try (FolderChange change = new FolderChange(folder.path())) {
      for (TestResult result : results) {
        Stimulus stimulus = result.test().stimulus();
        if (result.entry().generated()) {
          change.write(
              result.entry().file(),
              out -> TestWriter.write(interpreter, stimulus, settings.expectEnds(), out));
        } else if (result.failure().isPresent()) {
          change.write(
              result.entry().file(),
              out -> TestCheck.rewrite(interpreter, folder.fileOf(result.entry()), stimulus, out));
        }
      }
      return commit(change);
    }
  }

  private SuiteFile commit(FolderChange change) {
    SuiteFile suite = measured();
    change.write(SuiteFolder.SUITE_FILE, suite);
    change.commit();
    return suite;
  }
}
