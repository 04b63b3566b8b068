package org.covey.api.usecase;

import java.math.BigDecimal;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.report.Evidence;
import org.covey.suite.LinkReview;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TraceEntry;

/** Tells how requirements, elements and tests are linked, and notes that links were reviewed. */
final class Tracing {
  private Tracing() {}

  static Result trace(ModelContext context, Request.Trace request) {
    Evidence evidence =
        Reporting.replay(
            context, context.folders(request.suites()), request.code(), GoalChoice.NONE);
    return new Result.Traced(
        evidence.model().source().path(),
        TraceEntry.of(evidence.traceability()),
        evidence.unlinked(),
        evidence.verdict(BigDecimal.ZERO));
  }

  static Result review(ModelContext context, Request.Review request) {
    SuiteFolder folder = context.folder(request.suite());
    SuiteFile recorded = folder.read();
    if (recorded.model().isCounterpartOf(context.source())) {
      throw FileErrors.of(
          folder.suiteFile(),
          "its links are those of its own model; give " + folder.modelPath(recorded));
    }
    LoadedModel model = context.load(recorded.model().options());
    return new Result.Reviewed(folder.path(), LinkReview.mark(folder, model, request.names()));
  }
}
