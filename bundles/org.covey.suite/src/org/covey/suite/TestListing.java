package org.covey.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Machine;
import org.covey.core.source.NaturalOrder;
import org.covey.core.source.Problem;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.FileErrors;
import org.jspecify.annotations.Nullable;

/**
 * What a user does to a suite's tests by hand. Each change is made whole or not at all, and touches
 * no other test. A test that is changed is the user's from then on.
 */
public final class TestListing {
  private TestListing() {}

  /** Saves a run as a test, starting a suite if the folder has none. */
  public static SuiteFile add(
      SuiteFolder folder, LoadedModel model, String name, Stimulus stimulus) {
    Interpreter interpreter = new Interpreter(model.machine());
    TestCase test = new TestCase(name, stimulus, Replay.of(interpreter, stimulus), "", List.of());
    return add(
        folder,
        model,
        SuiteWriter.entry(model, test, "", false),
        out -> TestWriter.write(interpreter, stimulus, false, out),
        Map.of());
  }

  /** Starts a test with one step, whose inputs are nearest to zero and which checks nothing. */
  public static SuiteFile create(SuiteFolder folder, LoadedModel model, String name) {
    Machine machine = model.machine();
    long[] inputs = machine.inputs().stream().mapToLong(port -> port.domain().simplest()).toArray();
    List<String> row = new ArrayList<>(List.of("1"));
    row.addAll(ValueText.format(machine.inputs(), inputs));
    row.addAll(Collections.nCopies(machine.outputs().size(), ""));
    String text = CsvOutput.commaSeparated(List.of(TestWriter.headerOf(machine), row));
    return add(folder, model, name, "", out -> out.write(text.getBytes(UTF_8)), Map.of());
  }

  /**
   * Adds a test whose free state starts nearest to zero.
   *
   * @param besides other files to write into the folder with it, by their names
   */
  public static SuiteFile add(
      SuiteFolder folder,
      LoadedModel model,
      String name,
      String purpose,
      AtomicFiles.Content content,
      Map<String, Record> besides) {
    Stimulus start = Stimulus.of(Presets.simplest(model.machine()), List.of());
    TestEntry test = TestEntry.unlisted(name, "", Presets.write(model, start));
    return add(folder, model, test.explained(purpose, List.of()), content, besides);
  }

  /** The copy has the purpose, start and links of the original. */
  public static SuiteFile duplicate(SuiteFolder folder, LoadedModel model, String from, String to) {
    TestEntry test = named(folder, folder.read(), from);
    Path file = folder.existingFileOf(test);
    return add(
        folder, model, test.renamed(to, "").asUsers(), out -> Files.copy(file, out), Map.of());
  }

  private static SuiteFile add(
      SuiteFolder folder,
      LoadedModel model,
      TestEntry test,
      AtomicFiles.Content content,
      Map<String, Record> besides) {
    SuiteFile before = SuiteDescription.recordedOrEmpty(folder, model, SuiteFile.Settings.DEFAULT);
    requireFree(folder, before, test.name());
    String file = freeFile(folder, before, test.name());
    try (FolderChange change = new FolderChange(folder.path())) {
      besides.forEach(change::write);
      List<TestEntry> tests = new ArrayList<>(before.tests());
      tests.add(test.renamed(test.name(), file).withChecksum(change.writeTest(file, content)));
      return commit(
          folder,
          change,
          new SuiteMeasurement(folder, model, before)
              .with(tests, Map.of(test.name(), change.draftOf(file))));
    }
  }

  /** Writes the cells to the test's file, even if they are wrong, and measures the suite again. */
  public static SuiteFile save(
      SuiteFolder folder, LoadedModel model, String name, TestSheet sheet) {
    return save(folder, model, name, sheet, null, CancellationToken.NEVER);
  }

  /**
   * Cancelling ends only the measuring: the test is saved, and covers nothing for now.
   *
   * @param unedited the suite before the edits. A test that is back at what Covey generated there
   *     is a generated test again
   */
  public static SuiteFile save(
      SuiteFolder folder,
      LoadedModel model,
      String name,
      TestSheet sheet,
      @Nullable SuiteFile unedited,
      CancellationToken cancellation) {
    SuiteFile before = folder.read();
    TestEntry test = named(folder, before, name);
    try (FolderChange change = new FolderChange(folder.path())) {
      String checksum = change.writeTest(test.file(), sheet::writeTo);
      // One file may be listed twice, with different starts.
      Map<String, String> drafts = new HashMap<>();
      List<TestEntry> tests = new ArrayList<>();
      for (TestEntry each : before.tests()) {
        boolean isEdited = each.file().equals(test.file());
        TestEntry edited = isEdited ? each.asUsers().withChecksum(checksum) : each;
        tests.add(each.equals(test) ? restored(edited, sheet, before, unedited) : edited);
        if (isEdited) {
          drafts.put(each.name(), change.draftOf(test.file()));
        }
      }
      return commit(
          folder,
          change,
          new SuiteMeasurement(folder, model, before).with(tests, drafts, cancellation));
    }
  }

  /** With what earlier saves took from the entry, since an edit can be undone. */
  private static TestEntry restored(
      TestEntry edited, TestSheet sheet, SuiteFile suite, @Nullable SuiteFile unedited) {
    return Stream.ofNullable(unedited)
        .filter(earlier -> earlier.model().equals(suite.model()))
        .flatMap(earlier -> earlier.tests().stream())
        .filter(edited::isSameAsGenerated)
        .findFirst()
        .orElse(edited.fault().isEmpty() ? edited.endingIn(sheet.frame().test().fault()) : edited);
  }

  /** Takes the test away, and measures the rest again. The user's file is kept in a subfolder. */
  public static SuiteFile delete(SuiteFolder folder, LoadedModel model, String name) {
    SuiteFile before = folder.read();
    TestEntry test = named(folder, before, name);
    List<TestEntry> tests = before.tests().stream().filter(each -> !each.equals(test)).toList();
    try (FolderChange change = new FolderChange(folder.path())) {
      if (!test.isDisposable()) {
        new SuiteBackup(folder, change).keep(test.file());
      }
      deleteUnlessShared(change, test, tests);
      return commit(
          folder, change, new SuiteMeasurement(folder, model, before).with(tests, Map.of()));
    }
  }

  /** Counts what the tests cover as their files are now. */
  public static SuiteFile remeasure(SuiteFolder folder, LoadedModel model) {
    SuiteFile before = folder.read();
    return commit(
        folder,
        new SuiteMeasurement(folder, model, before)
            .measured(before.tests(), Map.of(), CancellationToken.NEVER));
  }

  public static SuiteFile describe(SuiteFolder folder, String name, String purpose) {
    SuiteFile before = folder.read();
    String line = StringUtils.normalizeSpace(purpose);
    return commit(
        folder,
        before.withTests(
            changed(folder, before, name, test -> test.explained(line, test.requirements()))));
  }

  /** Replaces the links that the user has given the test. Those that Covey finds stay. */
  public static SuiteFile link(
      SuiteFolder folder, LoadedModel model, String name, List<String> requirements) {
    SuiteFile before = folder.read();
    List<String> known = linkable(model.machine());
    List<String> had = named(folder, before, name).links();
    for (String requirement : requirements) {
      if (!known.contains(requirement) && !had.contains(requirement)) {
        throw FileErrors.of(
            folder.suiteFile(), "the model has no requirement or tag '" + requirement + "'");
      }
    }
    List<String> links = requirements.stream().distinct().sorted(NaturalOrder.NAMES).toList();
    List<TestEntry> tests = changed(folder, before, name, test -> test.linkedTo(links));
    return commit(folder, new SuiteMeasurement(folder, model, before).with(tests, Map.of()));
  }

  /** The model's requirements and tags, in natural order. */
  public static List<String> linkable(Machine machine) {
    return RequirementLinks.namesIn(machine);
  }

  /** The name, or one like it that no test of the suite has. */
  public static String freeName(@Nullable SuiteFile suite, String wanted) {
    return TestNamer.free(wanted, "", name -> suite == null || !has(suite, name));
  }

  /** Renames a test and its file. */
  public static void rename(SuiteFolder folder, String from, String to) {
    SuiteFile before = folder.read();
    requireFree(folder, before, to);
    TestEntry test = named(folder, before, from);
    String file = freeFile(folder, before, to);
    List<TestEntry> tests = changed(folder, before, from, old -> old.renamed(to, file));
    try (FolderChange change = new FolderChange(folder.path())) {
      change.write(file, out -> Files.copy(folder.fileOf(test), out));
      deleteUnlessShared(change, test, tests);
      folder.commit(change, RenamedTests.withNames(before.withTests(tests), Map.of(from, to)));
    }
  }

  /**
   * Writes into {@code suite.json} the files that were renamed, while they can be told for sure.
   */
  public static void recordRenamedFiles(SuiteFolder folder) {
    List<Problem> renamed = new ArrayList<>();
    SuiteFile suite = folder.read(renamed::add);
    if (!renamed.isEmpty()) {
      commit(folder, suite);
    }
  }

  private static void deleteUnlessShared(
      FolderChange change, TestEntry test, List<TestEntry> left) {
    if (left.stream().noneMatch(other -> other.file().equals(test.file()))) {
      change.delete(test.file());
    }
  }

  private static SuiteFile commit(SuiteFolder folder, SuiteFile suite) {
    try (FolderChange change = new FolderChange(folder.path())) {
      return commit(folder, change, suite);
    }
  }

  private static SuiteFile commit(SuiteFolder folder, FolderChange change, SuiteFile suite) {
    folder.commit(change, suite);
    return suite;
  }

  private static List<TestEntry> changed(
      SuiteFolder folder, SuiteFile suite, String name, UnaryOperator<TestEntry> change) {
    TestEntry test = named(folder, suite, name);
    return suite.tests().stream()
        .map(each -> each.equals(test) ? change.apply(test.asUsers()) : each)
        .toList();
  }

  private static TestEntry named(SuiteFolder folder, SuiteFile suite, String name) {
    return suite.tests().stream()
        .filter(test -> test.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                FileErrors.of(folder.suiteFile(), "the suite has no test '" + name + "' any more"));
  }

  private static boolean has(SuiteFile suite, String name) {
    return suite.tests().stream().anyMatch(test -> test.name().equals(name));
  }

  private static void requireFree(SuiteFolder folder, SuiteFile suite, String name) {
    if (name.isBlank() || has(suite, name)) {
      throw FileErrors.of(folder.suiteFile(), "give the test a name that no other test has");
    }
  }

  private static String freeFile(SuiteFolder folder, SuiteFile suite, String name) {
    return TestNamer.freeFile(
        name,
        file ->
            !Files.exists(folder.path().resolve(file))
                && suite.tests().stream().noneMatch(test -> test.file().equalsIgnoreCase(file)));
  }
}
