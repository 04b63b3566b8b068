package org.covey.suite;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;

/**
 * The user's tests in the folder that a new suite is about to go into. They all stay listed; those
 * that pass count towards its coverage.
 */
public final class OwnTests {
  private final LoadedModel model;
  private final List<KeptTest> passing = new ArrayList<>();
  private final List<KeptTest> partial = new ArrayList<>();
  private final List<TestEntry> uncounted = new ArrayList<>();
  private final List<TestVerdict> failures = new ArrayList<>();

  private final Set<Problem> warnings = new LinkedHashSet<>();

  private OwnTests(LoadedModel model) {
    this.model = model;
  }

  /** For a folder whose tests are all replayed anyway. */
  public static OwnTests none(LoadedModel model) {
    return new OwnTests(model);
  }

  public static OwnTests in(SuiteFolder target, LoadedModel model, SuiteFile.Settings settings) {
    OwnTests own = new OwnTests(model);
    if (target.exists()) {
      own.replay(target, target.read(), settings);
    }
    return own;
  }

  private void replay(SuiteFolder target, SuiteFile recorded, SuiteFile.Settings settings) {
    boolean isSame = recorded.model().isSameAs(model);
    List<TestEntry> tests =
        recorded.tests().stream()
            .filter(test -> !test.generated() || (isSame && test.mayBeEdited()))
            .filter(test -> Files.exists(target.fileOf(test)))
            .toList();
    if (tests.isEmpty()) {
      return;
    }
    SuiteFolder folder = target.following(recorded, model);
    SuiteRunner.Replayer replayer =
        SuiteRunner.inOwnNames(folder, recorded, model, Tolerances.NONE, CancellationToken.NEVER);
    Interpreter interpreter = new Interpreter(settings.goalsOf(model.machine()));
    // Paths are no goals until an engine has found them.
    boolean counts = !settings.criteria().contains(Criterion.PATH);
    for (TestEntry test : tests) {
      try {
        SuiteRunner.TestResult result = replayer.replay(interpreter, test);
        result.warnings().stream()
            .filter(each -> each.at().file().equals(folder.suiteFile().toString()))
            .forEach(warnings::add);
        if (result.failure().isPresent()) {
          fail(result.verdict());
        } else if (!test.generated() && counts) {
          (checksEveryOutput(folder, test) ? passing : partial)
              .add(new KeptTest(folder, test, result.test()));
        } else if (!test.generated()) {
          uncounted.add(test);
        }
      } catch (InputException e) {
        if (!folder.isOfAnother(recorded, model.source().path())) {
          fail(new TestVerdict(test.asUsers(), Optional.of(e.problems().get(0)), 0, List.of()));
        }
      }
    }
  }

  private boolean checksEveryOutput(SuiteFolder folder, TestEntry test) {
    BitSet checked = new BitSet();
    try (TestReader reader = folder.open(test, model.machine())) {
      for (TestReader.Row row = reader.next(); row != null; row = reader.next()) {
        checked.or(row.checked());
      }
    }
    return checked.cardinality() == model.machine().outputs().size();
  }

  /**
   * How many of the first tests that {@link #before} gives leave an output unchecked. A search that
   * relied on them might leave a suite in which nothing checks it.
   */
  public int partialCount() {
    return partial.size();
  }

  /** A suite that was found without those tests, with them in front. */
  public Suite withPartial(Suite found) {
    BitSet covered = new BitSet();
    partial.forEach(test -> covered.or(test.test().replay().covered()));
    List<Verdict> verdicts = new ArrayList<>(found.verdicts());
    for (int goal : covered.stream().toArray()) {
      Verdict verdict = verdicts.get(goal);
      if (verdict.status() == Status.UNREACHABLE) {
        throw new IllegalStateException(
            "a test covers '" + verdict.goal().label() + "', which was proved unreachable");
      }
      verdicts.set(goal, new Verdict(verdict.goal(), Status.COVERED, ""));
    }
    return new Suite(
        found.machine(),
        Stream.concat(partial.stream().map(KeptTest::test), found.tests().stream()).toList(),
        verdicts);
  }

  private void fail(TestVerdict verdict) {
    failures.add(verdict);
    uncounted.add(verdict.entry());
  }

  /** Those that pass, then the tests of other folders that are no copies of them. */
  public List<KeptTest> before(List<KeptTest> others) {
    Machine machine = model.machine();
    Set<Object> known = new HashSet<>();
    List<KeptTest> own = Stream.concat(partial.stream(), passing.stream()).toList();
    own.forEach(test -> known.add(test.identity(machine)));
    return Stream.concat(
            own.stream(),
            others.stream()
                .filter(test -> known.isEmpty() || !known.contains(test.identity(machine))))
        .toList();
  }

  /** How they were read across changes of the model's inputs and outputs. */
  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** Those that fail on the model, or cannot run on it. */
  public List<TestVerdict> failures() {
    return List.copyOf(failures);
  }

  /** Those that stay listed, and cover nothing. */
  List<TestEntry> uncounted() {
    return List.copyOf(uncounted);
  }
}
