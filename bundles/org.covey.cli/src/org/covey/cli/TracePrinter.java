package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.api.request.Result;
import org.covey.core.suite.RequirementVerdict;
import org.covey.suite.ElementEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.Standing;
import org.covey.suite.TraceEntry;

/** Prints how requirements stand, and what traceability finds missing. */
record TracePrinter(Path model, PrintWriter out) {
  void print(Result.Traced traced) {
    List<TraceEntry> all = traced.requirements();
    if (all.isEmpty()) {
      out.println("This model has no requirements, and no tags.");
      return;
    }
    int width = all.stream().mapToInt(each -> each.name().length()).max().orElse(1);
    for (TraceEntry each : all) {
      String tests = each.tests().isEmpty() ? "no test" : String.join(", ", each.tests());
      out.printf(
          "%-" + width + "s  %-10s  %-9s  %s%n",
          each.name(),
          each.standing(),
          each.status(),
          tests);
      if (!each.remarks().isEmpty()) {
        out.println("    " + String.join("; ", each.remarks()));
      }
    }
    for (ElementEntry each : traced.unlinked()) {
      out.printf("%s: no requirement: %s %s%n", each.at(model), each.criterion(), each.label());
    }
    printSummary(all);
    if (!traced.unlinked().isEmpty()) {
      out.println(
          ReportPhrases.count(traced.unlinked().size(), "element") + " with no requirement");
    }
  }

  /** A line of counts and one for each kind of gap, if there are any requirements. */
  void printSummary(List<TraceEntry> all) {
    if (all.isEmpty()) {
      return;
    }
    String counts =
        Stream.of(Standing.values())
            .flatMap(standing -> counted(all, each -> each.standing() == standing, standing))
            .collect(Collectors.joining(", "));
    String verdicts =
        Stream.of(RequirementVerdict.Result.values())
            .flatMap(status -> counted(all, each -> each.status() == status, status))
            .collect(Collectors.joining(", "));
    boolean anyFormal = all.stream().anyMatch(each -> !each.formula().isEmpty());
    out.println("Requirements: " + counts + (anyFormal ? " (on the model: " + verdicts + ")" : ""));
    printNames("Failed", all, each -> each.standing() == Standing.FAILED, "");
    printNames(
        "With no test",
        all,
        each -> each.tests().isEmpty() && each.standing() != Standing.ASSUMED,
        "");
    printNames(
        "Changed since their links were reviewed",
        all,
        TraceEntry::needsReview,
        "; check them, then 'covey review'");
  }

  private static Stream<String> counted(
      List<TraceEntry> all, Predicate<TraceEntry> which, Object word) {
    long count = all.stream().filter(which).count();
    return count == 0 ? Stream.empty() : Stream.of(ReportPhrases.number(count) + " " + word);
  }

  private void printNames(
      String heading, List<TraceEntry> all, Predicate<TraceEntry> which, String advice) {
    List<String> names = all.stream().filter(which).map(TraceEntry::name).toList();
    if (!names.isEmpty()) {
      out.println("    " + heading + ": " + ReportPhrases.firstOf(names) + advice);
    }
  }

  void print(Result.Reviewed reviewed) {
    out.println(
        reviewed.cleared().isEmpty()
            ? "No such links are marked for review in " + reviewed.folder()
            : "Cleared the mark of "
                + String.join(", ", reviewed.cleared())
                + " in "
                + reviewed.folder());
  }
}
