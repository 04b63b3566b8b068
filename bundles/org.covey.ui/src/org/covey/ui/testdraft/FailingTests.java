package org.covey.ui.testdraft;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SheetRun;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestSheet;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.jspecify.annotations.Nullable;

/** Finds which of a suite's tests fail on the model as it is, and runs none twice. */
final class FailingTests {
  /** So that the model's editor has the processor while the user types there. */
  private static final int DELAY_MS = 300;

  private final ObservedValue<Set<String>> names = new ObservedValue<>(Set.of());
  private final LatestJob job = new LatestJob("Running the suite's tests");
  private Map<Version, Boolean> passes = new ConcurrentHashMap<>();
  private @Nullable LoadedModel ranOn;

  private record Version(Path file, long time, long size, Map<String, Object> initial) {}

  ObservedValue<Set<String>> names() {
    return names;
  }

  /** Generated tests pass on the model that they were made for, so they run only if it is stale. */
  void follow(OpenSuite suite, LoadedModel model, boolean isStale) {
    if (model != ranOn) {
      ranOn = model;
      passes = new ConcurrentHashMap<>();
    }
    Map<Version, Boolean> known = passes;
    job.start(
        DELAY_MS,
        cancel -> {
          Supplier<SuiteFolder> folder =
              Suppliers.memoize(() -> suite.folder().following(suite.file(), model));
          return suite.file().tests().stream()
              .filter(test -> isStale || !test.generated())
              .filter(
                  test ->
                      !known.computeIfAbsent(
                          versionOf(suite, test),
                          any -> passes(folder, test, model.machine(), cancel)))
              .map(TestEntry::name)
              .collect(Collectors.toUnmodifiableSet());
        },
        names::set);
  }

  private static Version versionOf(OpenSuite suite, TestEntry test) {
    Path file = suite.folder().fileOf(test);
    return new Version(file, file.toFile().lastModified(), file.toFile().length(), test.initial());
  }

  private static boolean passes(
      Supplier<SuiteFolder> folder, TestEntry test, Machine machine, CancellationToken cancel) {
    if (cancel.isCancelled()) {
      throw new CancellationException();
    }
    try {
      return SheetRun.of(TestSheet.read(folder.get(), test, machine), machine, cancel).passes();
    } catch (InputException unreadable) {
      return false;
    }
  }

  void cancel() {
    job.cancel();
  }
}
