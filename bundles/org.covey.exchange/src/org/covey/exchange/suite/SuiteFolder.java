package org.covey.exchange.suite;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.suite.Stimulus;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.file.Json;
import org.covey.exchange.model.ModelSource;

/** Reads a suite's folder. Only {@link #stimulus} needs the model. */
public record SuiteFolder(Path path) {
  public static final String SUITE_FILE = "suite.json";
  static final String RUN_FILE = "run.json";
  private static final Pattern POSITION = Pattern.compile(" at line (\\d+) column (\\d+)");

  private record Versioned(int format) {}

  /** Where a model's suite goes unless the user says. */
  public static SuiteFolder besides(Path model) {
    return new SuiteFolder(model.resolveSibling(ModelSource.of(model).baseName() + ".suite"));
  }

  /** The folder, given by its own path or by that of its {@code suite.json}. */
  public static SuiteFolder at(Path path) {
    return new SuiteFolder(path.endsWith(SUITE_FILE) ? path.resolveSibling("") : path);
  }

  public Path suiteFile() {
    return path.resolve(SUITE_FILE);
  }

  public boolean exists() {
    FolderChange.finish(path);
    return Files.exists(suiteFile());
  }

  public SuiteFile read() {
    FolderChange.finish(path);
    SuiteFile suite = read(suiteFile(), SuiteFile.class);
    Set<String> names = new HashSet<>();
    for (TestEntry test : suite.tests()) {
      if (test.name().isEmpty() || test.file().isEmpty()) {
        throw FileErrors.of(suiteFile(), "each test needs a name and a file");
      } else if (!names.add(test.name())) {
        throw FileErrors.of(suiteFile(), "two tests are called '" + test.name() + "'; rename one");
      }
      String file = test.file().indexOf(0) < 0 ? FilenameUtils.normalize(test.file()) : null;
      if (file == null || FilenameUtils.getPrefixLength(file) != 0) {
        throw FileErrors.of(
            suiteFile(), "the file of test '" + test.name() + "' must lie in the suite's folder");
      }
    }
    return suite;
  }

  public Optional<RunFile> readRun() {
    Path file = path.resolve(RUN_FILE);
    return Files.exists(file) ? Optional.of(read(file, RunFile.class)) : Optional.empty();
  }

  private static <T> T read(Path file, Class<T> type) {
    String text = readText(file);
    try {
      int format = Json.parse(text, Versioned.class).format();
      if (format > SuiteFile.FORMAT) {
        throw FileErrors.of(
            file,
            "this has format %s, and this Covey reads up to %s; use a newer Covey"
                .formatted(format, SuiteFile.FORMAT));
      } else if (format < 1) {
        throw FileErrors.of(
            file, "this is not Covey's file, as it has no \"format\"; use another folder");
      }
      return Json.parse(text, type);
    } catch (JsonParseException e) {
      throw damaged(file, e);
    }
  }

  private static String readText(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }

  private static InputException damaged(Path file, JsonParseException e) {
    String detail = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
    Matcher position = POSITION.matcher(detail);
    if (!position.find()) {
      return FileErrors.of(file, "this suite is damaged: " + detail.lines().findFirst().orElse(""));
    }
    return new InputException(
        Location.of(
            file.toString(),
            Integer.parseInt(position.group(1)),
            Integer.parseInt(position.group(2))),
        "this is not the JSON of a suite; mend it, or delete it and generate again");
  }

  public Path modelPath(SuiteFile suite) {
    return path.resolve(suite.model().file()).normalize();
  }

  /** Whether the model's file is gone, or has changed since the suite was written. */
  public boolean isStale(SuiteFile suite) {
    Path model = modelPath(suite);
    return !Files.isRegularFile(model) || isStale(suite, ModelSource.of(model));
  }

  public boolean isStale(SuiteFile suite, ModelSource model) {
    return !suite.model().checksum().equals(model.checksum());
  }

  public Path fileOf(TestEntry test) {
    return path.resolve(test.file());
  }

  public TestTable steps(SuiteFile suite, TestEntry test) {
    return TestTable.read(
        fileOf(test), Stream.concat(suite.inputs().stream(), suite.outputs().stream()).toList());
  }

  public TestTable steps(TestEntry test) {
    return steps(read(), test);
  }

  public Stimulus stimulus(TestEntry test, Machine machine) {
    try {
      return Stimulus.of(
          Presets.read(machine, test.initial()), TestReader.holds(fileOf(test), machine));
    } catch (IllegalArgumentException e) {
      throw FileErrors.of(suiteFile(), "test " + test.name() + ": " + e.getMessage());
    }
  }
}
