package org.covey.suite;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;

/** Replays a suite on a model, and measures what it covers. */
public final class SuiteRunner {
  /** Why an implementation must not update a suite. */
  public static final String NOT_THE_MODEL =
      "this suite says what its model does, and an implementation cannot change that; leave out "
          + Setting.UPDATE
          + ", or run it on the model";

  private final SuiteFolder folder;
  private final SuiteFile recorded;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final Interpreter interpreter;
  private final Supplier<Judgement> judgement;
  private final List<TestResult> results = new ArrayList<>();

  /** A replayed test, and why and at which step it failed if it did. */
  public record TestResult(
      TestEntry entry,
      TestCase test,
      Optional<Problem> failure,
      long step,
      List<Problem> warnings) {
    public TestVerdict verdict() {
      return new TestVerdict(entry, failure, step, warnings);
    }
  }

  /** Runs a test in an interpreter whose machine has the goals. */
  public interface Replayer {
    TestResult replay(Interpreter interpreter, TestEntry test);

    /**
     * If code runs the suite of its model: how it meets that model's invariants and requirements.
     */
    default Judgement judge(SuiteFile suite, LoadedModel code) {
      return suite.model().isImplementedBy(code.source())
          ? Judgement.ofUnbound(suite, code.source().path())
          : Judgement.NONE;
    }
  }

  /** Replays every test. */
  public SuiteRunner(
      SuiteFolder folder, SuiteFile recorded, LoadedModel model, SuiteFile.Settings settings) {
    this(folder, recorded, model, settings, Tolerances.NONE);
  }

  public SuiteRunner(
      SuiteFolder folder,
      SuiteFile recorded,
      LoadedModel model,
      SuiteFile.Settings settings,
      Tolerances tolerances) {
    this(
        folder,
        recorded,
        model,
        settings,
        inOwnNames(folder, recorded, model, tolerances, CancellationToken.NEVER));
  }

  /** For tests that are not written in the model's own names. */
  public SuiteRunner(
      SuiteFolder folder,
      SuiteFile recorded,
      LoadedModel model,
      SuiteFile.Settings settings,
      Replayer replayer) {

    this.folder = folder;
    this.recorded = recorded;
    this.model = model;
    this.settings = settings;
    judgement = Suppliers.memoize(() -> replayer.judge(recorded, model));
    interpreter = new Interpreter(settings.goalsOf(model.machine()));
    recorded.tests().forEach(entry -> results.add(replayer.replay(interpreter, entry)));
  }

  static Replayer inOwnNames(
      SuiteFolder stored,
      SuiteFile recorded,
      LoadedModel model,
      Tolerances tolerances,
      CancellationToken cancellation) {
    SuiteFolder folder = stored.following(recorded, model);
    boolean isSame = recorded.model().isSameAs(model);
    // A controller that runs without its plant has not lost the plant's outputs.
    List<String> outputs =
        recorded.model().isCounterpartOf(model.source()) ? List.of() : recorded.outputs();
    return (interpreter, entry) -> {
      Stimulus stimulus = folder.stimulus(entry, interpreter.machine(), cancellation);
      TestCheck.Result result =
          TestCheck.compare(
              interpreter, folder, entry, stimulus, outputs, tolerances, cancellation);
      // What an engine said of a test holds only for the model that it saw.
      TestCase test =
          isSame
              ? new TestCase(
                  entry.name(), stimulus, result.replay(), entry.pathCondition(), entry.caveats())
              : new TestCase(entry.name(), stimulus, result.replay(), "", List.of());
      TestEntry owned = TestOwnership.afterReplay(entry, isSame && result.failure().isPresent());
      return new TestResult(owned, test, result.failure(), result.step(), result.warnings());
    };
  }

  /**
   * How one of the suite's tests fares on the suite's own model.
   *
   * @throws CancellationException if it is cancelled
   */
  public static TestVerdict verdictOf(
      SuiteFolder folder, TestEntry test, LoadedModel model, CancellationToken cancellation) {
    Stimulus stimulus = folder.stimulus(test, model.machine(), cancellation);
    TestCheck.Result result =
        TestCheck.compare(
            new Interpreter(model.machine()),
            folder,
            test,
            stimulus,
            List.of(),
            Tolerances.NONE,
            cancellation);
    return new TestVerdict(test, result.failure(), result.step(), result.warnings());
  }

  /** The file of the model or the code that the tests ran on. */
  public Path subject() {
    return model.source().path();
  }

  public List<TestResult> results() {
    return List.copyOf(results);
  }

  /** The suite with the coverage just measured. Its proofs stand only if the model is the same. */
  public SuiteFile measured() {
    return measured(results.stream().map(this::entry).toList());
  }

  /** The requirements of what ran, given its {@link #measured} suite, and for code its model's. */
  public Traceability traceability(SuiteFile measured) {
    List<TestVerdict> verdicts = results.stream().map(TestResult::verdict).toList();
    Set<String> failed = TestVerdict.failedAmong(verdicts);
    Traceability own = Traceability.of(measured, failed);
    if (judgement.get().equals(Judgement.NONE)) {
      return own;
    }
    Traceability ofItsModel =
        folder.isStale(recorded) ? Traceability.NONE : Traceability.of(recorded);
    return own.and(judgement.get().traced(ofItsModel, verdicts));
  }

  Interpreter interpreter() {
    return interpreter;
  }

  /** Measures one more test, which has run in its {@link #interpreter}. */
  void count(TestResult result) {
    results.add(result);
  }

  /** The same with other entries for its tests. */
  SuiteFile measured(List<TestEntry> entries) {
    return measured(entries, List.of());
  }

  /** And with further findings to replay. */
  SuiteFile measured(List<TestEntry> entries, List<FindingEntry> suspects) {
    List<TestCase> tests = results.stream().map(TestResult::test).toList();
    BitSet covered = new BitSet();
    tests.forEach(test -> covered.or(test.replay().covered()));
    Machine machine = interpreter.machine();
    List<Verdict> verdicts =
        machine.goals().stream()
            .map(goal -> verdict(goal, covered.get(machine.indexOf(goal))))
            .toList();
    PriorResults earlier = new PriorResults(List.of(recorded), model, settings);
    Suite suite = earlier.withVerdicts(new Suite(machine, tests, verdicts));

    return new SuiteDescription(folder, model, settings)
        .of(
            suite,
            entries,
            earlier.addTo(SuiteRemarks.NONE).suspecting(suspects),
            judgement.get().findings());
  }

  private Verdict verdict(Goal goal, boolean covered) {
    String reason =
        recorded.model().isImplementedBy(model.source())
            ? "no test of the model covers it"
            : GoalEntry.NO_TEST;
    return covered
        ? new Verdict(goal, Status.COVERED, "")
        : new Verdict(goal, Status.UNDECIDED, reason);
  }

  /** The test's entry, with its length and its end as they were in the replay. */
  TestEntry entry(TestResult result) {
    TestEntry before = result.entry();
    return SuiteWriter.entry(model, result.test(), before.file(), before.generated())
        .explained(before.purpose(), List.of())
        .linkedTo(before.links())
        .withChecksum(before.checksum());
  }
}
