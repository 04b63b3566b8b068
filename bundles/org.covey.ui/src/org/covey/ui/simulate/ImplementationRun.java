package org.covey.ui.simulate;

import java.nio.file.Path;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.suite.TestEntry;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.trace.ModelRun;
import org.covey.ui.trace.RecordedRuns;
import org.covey.ui.trace.SignalRun;

/**
 * What C code or a command gave in a run of a test, and what that run held it to.
 *
 * @param failure why it failed, or empty
 */
public record ImplementationRun(String test, SignalRun actual, SignalRun expected, String failure) {
  /** Reads the file in which the run recorded its outputs. */
  public static ImplementationRun read(Path file, String test, String title, String failure) {
    RecordedRuns runs = RecordedRuns.read(file);
    return new ImplementationRun(
        test, runs.actual(title), runs.expected(ShownTest.EXPECTED), failure);
  }

  /** For code that has the suite's own names, and so runs as a model does. */
  public static ImplementationRun simulate(
      LoadedModel code, OpenSuite suite, TestEntry test, String title) {
    SimulatedRun run = SimulatedRun.ofTest(code, suite, test, CancellationToken.NEVER);
    ShownTest shown = run.test().orElseThrow();
    return new ImplementationRun(
        test.name(),
        new ModelRun(title, run.machine(), run.stimulus()),
        shown.expected(),
        shown.failure());
  }
}
