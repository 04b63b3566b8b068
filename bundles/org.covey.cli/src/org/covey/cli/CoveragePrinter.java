package org.covey.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.InvariantVerdict;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;

/** Prints coverage, and the verdicts on invariants. */
record CoveragePrinter(Path model, PrintWriter out) {
  void print(CoverageSummary coverage) {
    for (GoalEntry goal : coverage.open()) {
      out.printf(
          "%s: %s %s: %s%n    %s%n",
          goal.at(model),
          worded(goal.criterion(), goal.status()),
          goal.criterion(),
          // The place has named the block.
          goal.label().replaceFirst("^" + Pattern.quote(goal.block() + ": "), ""),
          goal.reason());
    }
    long open =
        coverage.tallies().values().stream().mapToLong(each -> each.total() - each.covered()).sum();
    if (open > coverage.open().size()) {
      out.println("... and " + (open - coverage.open().size()) + " more");
    }
    printUnrefuted(coverage.invariants());
    new VerdictPrinter(SuiteVerdict.ofFindings(coverage.findings()), model, out).printFindings();
    BigDecimal least = coverage.leastPercent();
    for (Map.Entry<Criterion, Tally> each : coverage.tallies().entrySet()) {
      String below = each.getValue().reaches(least) ? "" : "; below " + least + "%";
      out.printf("%-10s %s%s%n", each.getKey(), worded(each.getKey(), each.getValue()), below);
    }
    coverage
        .instances()
        .forEach((title, tally) -> out.printf("%-10s %s: %s%n", "instance", title, tally));
    coverage.withoutGoals().stream()
        .filter(criterion -> criterion != Criterion.PATH)
        .forEach(criterion -> out.printf("%-10s has no goals in this model%n", criterion));
    printCounts(coverage.invariants());
    if (coverage.tallies().isEmpty() && coverage.withoutGoals().isEmpty()) {
      out.println("This model has no goals: no chart, table, decision or block that chooses.");
    }
  }

  void print(Result.Checked checked) {
    RequirementPrinter requirements = new RequirementPrinter(model, out);
    requirements.print(checked.requirements());
    printUnrefuted(checked.invariants());
    for (FindingEntry finding : checked.findings()) {
      // A table's finding tells its trace in its message.
      boolean isInvariant = finding.kind().equals(InvariantEntry.KIND);
      if (!List.of(ErrorEntry.KIND, RequirementEntry.KIND).contains(finding.kind())) {
        out.println(
            isInvariant
                ? Wording.findingWithTrace(finding, model)
                : Wording.finding(finding, model));
      }
    }
    List<ErrorEntry> errors = checked.errors();
    if (errors != null) {
      new ErrorPrinter(model, out).print(errors);
    }
    printCounts(checked.invariants());
    requirements.printCounts(checked.requirements());
    int count = checked.findings().size();
    out.println(count == 0 ? "No findings." : ReportPhrases.count(count, "finding") + ".");
    if (errors == null) {
      out.println(Result.Checked.CAVEAT + " To decide them, add --errors.");
    }
  }

  /** Those that are refuted are printed as findings. */
  private void printUnrefuted(List<InvariantEntry> entries) {
    for (InvariantEntry entry : entries) {
      if (entry.status() != InvariantVerdict.Result.REFUTED) {
        out.printf(
            "%s: %s invariant: %s%n    %s%n",
            entry.at(model), entry.status(), entry.name(), entry.reason());
      }
    }
  }

  /** A line like those of the criteria, if there are any. */
  private void printCounts(List<InvariantEntry> entries) {
    List<InvariantVerdict.Result> results = entries.stream().map(InvariantEntry::status).toList();
    if (!results.isEmpty()) {
      out.printf("%-10s %s%n", "invariant", counted(results));
    }
  }

  static String counted(List<InvariantVerdict.Result> results) {
    return counted(results, InvariantVerdict.Result.values());
  }

  /** The first of the kinds is that of the proved. */
  static <T extends Enum<T>> String counted(List<T> results, T[] kinds) {
    StringBuilder line = new StringBuilder();
    for (T result : kinds) {
      int count = Collections.frequency(results, result);
      if (result.ordinal() == 0) {
        line.append(count + "/" + results.size() + " proved");
      } else if (count > 0) {
        line.append(", " + count + " " + result);
      }
    }
    return line.toString();
  }

  /** Mutants have words of their own, and a violated requirement must not seem covered. */
  static String worded(Criterion criterion, Object text) {
    if (criterion == Criterion.REQUIREMENT) {
      return text.toString().replace("covered", "exercised");
    }
    return criterion != Criterion.MUTANT
        ? text.toString()
        : text.toString()
            .replace("covered", "killed")
            .replace("unreachable", "equivalent")
            .replace("undecided", "survived");
  }
}
