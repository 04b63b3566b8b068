package org.covey.api.usecase;

import java.util.List;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.Setting;
import org.covey.frontend.RequirementFiles;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.log.LogJudge;
import org.covey.language.load.SideFile;

/** Judges recorded signals by requirements, with no model. */
final class LogMonitoring {
  private LogMonitoring() {}

  static Result.Monitored run(ModelContext context, Request.Monitor request) {
    RequirementFiles files = RequirementFiles.read(request.requirements());
    context.warn(files.warnings());
    SideFile stated =
        files
            .joined()
            .orElseThrow(() -> new InvalidRequestException("give " + Setting.REQUIREMENTS));
    LogJudge judge =
        new LogJudge(
            stated,
            request.timing(),
            problem -> context.warn(List.of(problem)),
            context.cancellation());
    if (!stated.hasFormulas()) {
      throw FileErrors.of(
          request.requirements().get(0),
          "no requirement here has a sentence or a formula, so a log cannot be judged by it");
    }
    return new Result.Monitored(request.logs().stream().map(judge::judge).toList());
  }
}
