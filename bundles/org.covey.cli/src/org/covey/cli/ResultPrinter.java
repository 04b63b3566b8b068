package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RunResults;

/** Prints a request's result. */
record ResultPrinter(Request request, PrintWriter out) {
  void print(Result result) {
    CoverageSummary coverage = result instanceof Result.Replayed run ? run.coverage() : null;
    VerdictPrinter verdict = new VerdictPrinter(result.verdict(), subjectOf(result), out);
    verdict.printLead();
    boolean listsFindings =
        coverage != null
            || result instanceof Result.SuiteWritten
            || result instanceof Result.Checked;
    if (!listsFindings) {
      verdict.printFindings();
    }
    printDetails(result);
    if (listsFindings) {
      verdict.printDisagreements();
    }
    if (!(result instanceof Result.Reported || result instanceof Result.Checked)) {
      verdict.printObjections();
    }
  }

  /** Through a binding, it is code that ran, though the request may name the model. */
  private Path subjectOf(Result result) {
    if (result instanceof Result.Replayed run && run.coverage() != null) {
      return run.coverage().subject();
    } else if (result instanceof Result.Traced traced) {
      return traced.subject();
    }
    return result instanceof Result.Reported report ? report.subject() : request.model().path();
  }

  private void printDetails(Result result) {
    Path model = request.model().path();
    SuitePrinter suites = new SuitePrinter(request, out);
    if (result instanceof Result.SuiteWritten written) {
      suites.print(written);
    } else if (result instanceof Result.TestsFailed failed) {
      failed.suites().forEach(suites::print);
    } else if (result instanceof Result.Replayed replayed) {
      suites.print(replayed);
    } else if (result instanceof Result.Cancelled cancelled) {
      cancelled.outcome().lines().forEach(out::println);
    } else if (result instanceof Result.Checked checked) {
      new CoveragePrinter(model, out).print(checked);
    } else if (result instanceof Result.Scored scored) {
      new ScorePrinter(model, out).print(scored.mutation(), scored.leastPercent());
    } else if (result instanceof Result.Unscored unscored) {
      unscored.failures().stream().map(Wording::withFlags).forEach(out::println);
      out.println("Only tests that pass can be scored; 'covey run --update' accepts the changes.");
    } else if (result instanceof Result.Compared compared) {
      new ScorePrinter(model, out).print(compared.report());
      if (compared.folder() != null) {
        String runs = ReportPhrases.count(compared.report().runs().size(), "run");
        out.println("Wrote " + runs + " to " + compared.folder());
      }
    } else if (result instanceof Result.Diffed diff) {
      new DiffPrinter(out).print(diff);
    } else if (result instanceof Result.Reported reported) {
      printReport(reported);
    } else if (result instanceof Result.Traced traced) {
      new TracePrinter(traced.subject(), out).print(traced);
    } else if (result instanceof Result.Reviewed reviewed) {
      new TracePrinter(model, out).print(reviewed);
    } else if (result instanceof Result.Justified change) {
      out.printf(
          "%s %s in %s%n",
          change.removed() ? "Removed" : "Justified", change.goal(), change.file());
    } else if (result instanceof Result.Justifiable goals) {
      goals
          .justifications()
          .forEach(each -> out.printf("justified   %s%n    %s%n", each.goal(), each.reason()));
      goals
          .open()
          .forEach(
              goal -> out.printf("%-11s %s%n    %s%n", goal.status(), goal.id(), goal.label()));
      out.println(ReportPhrases.count(goals.justifications().size(), "justification") + ".");
    } else if (result instanceof Result.Bound bound) {
      printBinding(bound);
    } else if (result instanceof Result.Exported exported) {
      printExport(exported);
    } else if (result instanceof Result.UpdateProposed proposed) {
      proposed.changes().forEach(change -> out.println(change.at() + ": " + change.summary()));
    } else if (!(result instanceof Result.Simulated || result instanceof Result.SuiteUpdated)) {
      throw new IllegalArgumentException("no words for " + result.getClass());
    }
  }

  private void printReport(Result.Reported report) {
    RunResults.failures(report.tests())
        .forEach(test -> out.println(Wording.failure(test, "failed")));
    report
        .tallies()
        .forEach(
            (criterion, tally) ->
                out.printf(
                    "%-10s %s%n",
                    criterion,
                    criterion == Criterion.REQUIREMENT
                        ? CoveragePrinter.worded(criterion, tally)
                        : tally));
    out.println(report.verdict().outcome());
    out.println("Wrote " + report.page());
  }

  private void printBinding(Result.Bound bound) {
    if (bound.drafted()) {
      out.println("Wrote " + bound.binding() + ". Check each name that it matched.");
    }
    if (bound.settings() != null) {
      out.println("Wrote " + bound.settings() + ", with the options for C.");
    }
    out.println(
        bound.passed()
            ? bound.binding() + " is complete."
            : ReportPhrases.count(bound.errors(), "thing") + " to mend; then bind again to check.");
  }

  private void printExport(Result.Exported exported) {
    List<RunResults.Test> tests = exported.tests();
    String counts =
        tests == null
            ? ""
            : ": %s, %s failed"
                .formatted(
                    ReportPhrases.count(tests.size(), "test"), RunResults.failures(tests).size());
    exported.files().forEach(file -> out.println("Wrote " + file + counts));
    if (!exported.buildCommand().isEmpty()) {
      out.println("Build it with: " + exported.buildCommand());
    }
  }
}
