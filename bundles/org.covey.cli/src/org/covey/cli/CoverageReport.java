package org.covey.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.exchange.suite.GoalEntry;
import org.covey.exchange.suite.SuiteFile;
import picocli.CommandLine.Option;

/** Prints a suite's coverage, and holds it to the least that the user accepts. */
final class CoverageReport {
  private static final int GOALS_LISTED = 20;

  @Option(
      names = "--fail-under",
      paramLabel = "PERCENT",
      converter = Converters.ToPercent.class,
      description =
          "Exits with 1 if a criterion has less of its goals covered. Unreachable and justified goals do not count.")
  private BigDecimal least = BigDecimal.ZERO;

  /** Whether every criterion is covered well enough. */
  boolean print(SuiteFile suite, Path model, PrintWriter out) {
    printOpenGoals(suite, model, out);
    suite.findings().forEach(finding -> out.println(Wording.findingWithTrace(finding, model)));
    boolean enough = true;
    for (Criterion criterion : suite.criteria()) {
      List<Status> statuses =
          suite.goals().stream()
              .filter(goal -> goal.criterion() == criterion)
              .map(GoalEntry::status)
              .toList();
      boolean reached = reaches(statuses);
      out.printf(
          "%-10s %s%s%n", criterion, counts(statuses), reached ? "" : "; below " + least + "%");
      enough &= reached;
    }
    suite.settings().criteria().stream()
        .filter(criterion -> criterion != Criterion.PATH && !suite.criteria().contains(criterion))
        .forEach(criterion -> out.printf("%-10s has no goals in this model%n", criterion));
    if (suite.goals().isEmpty() && suite.settings().criteria().isEmpty()) {
      out.println("This model has no goals: no chart, table or decision.");
    }
    return enough;
  }

  private static void printOpenGoals(SuiteFile suite, Path model, PrintWriter out) {
    List<GoalEntry> open =
        suite.goals().stream()
            .filter(goal -> goal.status() != Status.COVERED)
            .sorted(Comparator.comparing(goal -> goal.status() != Status.UNDECIDED))
            .toList();
    for (GoalEntry goal : open.subList(0, Math.min(open.size(), GOALS_LISTED))) {
      out.printf(
          "%s: %s %s: %s%n    %s%n",
          goal.at(model), goal.status(), goal.criterion(), goal.label(), goal.reason());
    }
    if (open.size() > GOALS_LISTED) {
      out.println("... and " + (open.size() - GOALS_LISTED) + " more");
    }
  }

  private static String counts(List<Status> statuses) {
    StringBuilder text =
        new StringBuilder(
            Collections.frequency(statuses, Status.COVERED) + "/" + statuses.size() + " covered");
    for (Status status : EnumSet.complementOf(EnumSet.of(Status.COVERED))) {
      if (statuses.contains(status)) {
        text.append(", ")
            .append(Collections.frequency(statuses, status))
            .append(' ')
            .append(status);
      }
    }
    return text.toString();
  }

  private boolean reaches(List<Status> statuses) {
    long covered = Collections.frequency(statuses, Status.COVERED);
    long coverable = covered + Collections.frequency(statuses, Status.UNDECIDED);
    return BigDecimal.valueOf(100 * covered)
            .compareTo(least.multiply(BigDecimal.valueOf(coverable)))
        >= 0;
  }
}
