package org.covey.ui.testdraft;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.TestEntry;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.jspecify.annotations.Nullable;

/** Finds which of a suite's tests fail on the model as it is, and runs none twice. */
final class FailingTests {
  /** So that the model's editor has the processor while the user types there. */
  private static final int DELAY_MS = 300;

  private static final int BYTES_IN_A_TURN = 1 << 20;

  private final ObservedValue<Set<String>> names = new ObservedValue<>(Set.of());
  private final LatestJob job = new LatestJob("Running the suite's tests");
  private Map<Version, Boolean> passes = new ConcurrentHashMap<>();
  private @Nullable LoadedModel ranOn;

  private record Version(Path file, long time, long size, Map<String, Object> initial) {}

  private record Turn(Set<String> failing, boolean isDone) {}

  ObservedValue<Set<String>> names() {
    return names;
  }

  /** Generated tests pass on the model that they were made for, so they run only if it is stale. */
  void follow(OpenSuite suite, LoadedModel model, boolean isStale) {
    if (model != ranOn) {
      ranOn = model;
      passes = new ConcurrentHashMap<>();
    }
    List<TestEntry> tests =
        suite.file().tests().stream().filter(test -> isStale || !test.generated()).toList();
    go(
        DELAY_MS,
        suite,
        tests,
        Suppliers.memoize(() -> suite.folder().following(suite.file(), model)),
        model);
  }

  /**
   * Short tests go first, and the marks show after each turn, so that a long test holds up no
   * other.
   */
  private void go(
      int delay,
      OpenSuite suite,
      List<TestEntry> tests,
      Supplier<SuiteFolder> folder,
      LoadedModel model) {
    Map<Version, Boolean> known = passes;
    Set<String> before = names.get();
    job.start(
        delay,
        cancel -> {
          List<Map.Entry<TestEntry, Version>> versions =
              tests.stream()
                  .map(test -> Map.entry(test, versionOf(suite, test)))
                  .sorted(Comparator.comparingLong(each -> each.getValue().size()))
                  .toList();
          long bytes = 0;
          boolean isDone = true;
          Set<String> failing = new HashSet<>();
          for (Map.Entry<TestEntry, Version> each : versions) {
            TestEntry test = each.getKey();
            Version version = each.getValue();
            if (!known.containsKey(version)
                && (bytes == 0 || bytes + version.size() < BYTES_IN_A_TURN)) {
              known.put(version, passes(folder, test, model, cancel));
              bytes += version.size();
            }
            isDone &= known.containsKey(version);
            if (!known.getOrDefault(version, !before.contains(test.name()))) {
              failing.add(test.name());
            }
          }
          return new Turn(failing, isDone);
        },
        turn -> {
          names.set(turn.failing());
          if (!turn.isDone()) {
            go(0, suite, tests, folder, model);
          }
        });
  }

  private static Version versionOf(OpenSuite suite, TestEntry test) {
    Path file = suite.folder().fileOf(test);
    return new Version(file, file.toFile().lastModified(), file.toFile().length(), test.initial());
  }

  private static boolean passes(
      Supplier<SuiteFolder> folder, TestEntry test, LoadedModel model, CancellationToken cancel) {
    try {
      return SuiteRunner.verdictOf(folder.get(), test, model, cancel).failure().isEmpty();
    } catch (InputException unreadable) {
      return false;
    }
  }

  void cancel() {
    job.cancel();
  }
}
