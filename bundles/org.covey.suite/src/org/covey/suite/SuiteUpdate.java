package org.covey.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.source.Problem;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.FileErrors;

/**
 * Makes a suite say what its model does now. Generated tests are written anew. In the user's, only
 * the cells that must change do, and the file from before is kept.
 */
public final class SuiteUpdate {
  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final SuiteRunner runner;
  private final Interpreter interpreter;
  private final List<Problem> warnings = new ArrayList<>();
  private final Map<String, Proposal> proposals = new LinkedHashMap<>();

  /** What would become of a test that may hold a person's work. */
  private record Proposal(TestRevision revision, List<TestChange> changes) {}

  /**
   * The suite as it was written.
   *
   * @param changes those that were made in the user's tests
   * @param spared the tests whose changes were not accepted, and that still fail
   * @param backup the folder with the files from before, if any had to be kept
   */
  public record Updated(
      SuiteFile suite, List<TestChange> changes, List<String> spared, Optional<Path> backup) {}

  /** Replays the tests, and writes nothing yet. */
  public SuiteUpdate(
      SuiteFolder target,
      SuiteFile recorded,
      LoadedModel model,
      SuiteFile.Settings settings,
      Tolerances tolerances) {
    if (recorded.model().isImplementedBy(model.source())) {
      throw FileErrors.of(target.suiteFile(), SuiteRunner.NOT_THE_MODEL);
    }
    EmptyModels.refuse(model, recorded);
    this.model = model;
    this.settings = settings;
    folder = target.following(recorded, model);
    interpreter = new Interpreter(Criteria.indexed(model.machine()));
    runner = new SuiteRunner(folder, withoutDeleted(recorded), model, settings, tolerances);
    for (SuiteRunner.TestResult result : runner.results()) {
      TestEntry test = result.entry();
      if (result.test().replay().outcome() instanceof Outcome.Excluded excluded) {
        throw FileErrors.of(
            folder.fileOf(test),
            "step %s: %s (%s); mend or remove this test, then update"
                .formatted(result.test().replay().steps(), excluded.message(), excluded.at()));
      } else if (!test.isDisposable()) {
        TestRevision revision = new TestRevision(folder, test, model.machine());
        List<TestChange> changes =
            result.failure().isEmpty()
                ? List.of()
                : revision.expectAsReplayed(interpreter, result.test().stimulus(), tolerances);
        proposals.put(test.name(), new Proposal(revision, changes));
      }
    }
    warnOfUncheckedOutputs(recorded);
  }

  /** Only generated tests gain a new output's column. */
  private void warnOfUncheckedOutputs(SuiteFile recorded) {
    List<String> added = new ArrayList<>(ValueText.names(model.machine().outputs()));
    added.removeAll(recorded.outputs());
    added.removeAll(folder.columns().formerNames().keySet());
    if (!added.isEmpty()
        && !recorded.outputs().isEmpty()
        && runner.results().stream().anyMatch(result -> !result.entry().generated())) {
      warnings.add(
          FileErrors.warning(
              folder.suiteFile(),
              "tests of yours get no column for the new output %s; add one, or generate again for tests that check it"
                  .formatted(String.join(", ", added))));
    }
  }

  private SuiteFile withoutDeleted(SuiteFile recorded) {
    List<TestEntry> present = new ArrayList<>();
    for (TestEntry test : recorded.tests()) {
      if (Files.exists(folder.fileOf(test))) {
        present.add(test);
      } else {
        warnings.add(SuiteFolder.delisted(folder.fileOf(test)));
      }
    }
    return recorded.withTests(present);
  }

  /** The tests as they ran before the update. */
  public SuiteRunner runner() {
    return runner;
  }

  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** Each thing that it would replace, and that a person may have written. */
  public List<TestChange> changes() {
    return proposals.values().stream().flatMap(each -> each.changes().stream()).toList();
  }

  /** Writes the suite. A test keeps its expected values unless all its changes are accepted. */
  public Updated apply(Collection<TestChange> accepted) {
    Set<TestChange> agreed = Set.copyOf(accepted);
    List<TestChange> made = new ArrayList<>();
    List<String> spared = new ArrayList<>();
    List<TestEntry> entries = new ArrayList<>();
    try (FolderChange change = new FolderChange(folder.path())) {
      SuiteBackup backup = new SuiteBackup(folder, change);
      for (SuiteRunner.TestResult result : runner.results()) {
        TestEntry test = result.entry();
        Proposal proposal = proposals.get(test.name());
        if (proposal == null) {
          entries.add(regenerate(result, change, backup));
        } else if (agreed.containsAll(proposal.changes())) {
          made.addAll(proposal.changes());
          entries.add(
              test.generated()
                  ? regenerate(result, change, backup)
                  : backup.revise(runner.entry(result), proposal.revision()));
        } else {
          spared.add(test.name());
          TestEntry asItIs = folder.restarted(test.asUsers(), model.machine());
          entries.add(backup.revise(asItIs, new TestRevision(folder, test, model.machine())));
        }
      }
      SuiteFile suite = runner.measured(entries);
      folder.commit(change, suite).ifPresent(warnings::add);
      return new Updated(suite, made, spared, backup.place());
    }
  }

  private TestEntry regenerate(
      SuiteRunner.TestResult result, FolderChange change, SuiteBackup backup) {
    TestEntry test = runner.entry(result);
    String checksum =
        change.writeTest(
            test.file(),
            out ->
                TestWriter.write(
                    interpreter, result.test().stimulus(), settings.expectEnds(), out));
    if (test.mayBeEdited()) {
      // With no copy kept, an edit of its inputs must not pass for Covey's work from now on.
      if (checksum.equals(TestChecksum.of(folder.fileOf(test)))) {
        return test;
      }
      backup.keep(test.file());
    }
    return test.withChecksum(checksum);
  }
}
