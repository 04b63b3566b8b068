package org.covey.ui.testdraft;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.suite.TestSheet;
import org.jspecify.annotations.Nullable;

/** The file of a test that is being edited. Its methods take turns in the {@link SuiteQueue}. */
final class DraftFile {
  private final SuiteFolder folder;
  private final String name;
  private final AtomicReference<@Nullable TestSheet> unwritten = new AtomicReference<>();
  private volatile boolean isAbandoned;
  private @Nullable TestSheet onDisk;
  private List<List<String>> ports = List.of();
  private Map<String, Object> start = Map.of();

  /** The latest that listed the test as generated, which undoing all edits makes it again. */
  private @Nullable SuiteFile unedited;

  DraftFile(SuiteFolder folder, String name) {
    this.folder = folder;
    this.name = name;
  }

  SuiteFolder folder() {
    return folder;
  }

  /** Empty if the file, the test's start and the model's inputs and outputs are as last time. */
  Optional<TestSheet> readIfChanged(SuiteFile suite, TestEntry test, Optional<LoadedModel> model) {
    List<List<String>> now = portsOf(model);
    if (test.generated()) {
      unedited = suite;
    }
    boolean isSame = now.equals(ports) && test.initial().equals(start);
    if (isAbandoned || (onDisk != null && isSame && !onDisk.isOutdated())) {
      return Optional.empty();
    }
    TestSheet read =
        model.isPresent()
            ? TestSheet.read(folder.following(suite, model.get()), test, model.get().machine())
            : TestSheet.read(folder, test, suite);
    onDisk = read;
    ports = now;
    start = test.initial();
    return Optional.of(read);
  }

  static List<List<String>> portsOf(Optional<LoadedModel> model) {
    return model
        .map(LoadedModel::machine)
        .map(
            machine ->
                List.of(ValueText.names(machine.inputs()), ValueText.names(machine.outputs())))
        .orElse(List.of());
  }

  /**
   * Names what the next turn is to write, in place of anything that still waits. Any thread may.
   */
  void offer(TestSheet sheet) {
    unwritten.set(sheet);
  }

  /** Spares the readings that still wait, as when the user runs down the list of tests. */
  void abandon() {
    isAbandoned = true;
  }

  /**
   * False if an earlier turn has written it, or a later one will. A file that someone else has
   * changed is left alone, for the next reading to bring in.
   */
  boolean write(LoadedModel model) {
    TestSheet sheet = unwritten.getAndSet(null);
    if (sheet != null && (onDisk == null || !onDisk.isOutdated() || !Files.exists(onDisk.file()))) {
      TestListing.save(folder, model, name, sheet, unedited, () -> unwritten.get() != null);
      onDisk = sheet.saved();
    }
    return sheet != null && unwritten.get() == null;
  }
}
