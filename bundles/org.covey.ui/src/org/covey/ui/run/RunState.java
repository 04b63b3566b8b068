package org.covey.ui.run;

import java.nio.file.Path;
import java.util.List;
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
   */
  record Finished(
      RunTarget trial,
      RunResults results,
      SuiteVerdict verdict,
      List<RuleChange> changes,
      List<Problem> warnings,
      Path recordings)
      implements RunState {
    long failed() {
      return results.tests().stream().filter(test -> !test.passed()).count();
    }
  }
}
