package org.covey.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.source.Problem;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;

/**
 * Writes a new suite into a folder, replacing only what Covey generated there and nobody edited.
 */
public final class SuiteWriter {
  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final SuiteDescription description;
  private final List<Problem> warnings = new ArrayList<>();
  private Optional<Backup> backup = Optional.empty();

  /** Where what the new suite replaced is kept, and why. */
  public record Backup(Path folder, BackupReason reason) {}

  /**
   * Refuses a folder that cannot take a suite, and an emptied model, so that no search is wasted.
   */
  public SuiteWriter(SuiteFolder folder, LoadedModel model, SuiteFile.Settings settings) {
    this.folder = folder;
    this.model = model;
    this.settings = settings;
    description = new SuiteDescription(folder, model, settings);
    EmptyModels.refuse(model, SuiteDescription.recordedOrEmpty(folder, model, settings));
    folder.readRun();
    new FolderChange(folder.path()).close();
  }

  /** For a caller that has not replayed the user's tests in the folder. */
  public SuiteFile write(Suite suite, List<KeptTest> kept, SuiteRemarks remarks, RunFile run) {
    return write(suite, kept, OwnTests.none(model), remarks, run);
  }

  /**
   * The suite's first tests are the kept ones, and the others are named here. The user's other
   * tests in the folder are listed before them all, and cover nothing.
   */
  public SuiteFile write(
      Suite suite, List<KeptTest> kept, OwnTests own, SuiteRemarks remarks, RunFile run) {
    // It is read again, as a test may have been saved or edited during the search.
    PreviousTests before =
        new PreviousTests(
            folder, SuiteDescription.recordedOrEmpty(folder, model, settings), model, kept, own);
    TestNamer naming = new TestNamer(folder.path(), before.replaceable());
    List<TestCase> tests = new ArrayList<>();
    List<TestEntry> entries = new ArrayList<>();
    try (FolderChange change = new FolderChange(folder.path())) {
      SuiteBackup copies = new SuiteBackup(folder, change);
      Optional<BackupReason> reason = before.reasonToKeep(suite, run.cancelled());
      reason.ifPresent(any -> copies.keep(before.suite()));
      entries.addAll(before.carryOver(copies));
      entries.forEach(naming::reserve);
      for (KeptTest each : kept) {
        TestCase test = named(each.test(), naming.keptName(each.entry().name()));
        tests.add(test);
        entries.add(keep(before.asNow(each), test, naming, change, copies));
      }
      Interpreter interpreter = new Interpreter(Criteria.indexed(model.machine()));
      for (TestCase found : suite.tests().subList(kept.size(), suite.tests().size())) {
        TestCase test = named(found, naming.nextName());
        String file = naming.newFile(test.name());
        String checksum =
            change.writeTest(
                file,
                out ->
                    description.know(
                        test.name(),
                        TestWriter.write(
                            interpreter, test.stimulus(), settings.expectEnds(), out)));
        tests.add(test);
        entries.add(entry(model, test, file, true).withChecksum(checksum));
      }
      SuiteFile described =
          description.of(
              new Suite(suite.machine(), tests, suite.verdicts()),
              entries,
              remarks
                  .succeeding(before.suite())
                  .suspecting(FindingReplay.suspectsIn(folder, model)));
      change.write(SuiteFolder.RUN_FILE, run);
      before.replaceable().stream().filter(file -> !naming.isTaken(file)).forEach(change::delete);
      folder.commit(change, described).ifPresent(warnings::add);
      warnings.addAll(before.warnings());
      backup =
          copies
              .place()
              .map(place -> new Backup(place, reason.orElse(BackupReason.COLUMNS_CHANGED)));
      return described;
    }
  }

  private TestEntry keep(
      KeptTest kept, TestCase test, TestNamer naming, FolderChange change, SuiteBackup copies) {
    TestEntry old = kept.entry();
    String file = naming.keptFile(kept);
    TestEntry entry =
        entry(model, test, file, old.generated())
            .explained(old.purpose(), List.of())
            .linkedTo(old.links())
            .withChecksum(old.checksum());
    TestRevision revision = new TestRevision(kept.folder(), old, model.machine());
    if (naming.holds(file, kept.file())) {
      return copies.revise(entry, revision);
    }
    String checksum = change.writeTest(file, revision::writeTo);
    return entry.mayBeEdited() && !revision.changesFile() ? entry : entry.withChecksum(checksum);
  }

  /** After writing: of what the user wrote that the suite has no more. */
  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** After writing. */
  public Optional<Backup> backup() {
    return backup;
  }

  private static TestCase named(TestCase test, String name) {
    return new TestCase(name, test.stimulus(), test.replay(), test.pathCondition(), test.caveats());
  }

  static TestEntry entry(LoadedModel model, TestCase test, String file, boolean generated) {
    return new TestEntry(
        test.name(),
        file,
        generated,
        "",
        List.of(),
        null,
        test.replay().steps(),
        Presets.write(model, test.stimulus()),
        test.pathCondition(),
        test.caveats(),
        test.replay().outcome() instanceof Outcome.Fault fault ? fault.message() : "",
        "",
        "");
  }
}
