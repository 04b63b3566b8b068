package org.covey.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.CsvOutput;

/**
 * Finds the generated tests that a person has edited, which are that person's from then on. A
 * checksum tells. The first release recorded none, so its tests are held against what it wrote.
 */
final class TestOwnership {
  private static final Pattern GENERATED_NAME = Pattern.compile("t\\d+(-\\d+)*(\\.csv)?");

  /** A copy or a checkout writes the files of a folder within less. */
  private static final Duration WRITTEN_TOGETHER = Duration.ofMinutes(1);

  private final SuiteFolder folder;
  private final SuiteFile suite;
  private final Supplier<List<TestPurposes>> wordings;

  private TestOwnership(SuiteFolder folder, SuiteFile suite) {
    this.folder = folder;
    this.suite = suite;
    wordings =
        Suppliers.memoize(
            () -> {
              List<GoalEntry> goals =
                  suite.goals().stream()
                      .filter(goal -> goal.tests().size() == goal.firstSteps().size())
                      .toList();
              return List.of(new TestPurposes(goals, false), new TestPurposes(goals, true));
            });
  }

  /** The suite, with each edited test as the user's. */
  static SuiteFile settled(SuiteFolder folder, SuiteFile suite) {
    TestOwnership ownership = new TestOwnership(folder, suite);
    return suite.withTests(
        suite.tests().stream()
            .map(test -> test.generated() && ownership.isEdited(test) ? test.asUsers() : test)
            .toList());
  }

  /**
   * The same for a test that was replayed: Covey wrote none that fails on the model that it had.
   */
  static TestEntry afterReplay(TestEntry test, boolean failsOnItsOwnModel) {
    return test.mayBeEdited() && failsOnItsOwnModel ? test.asUsers() : test;
  }

  private boolean isEdited(TestEntry test) {
    Path file = folder.fileOf(test);
    if (!test.links().isEmpty()) {
      return true;
    } else if (!Files.isRegularFile(file)) {
      return false;
    }
    try {
      return test.checksum().isEmpty()
          ? !isListedAsGenerated(test) || isNewerThanItsSuite(file) || !hasGeneratedForm(test, file)
          : test.hasBrokenSeal() || !test.checksum().equals(TestChecksum.of(file));
    } catch (InputException notAsCoveyWritesIt) {
      return true;
    }
  }

  private boolean isListedAsGenerated(TestEntry test) {
    return GENERATED_NAME.matcher(test.name()).matches()
        && GENERATED_NAME.matcher(test.file()).matches()
        && (test.purpose().isEmpty()
            || wordings.get().stream().anyMatch(words -> words.of(test).equals(test.purpose())));
  }

  private boolean isNewerThanItsSuite(Path file) {
    long later = file.toFile().lastModified() - folder.suiteFile().toFile().lastModified();
    return later > WRITTEN_TOGETHER.toMillis();
  }

  /** Whether it has just the suite's columns and its steps, and is laid out as Covey writes. */
  private boolean hasGeneratedForm(TestEntry test, Path file) {
    List<String> header =
        Stream.of(List.of(TestRows.REPEAT), suite.inputs(), suite.outputs())
            .flatMap(List::stream)
            .toList();
    long steps = 0;
    try (TestRows rows = new TestRows(file, header.subList(1, header.size()), Map.of())) {
      if (!rows.header().cells().equals(header.stream().map(CsvInput::tidy).toList())) {
        return false;
      }
      List<String> before = List.of();
      for (CsvInput.Row row = rows.next(); row != null; row = rows.next()) {
        steps += rows.lengthOf(row, Optional.empty()).steps();
        List<String> values = rows.withoutRepeat(row);
        boolean mayBeUnchecked =
            suite.settings().expectEnds() || (!test.fault().isEmpty() && steps == test.steps());
        long blanks = values.stream().filter(String::isEmpty).count();
        if ((blanks > 0 && !(mayBeUnchecked && blanks == suite.outputs().size()))
            || (!values.isEmpty() && values.equals(before))) {
          return false;
        }
        before = values;
      }
    }
    return steps == test.steps()
        && TestChecksum.of(file)
            .equals(TestChecksum.of(file, out -> writePlainly(file, header, out)));
  }

  /** Without a title, empty rows, stray spaces or another separator. */
  private static void writePlainly(Path file, List<String> header, OutputStream out)
      throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    CsvOutput csv = new CsvOutput(text);
    csv.row(header);
    try (TestRows rows = new TestRows(file, header.subList(1, header.size()), Map.of())) {
      for (CsvInput.Row row = rows.next(); row != null; row = rows.next()) {
        csv.row(row.cells());
      }
    }
    text.flush();
  }
}
