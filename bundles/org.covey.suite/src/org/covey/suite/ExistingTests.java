package org.covey.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;

/**
 * The tests of a folder, replayed: those that its suite lists, and CSV files that were put there.
 */
public final class ExistingTests {
  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile recorded;
  private final List<Problem> warnings = new ArrayList<>();
  private final List<TestEntry> unlisted = new ArrayList<>();
  private final List<SuiteRunner.TestResult> results;

  /** The folder need not have a {@code suite.json}. */
  public ExistingTests(SuiteFolder source, LoadedModel model, SuiteFile.Settings settings) {
    this.model = model;
    recorded = SuiteDescription.recordedOrEmpty(source, model, settings);
    folder = source.following(recorded, model);
    Set<String> names =
        recorded.tests().stream()
            .map(TestEntry::name)
            .collect(Collectors.toCollection(HashSet::new));
    for (Path file : folder.unlistedFiles(recorded, model.source().path())) {
      if (isTest(file)) {
        unlisted.add(
            entryOf(file, TestNamer.free(ModelSource.of(file).baseName(), "", names::add)));
      }
    }
    List<TestEntry> all = Stream.concat(recorded.tests().stream(), unlisted.stream()).toList();
    results = new SuiteRunner(folder, recorded.withTests(all), model, settings).results();
    results.forEach(result -> warnings.addAll(result.warnings()));
    warnOfNewOutputs();
  }

  /** A file with the model's inputs for columns is a test, and any error below them is one. */
  private boolean isTest(Path file) {
    try (TestReader reader =
        new TestReader(
            CsvInput.open(file),
            model.machine(),
            model.machine().outputs(),
            folder.columns().forUnlisted(),
            () -> Presets.simplest(model.machine()))) {
      Optional<Problem> isLog = TimedRows.mismatch(reader, model.machine());
      isLog.ifPresent(this::leaveOut);
      return isLog.isEmpty();
    } catch (InputException e) {
      leaveOut(e.problems().get(0));
      return false;
    }
  }

  private void leaveOut(Problem cause) {
    warnings.add(
        Problem.warning(cause.at(), "this file is not taken as a test: " + cause.message()));
  }

  private TestEntry entryOf(Path file, String name) {
    Machine machine = model.machine();

    Map<String, Object> initial = ValueText.toJson(machine.presets(), Presets.simplest(machine));
    if (!initial.isEmpty()) {
      warn(
          file,
          "this test starts from "
              + ReportPhrases.values(initial)
              + "; for another start, list it in suite.json with \"initial\"");
    }
    return TestEntry.unlisted(name, String.valueOf(file.getFileName()), initial);
  }

  private void warnOfNewOutputs() {
    List<String> added = new ArrayList<>(ValueText.names(model.machine().outputs()));
    added.removeAll(recorded.outputs());
    added.removeAll(folder.columns().formerNames().keySet());
    if (!added.isEmpty() && recorded.tests().stream().anyMatch(TestEntry::generated)) {
      warn(
          folder.suiteFile(),
          "its tests do not check %s, which the model has gained; run %s adds the columns"
              .formatted(String.join(", ", added), Setting.UPDATE));
    }
  }

  private void warn(Path file, String message) {
    warnings.add(FileErrors.warning(file, message));
  }

  public SuiteFolder folder() {
    return folder;
  }

  /** It has no tests and no goals if the folder has no {@code suite.json}. */
  public SuiteFile recorded() {
    return recorded;
  }

  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  public List<SuiteRunner.TestResult> results() {
    return results;
  }

  public boolean isListed(TestEntry test) {
    return !unlisted.contains(test);
  }

  public KeptTest kept(SuiteRunner.TestResult result) {
    return new KeptTest(folder, result.entry(), result.test());
  }
}
