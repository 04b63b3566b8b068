package org.covey.ui.testdraft;

import java.nio.file.Files;
import java.util.List;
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
  private @Nullable TestSheet onDisk;
  private List<List<String>> ports = List.of();

  /** How saving went. */
  enum Saved {
    /** An earlier turn wrote it, or a later one will. */
    ALREADY,
    NOW,
    /** Someone else has changed the file, which was left alone. */
    OVERTAKEN
  }

  DraftFile(SuiteFolder folder, String name) {
    this.folder = folder;
    this.name = name;
  }

  SuiteFolder folder() {
    return folder;
  }

  /** Empty if neither the file nor the model's inputs and outputs have changed since last time. */
  Optional<TestSheet> readIfChanged(SuiteFile suite, TestEntry test, Optional<LoadedModel> model) {
    List<List<String>> now =
        model
            .map(LoadedModel::machine)
            .map(
                machine ->
                    List.of(ValueText.names(machine.inputs()), ValueText.names(machine.outputs())))
            .orElse(List.of());
    if (onDisk != null && now.equals(ports) && !onDisk.isOutdated()) {
      return Optional.empty();
    }
    TestSheet read =
        model.isPresent()
            ? TestSheet.read(folder.following(suite, model.get()), test, model.get().machine())
            : TestSheet.read(folder, test, suite);
    onDisk = read;
    ports = now;
    return Optional.of(read);
  }

  /**
   * Names what the next turn is to write, in place of anything that still waits. Any thread may.
   */
  void offer(TestSheet sheet) {
    unwritten.set(sheet);
  }

  Saved write(LoadedModel model) {
    TestSheet sheet = unwritten.getAndSet(null);
    if (sheet == null) {
      return Saved.ALREADY;
    } else if (onDisk != null && onDisk.isOutdated() && Files.exists(onDisk.file())) {
      return Saved.OVERTAKEN;
    }
    TestListing.save(folder, model, name, sheet);
    onDisk = sheet.saved();
    return Saved.NOW;
  }
}
