package org.covey.api.usecase;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.Setting;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.file.OwnFiles;
import org.covey.report.Evidence;
import org.covey.report.ReplayTarget;
import org.covey.report.ReplayedSuite;
import org.covey.report.html.HtmlReport;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;

/** Writes the page for reviewers. */
final class Reporting {
  private Reporting() {}

  static Result run(ModelContext context, Request.Report request) {
    List<SuiteFolder> folders = context.folders(request.suites());
    SuiteFolder home = folders.get(0);
    Path page = Objects.requireNonNullElse(request.page(), home.path().resolve("report.html"));
    ModelContext.requireDistinct(page, context.path());
    ModelContext.requireOwn(page, OwnFiles::isMarked, request.force());
    Evidence evidence = replay(context, folders, request.code(), request.goals());
    if (request.errors()) {
      evidence.addErrors(
          RunTimeErrors.decide(
              context,
              evidence.model(),
              SearchOptions.DEFAULT.withBudget(Request.Check.USUAL_BUDGET)));
    }
    HtmlReport.write(page, evidence, request.leastPercent());
    context.warn(evidence.lapsedJustifications());

    return new Result.Reported(
        page,
        evidence.model().source().path(),
        evidence.tests().stream()
            .map(test -> RunResults.Test.of(test.name(), test.result().verdict()))
            .toList(),
        evidence.tallies(),
        evidence.verdict(request.leastPercent()));
  }

  /** Warns of each suite that is stale. */
  static Evidence replay(
      ModelContext context, List<SuiteFolder> folders, BindingChoice code, GoalChoice goals) {
    Map<SuiteFolder, SuiteFile> suites = new LinkedHashMap<>();
    folders.forEach(folder -> suites.put(folder, folder.read()));
    ReplayTarget subject =
        subject(
            new CodeUnderTest(context, code, folders.get(0), suites.values().iterator().next()));
    suites.replaceAll(new ProofRenewal(context, subject.model())::of);
    Evidence evidence =
        Evidence.of(subject, suites, settings -> goals.over(settings, subject.model()));
    for (ReplayedSuite suite : evidence.suites()) {
      if (suite.isStale() && !suite.foreign()) {
        context.warn(
            suite.folder().suiteFile(),
            "this suite is stale: " + String.join("; ", suite.changes()));
      }
    }
    return evidence;
  }

  private static ReplayTarget subject(CodeUnderTest code) {
    Optional<Path> binding = code.binding(false);
    if (binding.isPresent()) {
      return new ReplayTarget.Bound(code.bind(binding.get()), binding.get());
    } else if (!code.choice().equals(BindingChoice.NONE)) {
      throw new InvalidRequestException(
          "%s applies only to C code with a binding".formatted(Setting.TOLERANCE));
    }
    return new ReplayTarget.Plain(code.loadUnbound());
  }
}
