package org.covey.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.RequirementsFile;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.Json;
import org.covey.frontend.file.ModelSource;

/**
 * Reads a suite's folder. Only the values of its tests need the model.
 *
 * @param columns how its tests are read for a model that has changed, as {@link #following} finds
 */
public record SuiteFolder(Path path, ColumnChanges columns) {
  public static final String SUITE_FILE = "suite.json";
  static final String RUN_FILE = "run.json";

  public SuiteFolder(Path path) {
    this(path, ColumnChanges.NONE);
  }

  /** Where a model's suite goes unless the user says. */
  public static SuiteFolder besides(Path model) {
    return new SuiteFolder(model.resolveSibling(ModelSource.of(model).baseName() + ".suite"));
  }

  /** Where it goes if a model of the same name, such as a chart's C code, has the usual folder. */
  public static SuiteFolder spareFor(Path model) {
    return new SuiteFolder(Path.of(model + ".suite"));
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

  /** The same folder, with its tests read across the model's renamed and new inputs and outputs. */
  public SuiteFolder following(SuiteFile suite, LoadedModel model) {
    return columns.equals(ColumnChanges.NONE)
        ? new SuiteFolder(path, RenameInference.of(this, suite, model))
        : this;
  }

  /**
   * The suite as the user has left it: with renamed tests followed, and edited ones as the user's.
   * It has only the proofs of this version.
   */
  public SuiteFile read() {
    return read(renamed -> {});
  }

  /** The listener hears of each test whose file is taken to be renamed. */
  public SuiteFile read(Consumer<Problem> listener) {
    SuiteFile suite = SavedProofs.sifted(stored());
    suite = EarlierChecksums.updated(suite, modelPath(suite));
    suite = TestOwnership.settled(this, RenamedTests.followed(this, suite, listener));
    Confirmation recorded = suite.confirmed();
    return (recorded.wasDone() || recorded.wasPrevented()) && !recorded.holdsFor(this, suite)
        ? suite.withConfirmation(recorded.outdated())
        : suite;
  }

  /** Notes it in the suite, for the code and the tests that this has now. */
  public void record(Confirmation confirmation) {
    SuiteFile suite = stored();
    try (FolderChange change = new FolderChange(path)) {
      change.write(SUITE_FILE, suite.withConfirmation(confirmation.sealed(this, suite)));
      change.commit();
    }
  }

  /** That of a suite which was just written here, and may have taken over an earlier one. */
  public Confirmation confirmationAfterWriting(SuiteFile suite) {
    return suite.confirmed().equals(Confirmation.NONE) ? Confirmation.NONE : stored().confirmed();
  }

  SuiteFile stored() {
    FolderChange.finish(path);
    SuiteFile suite = VersionedJson.read(suiteFile(), SuiteFile.class);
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

  /**
   * Makes the change, with this suite. The score of the old one's mutants goes with it.
   *
   * @return a warning if what a person added to {@code suite.json} had to be set aside
   */
  Optional<Problem> commit(FolderChange change, SuiteFile suite) {
    Confirmation earlier =
        suite.confirmed().equals(Confirmation.NONE) || !exists()
            ? Confirmation.NONE
            : stored().confirmed();
    change.write(SUITE_FILE, suite);
    if (hasMutants() && !(exists() && isStored(suite))) {
      change.delete(MutationFile.NAME);
    }
    Optional<Problem> setAside = ForeignMembers.keepCopy(this);
    change.commit();
    // Writing the same tests again must not clear a disagreement.
    if (earlier.wasDone() && earlier.holdsFor(this, suite)) {
      record(earlier);
    } else if (suite.confirmed().wasDone() && !suite.confirmed().holdsFor(this, suite)) {
      record(suite.confirmed().outdated());
    }
    return setAside;
  }

  private boolean isStored(SuiteFile suite) {
    return Json.document(stored().withConfirmation(suite.confirmed())).equals(Json.document(suite));
  }

  private boolean hasMutants() {
    try {
      return MutationFile.readFrom(this).isPresent();
    } catch (InputException e) {
      // It is a newer Covey's or another program's, and so not this one's to delete.
      return false;
    }
  }

  public Optional<RunFile> readRun() {
    return VersionedJson.readIfPresent(path.resolve(RUN_FILE), RunFile.class);
  }

  public Path modelPath(SuiteFile suite) {
    return path.resolve(suite.model().file()).normalize();
  }

  /**
   * Whether the suite was made from another file than this model's, and that file is still there.
   */
  public boolean isOfAnother(SuiteFile suite, Path model) {
    Path owner = modelPath(suite);
    return Files.isRegularFile(owner)
        && Files.exists(model)
        && !FileErrors.read(owner, () -> Files.isSameFile(owner, model));
  }

  /** Whether the model's file is gone, or has changed since the suite was written. */
  public boolean isStale(SuiteFile suite) {
    Path model = modelPath(suite);
    return !Files.isRegularFile(model) || isStale(suite, ModelSource.of(model));
  }

  public boolean isStale(SuiteFile suite, ModelSource model) {
    return !suite.model().checksum().equals(model.checksum())
        || RequirementsFile.existing(model.path())
            .filter(file -> !suite.model().others().containsKey(String.valueOf(file.getFileName())))
            .isPresent()
        || suite.model().others().entrySet().stream()
            .anyMatch(
                other ->
                    !other
                        .getValue()
                        .equals(
                            ModelSource.checksumOf(model.path().resolveSibling(other.getKey()))));
  }

  /** Whether the file of a test of the user's has changed since {@code suite.json} was written. */
  public boolean isEditedSinceListed(TestEntry test) {
    return !test.generated()
        && !test.checksum().isEmpty()
        && Files.isReadable(fileOf(test))
        && !test.checksum().equals(TestChecksum.of(fileOf(test)));
  }

  public Path fileOf(TestEntry test) {
    return path.resolve(test.file());
  }

  /** The CSV files here that are neither a test of the suite nor the model. */
  public List<Path> unlistedFiles(SuiteFile suite, Path model) {
    Set<Path> known =
        Stream.concat(suite.tests().stream().map(this::fileOf), Stream.of(model))
            .map(file -> file.toAbsolutePath().normalize())
            .collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(path)) {
      return files
          .filter(
              file -> ModelSource.of(file).extension().equals("csv") && Files.isRegularFile(file))
          .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
          .filter(file -> !known.contains(file.toAbsolutePath().normalize()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw FileErrors.reading(path, e);
    }
  }

  public TestReader open(TestEntry test, Machine machine) {
    return open(test, machine, CsvInput.open(existingFileOf(test)));
  }

  /** With other content than that of its file. */
  TestReader open(TestEntry test, Machine machine, CsvInput content) {
    return new TestReader(
        content, machine, machine.outputs(), columns, () -> presets(test, machine));
  }

  Path existingFileOf(TestEntry test) {
    if (!Files.exists(fileOf(test))) {
      throw FileErrors.of(
          fileOf(test),
          "the file of test '%s' does not exist; put it back, or update the suite to take the test off its list"
              .formatted(test.name()));
    }
    return fileOf(test);
  }

  static Problem delisted(Path file) {
    return FileErrors.warning(file, "this file is gone, so the suite lists its test no more");
  }

  /** The entry, with the state that it starts from as the model now has it. */
  TestEntry restarted(TestEntry test, Machine machine) {
    return test.startingFrom(columns.start(test.initial(), machine));
  }

  public Stimulus stimulus(TestEntry test, Machine machine) {
    return stimulus(test, machine, CancellationToken.NEVER);
  }

  Stimulus stimulus(TestEntry test, Machine machine, CancellationToken cancellation) {
    try (TestReader reader = open(test, machine)) {
      reader.stopIf(cancellation);
      return Stimulus.of(presets(test, machine), reader.holds());
    }
  }

  long[] presets(TestEntry test, Machine machine) {
    try {
      return Presets.read(machine, restarted(test, machine).initial());
    } catch (IllegalArgumentException e) {
      throw FileErrors.of(suiteFile(), "test " + test.name() + ": " + e.getMessage());
    }
  }
}
