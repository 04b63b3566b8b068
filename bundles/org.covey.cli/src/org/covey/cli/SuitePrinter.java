package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.suite.GoalEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RunResults;
import org.covey.suite.TestEntry;

/** Prints what was written to a suite, and how its tests went. */
record SuitePrinter(Request request, PrintWriter out) {
  private static final int TESTS_LISTED = 30;

  void print(Result.SuiteWritten suite) {
    for (Path folder : suite.outdated()) {
      out.println(
          folder
              + " was made from another version of the model or with other options, so its proofs are not kept.");
    }
    if (suite.backup() != null) {
      out.println(suite.backupReason() + " " + suite.backup());
    }
    List<TestEntry> added = suite.tests().subList(suite.kept(), suite.tests().size());
    printTests(added);
    printFailing(suite);
    printCoverage(suite.coverage());
    new TracePrinter(suite.coverage().subject(), out).printSummary(suite.coverage().requirements());
    if (!suite.reduction().isEmpty()) {
      out.println(suite.reduction());
    }
    Wording.withFlags(suite.confirmation().sentence()).lines().forEach(out::println);
    String done;
    if (!(request instanceof Request.Generate generate)) {
      String yours = suite.kept() == 0 ? "" : ", " + suite.kept() + " of them yours";
      done =
          "reduced %s to %s%s, and wrote them to "
              .formatted(ReportPhrases.count(suite.replayed(), "test"), size(suite.tests()), yours);
    } else if (generate.extend() == null && suite.kept() > 0) {
      done =
          "kept %s of yours and wrote %s to "
              .formatted(
                  ReportPhrases.count(suite.kept(), "test"),
                  added.isEmpty() ? "no other" : size(added));
    } else if (generate.extend() == null) {
      done = "wrote %s to ".formatted(size(added));
    } else {
      done =
          "kept %s and added %s in "
              .formatted(
                  ReportPhrases.count(suite.kept(), "test"),
                  added.isEmpty() ? "none" : size(added));
    }
    out.println(
        (suite.cancelled() ? "Cancelled; " + done : Wording.sentence(done)) + suite.folder());
  }

  private void printFailing(Result.SuiteWritten suite) {
    suite.failing().forEach(test -> out.println(Wording.failure(test, "failed")));
    if (!suite.failing().isEmpty()) {
      out.printf(
          "A test of yours that fails stays in the suite, and counts for no goal.%nMend it or, if the model is right:%n    covey run %s %s --update%n",
          Wording.argument(request.model().path()), Wording.argument(suite.folder()));
    }
  }

  private void printCoverage(CoverageSummary coverage) {
    new CoveragePrinter(coverage.subject(), out).print(coverage);
  }

  private void printTests(List<TestEntry> tests) {
    List<TestEntry> listed = tests.subList(0, Math.min(tests.size(), TESTS_LISTED));
    int nameWidth = listed.stream().mapToInt(test -> test.name().length()).max().orElse(1);
    int stepsWidth = listed.stream().mapToInt(test -> steps(test).length()).max().orElse(1);
    String format = "%-" + nameWidth + "s  %-" + stepsWidth + "s  %s%n";
    listed.forEach(test -> out.printf(format, test.name(), steps(test), test.purpose()));
    if (tests.size() > TESTS_LISTED) {
      out.println("... and " + ReportPhrases.count(tests.size() - TESTS_LISTED, "more test"));
    }
    for (TestEntry test : tests) {
      test.caveats().forEach(caveat -> out.println("Test " + test.name() + " " + caveat + "."));
    }
  }

  private static String steps(TestEntry test) {
    return ReportPhrases.count(test.steps(), "step");
  }

  /** For example {@code 3 tests (120 steps)}. */
  private static String size(List<TestEntry> tests) {
    long preset = tests.stream().filter(TestEntry::needsPresetState).count();
    return "%s (%s%s)"
        .formatted(
            ReportPhrases.count(tests.size(), "test"),
            ReportPhrases.count(tests.stream().mapToLong(TestEntry::steps).sum(), "step"),
            preset == 0 ? "" : "; " + preset + " from a preset state");
  }

  void print(Result.FailingSuite suite) {
    suite.tests().forEach(test -> out.println(Wording.failure(test, "failed")));
    out.printf(
        "%s of %s failed, so nothing was written. If the model is right:%n",
        ReportPhrases.count(suite.tests().size(), "test"), suite.folder());
    if (suite.tests().size() > suite.unlisted().size()) {
      out.printf(
          "    covey run %s %s --update%n",
          Wording.argument(request.model().path()), Wording.argument(suite.folder()));
    }
    suite
        .unlisted()
        .forEach(file -> out.println("    mend " + file + ", or move it out of the folder"));
  }

  void print(Result.Replayed replayed) {
    CoverageSummary coverage = replayed.coverage();
    if (coverage != null) {
      printCoverage(coverage);
      if (replayed.ofCode()) {
        printLinesNotRun(replayed.run().goals(), coverage.subject());
      }
    }
    new TracePrinter(request.model().path(), out).printSummary(replayed.run().requirements());
    long failed = RunResults.failures(replayed.run().tests()).size();
    String others =
        failed == 0 ? "" : ", " + failed + (replayed.updated() ? " updated" : " failed");
    out.println(
        ReportPhrases.count(replayed.run().tests().size() - failed, "test") + " passed" + others);
  }

  /** For each C file, all the lines with a statement that no test ran. */
  private void printLinesNotRun(List<GoalEntry> goals, Path code) {
    Map<String, SortedSet<Integer>> files = new TreeMap<>();
    for (GoalEntry goal : goals) {
      if (goal.criterion() == Criterion.STATEMENT && goal.status() == Status.UNDECIDED) {
        files.computeIfAbsent(goal.at(code).file(), file -> new TreeSet<>()).add(goal.line());
      }
    }
    files.forEach((file, lines) -> out.println("Lines of " + file + " not run: " + ranges(lines)));
  }

  private static String ranges(SortedSet<Integer> lines) {
    StringJoiner text = new StringJoiner(", ");
    for (int first : lines) {
      if (!lines.contains(first - 1)) {
        int last = first;
        while (lines.contains(last + 1)) {
          last++;
        }
        text.add(first == last ? Integer.toString(first) : first + "-" + last);
      }
    }
    return text.toString();
  }
}
