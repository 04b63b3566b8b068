package org.covey.ui.session;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.suite.GoalEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.SuiteFile;
import org.covey.suite.TestEntry;

/** A suite's coverage in words. */
public final class CoverageText {
  private CoverageText() {}

  /** For example {@code transition 14/15 (1 unreachable)}, for each criterion. */
  public static String coverage(List<GoalEntry> goals) {
    return goals.stream()
        .map(GoalEntry::criterion)
        .distinct()
        .sorted()
        .map(criterion -> of(goals, criterion))
        .collect(Collectors.joining("   "));
  }

  private static String of(List<GoalEntry> goals, Criterion criterion) {
    Map<Status, Long> counts =
        goals.stream()
            .filter(goal -> goal.criterion() == criterion)
            .collect(Collectors.groupingBy(GoalEntry::status, TreeMap::new, Collectors.counting()));
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    long covered = Objects.requireNonNullElse(counts.remove(Status.COVERED), 0L);
    String rest =
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "));
    return criterion + " " + covered + "/" + total + (rest.isEmpty() ? "" : " (" + rest + ")");
  }

  public static String size(SuiteFile suite) {
    long steps = suite.tests().stream().mapToLong(TestEntry::steps).sum();
    return ReportPhrases.count(suite.tests().size(), "test")
        + ", "
        + ReportPhrases.count(steps, "step");
  }

  /** What a reader should know of a test besides its steps, a line each. */
  public static List<String> notes(SuiteFile suite, TestEntry test) {
    List<String> notes = new ArrayList<>();
    if (!test.purpose().isEmpty()) {
      notes.add(test.purpose());
    }
    if (!test.generated()) {
      notes.add("Your own test: Generate and Reduce keep it.");
    }
    // A test that fails traces to nothing, but the user's links are still there.
    Set<String> requirements =
        Sets.union(new LinkedHashSet<>(test.requirements()), new LinkedHashSet<>(test.links()));
    if (!requirements.isEmpty()) {
      notes.add("Requirements: " + String.join(", ", requirements));
    }
    if (!test.fault().isEmpty()) {
      notes.add("Ends in a fault: " + test.fault());
    }
    suite.findings().stream()
        .filter(finding -> finding.isWarning() && finding.test().equals(test.name()))
        .forEach(
            finding ->
                notes.add(
                    (finding.block().isEmpty() ? "Line " + finding.line() : finding.block())
                        + ": "
                        + finding.message()));
    test.caveats().forEach(caveat -> notes.add("Caveat: " + caveat));
    if (test.needsPresetState()) {
      notes.add("Needs a preset state: " + ReportPhrases.values(test.initial()));
    }
    if (!test.pathCondition().isEmpty()) {
      notes.add("Path condition: " + test.pathCondition());
    }
    return notes;
  }
}
