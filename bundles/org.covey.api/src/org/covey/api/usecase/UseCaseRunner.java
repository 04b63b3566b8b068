package org.covey.api.usecase;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.task.CancellationToken;

/**
 * Runs use cases for someone who follows them, and can stop them.
 *
 * @param listener called on the use case's own thread
 * @param elapsed how long ago the user asked, which counts against a budget
 */
public record UseCaseRunner(
    Consumer<Event> listener, CancellationToken cancellation, Supplier<Duration> elapsed) {
  /** Runs a request on this thread, which needs the stack of a {@link DeepTask}. */
  public Result run(Request request) {
    ModelContext context = new ModelContext(request, this);
    if (request instanceof Request.Generate generate) {
      return new SuiteGeneration(context).generate(generate);
    } else if (request instanceof Request.Reduce reduce) {
      return new SuiteGeneration(context).reduce(reduce);
    } else if (request instanceof Request.Run run) {
      return new SuiteReplay(context, run, null).run();
    } else if (request instanceof Request.RecordedRun recorded) {
      return new SuiteReplay(context, recorded.run(), recorded.recordings()).run();
    } else if (request instanceof Request.Update update) {
      return ConfirmedUpdate.run(context, update);
    } else if (request instanceof Request.Mutate mutate) {
      return MutationScoring.run(context, mutate);
    } else if (request instanceof Request.Report report) {
      return Reporting.run(context, report);
    } else if (request instanceof Request.Check check) {
      return ModelCheck.run(context, check);
    } else if (request instanceof Request.Simulate simulate) {
      return new BatchSimulation(context, simulate).run();
    } else if (request instanceof Request.Justify justify) {
      return new GoalJustification(context, justify.suite())
          .change(justify.goal(), justify.reason());
    } else if (request instanceof Request.ListJustifications list) {
      return new GoalJustification(context, list.suite()).list();
    } else if (request instanceof Request.Trace trace) {
      return Tracing.trace(context, trace);
    } else if (request instanceof Request.Review review) {
      return Tracing.review(context, review);
    } else if (request instanceof Request.Bind bind) {
      return CodeUnderTest.draft(context, bind);
    } else if (request instanceof Request.SetUp setUp) {
      return SettingUp.run(setUp);
    } else if (request instanceof Request.Import conversion) {
      return Exporting.toText(context, conversion);
    } else if (request instanceof Request.Export export) {
      return new Exporting(context, export).run();
    } else if (request instanceof Request.Diff diff) {
      return new ModelComparison(context, diff).run();
    } else if (request instanceof Request.Monitor monitor) {
      return LogMonitoring.run(context, monitor);
    } else if (request instanceof Request.AddLogs logs) {
      return new LogAdding(context, logs).run();
    } else if (request instanceof Request.Compare compare) {
      return new EngineComparison(context, compare).run();
    }
    throw new IllegalArgumentException("no use case for " + request.getClass());
  }
}
