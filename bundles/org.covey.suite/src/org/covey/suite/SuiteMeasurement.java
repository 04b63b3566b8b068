package org.covey.suite;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.jspecify.annotations.Nullable;

/**
 * Measures a suite again after a user has changed its tests, with no search. Proofs and findings
 * stay. A test that fails or cannot run stays listed and covers nothing, as after a generation.
 */
final class SuiteMeasurement {
  /** An edit must not start a replay that takes minutes, as a slip in a count would. */
  private static final long MOST_STEPS = 50_000_000;

  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile before;

  SuiteMeasurement(SuiteFolder folder, LoadedModel model, SuiteFile before) {
    this.folder = folder;
    this.model = model;
    this.before = before;
  }

  /**
   * The suite with these tests. It only gets the list if they are very long, or if it was generated
   * for another version of the model, whose proofs an edit of a test must not cost.
   *
   * @param drafts for each test whose file is about to be replaced, where the new one lies
   */
  SuiteFile with(List<TestEntry> tests, Map<String, String> drafts) {
    return with(tests, drafts, CancellationToken.NEVER);
  }

  /** It also gets only the list if this is cancelled. */
  SuiteFile with(
      List<TestEntry> tests, Map<String, String> drafts, CancellationToken cancellation) {
    try {
      return ifShort(tests, drafts, cancellation);
    } catch (CancellationException e) {
      return listed(tests, drafts.keySet());
    }
  }

  private SuiteFile ifShort(
      List<TestEntry> tests, Map<String, String> drafts, CancellationToken cancellation) {
    List<TestEntry> sized =
        tests.stream()
            .map(
                test ->
                    drafts.containsKey(test.name())
                        ? sized(test, drafts.get(test.name()), cancellation)
                        : test)
            .toList();
    boolean hasProofs =
        before.goals().stream().anyMatch(goal -> goal.proof() != null)
            || before.invariants().stream()
                .anyMatch(each -> each.status() == InvariantVerdict.Result.PROVED)
            || before.requirements().stream()
                .anyMatch(each -> each.status() == RequirementVerdict.Result.PROVED);
    return (hasProofs && !before.model().isSameAs(model))
            || sized.stream().mapToDouble(TestEntry::steps).sum() > MOST_STEPS
        ? listed(sized, drafts.keySet())
        : measured(sized, drafts, cancellation);
  }

  private TestEntry sized(TestEntry test, String draft, CancellationToken cancellation) {
    try {
      return test.lasting(
          folder.stimulus(test.renamed(test.name(), draft), model.machine(), cancellation).steps());
    } catch (InputException reportedByTheNextRun) {
      return test;
    }
  }

  /**
   * Whatever it takes. One that does not fit its model any more only gets the list, and stays
   * stale.
   */
  SuiteFile measured(
      List<TestEntry> tests, Map<String, String> drafts, CancellationToken cancellation) {
    boolean isSame = before.model().isSameAs(model);
    SuiteFile.Settings settings = before.settingsFor(model);
    Machine machine = model.machine();
    boolean fits =
        before.model().checksum().isEmpty()
            || (before.inputs().equals(ValueText.names(machine.inputs()))
                && before.outputs().equals(ValueText.names(machine.outputs()))
                && !before.model().isCounterpartOf(model.source()));
    // Paths are no goals until an engine has found them.
    if (!fits || settings.criteria().contains(Criterion.PATH)) {
      return listed(tests, drafts.keySet());
    }
    SuiteRunner.Replayer replayer =
        SuiteRunner.inOwnNames(folder, before, model, Tolerances.NONE, cancellation);
    SuiteRunner runner =
        new SuiteRunner(folder, before.withTests(List.of()), model, settings, replayer);
    List<TestEntry> entries = new ArrayList<>();
    for (TestEntry test : tests) {
      String draft = drafts.get(test.name());
      Optional<SuiteRunner.TestResult> result = replay(runner, replayer, test, draft);
      if (result.isPresent() && result.get().failure().isEmpty()) {
        runner.count(result.get());
        TestEntry entry = runner.entry(result.get()).renamed(test.name(), test.file());
        entries.add(draft == null ? withChecksumNow(entry) : entry);
      } else if (!isSame && draft == null) {
        return listed(tests, drafts.keySet());
      } else {
        entries.add(test.asUsers());
      }
    }
    boolean lacksTraces =
        before.findings().stream().anyMatch(each -> each.isFault() && each.trace().isEmpty());
    return runner.measured(
        entries, lacksTraces ? FindingReplay.suspectsIn(folder, model) : List.of());
  }

  private TestEntry withChecksumNow(TestEntry test) {
    return test.generated() ? test : test.withChecksum(TestChecksum.of(folder.fileOf(test)));
  }

  private static Optional<SuiteRunner.TestResult> replay(
      SuiteRunner runner, SuiteRunner.Replayer replayer, TestEntry test, @Nullable String draft) {
    try {
      TestEntry now = draft == null ? test : test.renamed(test.name(), draft);
      SuiteRunner.TestResult result = replayer.replay(runner.interpreter(), now);
      boolean hasLostFault =
          draft != null
              && !test.fault().isEmpty()
              && !(result.test().replay().outcome() instanceof Outcome.Fault);
      return Optional.of(
          hasLostFault ? replayer.replay(runner.interpreter(), now.endingIn("")) : result);
    } catch (InputException reportedByTheNextRun) {
      return Optional.empty();
    }
  }

  /** What tests covered that are gone or changed is not known any more. */
  private SuiteFile listed(List<TestEntry> tests, Set<String> changed) {
    Set<String> gone = new HashSet<>(Lists.transform(before.tests(), TestEntry::name));
    tests.stream()
        .map(TestEntry::name)
        .filter(name -> !changed.contains(name))
        .forEach(gone::remove);
    return RenamedTests.without(before.withTests(tests), gone);
  }
}
