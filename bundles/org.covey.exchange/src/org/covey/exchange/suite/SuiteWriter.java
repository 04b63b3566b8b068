package org.covey.exchange.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.file.RelativePaths;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.model.Values;

/** Writes a generated suite into a folder, replacing only what Covey generated there before. */
public final class SuiteWriter {
  private final SuiteFolder folder;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;

  /** Refuses a folder that cannot take a suite, so that no search is wasted on it. */
  public SuiteWriter(SuiteFolder folder, LoadedModel model, SuiteFile.Settings settings) {
    this.folder = folder;
    this.model = model;
    this.settings = settings;
    new FolderChange(folder.path()).close();
    folder.readRun();
    previousTests();
  }

  private List<TestEntry> previousTests() {
    return folder.exists() ? folder.read().tests() : List.of();
  }

  /** The files of earlier tests that Covey did not generate: they stay, but leave the suite. */
  public List<Path> handwrittenFiles() {
    return previousTests().stream().filter(test -> !test.generated()).map(folder::fileOf).toList();
  }

  /** The faults are those that the search met, whether or not a test of the suite ends in them. */
  public SuiteFile write(Suite suite, Map<Outcome.Fault, Stimulus> faults, RunFile run) {
    Set<String> replaceable =
        previousTests().stream()
            .filter(TestEntry::generated)
            .map(TestEntry::file)
            .collect(Collectors.toSet());
    Set<String> written = new HashSet<>();
    Interpreter interpreter = new Interpreter(model.machine());
    List<TestEntry> entries = new ArrayList<>();
    try (FolderChange change = new FolderChange(folder.path())) {
      for (TestCase test : suite.tests()) {
        String file =
            freeName(
                test.name(),
                name -> !written.contains(name) && (replaceable.contains(name) || isFree(name)));
        written.add(file);
        change.write(
            file,
            out -> TestWriter.write(interpreter, test.stimulus(), settings.expectEnds(), out));
        entries.add(entry(model, test, file, true));
      }
      SuiteFile described =
          describe(
              folder, model, settings, suite, entries, Finding.of(faults, suite.tests(), model));
      change.write(SuiteFolder.SUITE_FILE, described);
      change.write(SuiteFolder.RUN_FILE, run);
      change.commit();
      replaceable.removeAll(written);
      for (String obsolete : replaceable) {
        Files.deleteIfExists(folder.path().resolve(obsolete));
      }
      return described;
    } catch (IOException e) {
      throw FileErrors.writing(folder.path(), e);
    }
  }

  private boolean isFree(String name) {
    return !Files.exists(folder.path().resolve(name));
  }

  static String freeName(String test, Predicate<String> isFree) {
    String base = test.replaceAll("[^\\p{L}\\p{N}_-]+", "_");
    String name = base + ".csv";
    for (int i = 2; !isFree.test(name); i++) {
      name = base + "-" + i + ".csv";
    }
    return name;
  }

  static TestEntry entry(LoadedModel model, TestCase test, String file, boolean generated) {
    return new TestEntry(
        test.name(),
        file,
        generated,
        "",
        List.of(),
        test.replay().steps(),
        Presets.write(model, test.stimulus()),
        test.pathCondition(),
        test.caveats(),
        test.replay().outcome() instanceof Outcome.Fault fault ? fault.message() : "");
  }

  static SuiteFile describe(
      SuiteFolder folder,
      LoadedModel model,
      SuiteFile.Settings settings,
      Suite suite,
      List<TestEntry> tests,
      List<Finding> otherFindings) {
    Path path = model.source().path();
    Machine machine = suite.machine();
    List<Map<String, Long>> matrix =
        Stream.<Map<String, Long>>generate(LinkedHashMap::new)
            .limit(suite.verdicts().size())
            .toList();
    for (TestCase test : suite.tests()) {
      test.replay().firstSteps().forEach((goal, step) -> matrix.get(goal).put(test.name(), step));
    }
    return new SuiteFile(
        SuiteFile.FORMAT,
        new SuiteFile.Model(
            machine.name(),
            RelativePaths.from(folder.path(), path),
            model.checksum(),
            model.others(),
            model.options()),
        machine.period().orElse(null),
        settings,
        Values.names(machine.inputs()),
        Values.names(machine.outputs()),
        tests,
        IntStream.range(0, matrix.size())
            .mapToObj(i -> GoalEntry.of(suite.verdicts().get(i), path, matrix.get(i)))
            .toList(),
        Stream.concat(Finding.of(suite.tests(), path).stream(), otherFindings.stream()).toList());
  }
}
