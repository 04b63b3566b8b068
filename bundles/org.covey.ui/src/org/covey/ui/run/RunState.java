package org.covey.ui.run;

import com.google.common.collect.Maps;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.api.worker.WorkerJob;
import org.covey.core.source.Problem;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.rules.RuleChange;

/** How far the latest run of a suite has come. */
sealed interface RunState {
  RunTarget trial();

  /** The worker is at it. */
  record Running(RunTarget trial, WorkerJob job) implements RunState {}

  /** No test was run, for this reason or these problems. */
  record Refused(RunTarget trial, String reason, List<Problem> problems) implements RunState {}

  /**
   * Every test was run.
   *
   * @param changes the model's rules that are not as they were when the suite was made
   * @param recordings the folder with the outputs that an implementation gave
   * @param modified when each file that it ran was last written
   */
  record Finished(
      RunTarget trial,
      RunResults results,
      SuiteVerdict verdict,
      List<RuleChange> changes,
      List<Problem> warnings,
      Path recordings,
      Map<File, Long> modified)
      implements RunState {
    static Map<File, Long> modifiedNow(RunTarget trial, RunResults results) {
      return Maps.toMap(
          results.tests().stream().flatMap(test -> filesOf(trial, test)).iterator(),
          File::lastModified);
    }

    /** The model is left out, as a click simulates it anew. */
    private static Stream<File> filesOf(RunTarget trial, RunResults.Test test) {
      return switch (trial.kind()) {
        case MODEL -> Stream.empty();
        case CODE -> Stream.of(new File(test.file()), trial.subject().toFile());
        case COMMAND -> Stream.of(new File(test.file()));
      };
    }

    /** A file that no longer is what gave the test's result. */
    Optional<File> changedFileOf(RunResults.Test test) {
      return filesOf(trial, test)
          .filter(file -> !Objects.equals(modified.get(file), file.lastModified()))
          .findFirst();
    }

    long failed() {
      return results.tests().stream().filter(test -> !test.passed()).count();
    }
  }
}
