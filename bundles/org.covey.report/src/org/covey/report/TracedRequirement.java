package org.covey.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Specification;
import org.covey.core.suite.InvariantVerdict;
import org.covey.suite.InvariantEntry;
import org.covey.suite.Tally;

/**
 * A requirement's tag, traced to what bears it and to the tests that cover those goals.
 *
 * @param assumptions their names
 */
public record TracedRequirement(
    String tag,
    List<GoalResult> goals,
    List<ReplayedTest> tests,
    List<String> assumptions,
    List<InvariantEntry> invariants) {

  /** How far the evidence for a requirement goes. */
  public enum Standing {
    /** One of its tests fails, or one of its invariants is refuted. */
    FAILED,
    /** One of its goals or invariants is undecided. */
    INCOMPLETE,
    /** No test covers a goal of it, and it has no invariant. */
    UNTESTED,
    /** Only assumptions bear its tag. */
    ASSUMED,
    COVERED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Sorted by tag. */
  static List<TracedRequirement> trace(
      Specification specification,
      List<GoalResult> allGoals,
      List<ReplayedTest> allTests,
      List<InvariantEntry> invariants) {
    Map<String, List<GoalResult>> tagged = new TreeMap<>();
    specification.requirements().forEach(tag -> tagged.put(tag, new ArrayList<>()));
    for (GoalResult goal : allGoals) {
      for (String tag : goal.entry().requirements()) {
        tagged.computeIfAbsent(tag, absent -> new ArrayList<>()).add(goal);
      }
    }
    List<TracedRequirement> traced = new ArrayList<>();
    tagged.forEach(
        (tag, goals) -> {
          BitSet tests = new BitSet();
          goals.forEach(goal -> tests.or(goal.tests()));
          traced.add(
              new TracedRequirement(
                  tag,
                  goals,
                  tests.stream().mapToObj(allTests::get).toList(),
                  specification.assumptions().stream()
                      .filter(claim -> claim.requirements().contains(tag))
                      .map(Claim::name)
                      .toList(),
                  invariants.stream().filter(each -> each.requirements().contains(tag)).toList()));
        });
    return traced;
  }

  public Tally tally() {
    return GoalResult.tally(goals);
  }

  public Standing standing() {
    if (!tests.stream().allMatch(ReplayedTest::passed) || has(InvariantVerdict.Result.REFUTED)) {
      return Standing.FAILED;
    } else if (tests.isEmpty() && invariants.isEmpty()) {
      return goals.isEmpty() && !assumptions.isEmpty() ? Standing.ASSUMED : Standing.UNTESTED;
    }
    return tally().undecided() > 0 || has(InvariantVerdict.Result.UNDECIDED)
        ? Standing.INCOMPLETE
        : Standing.COVERED;
  }

  private boolean has(InvariantVerdict.Result result) {
    return invariants.stream().anyMatch(invariant -> invariant.status() == result);
  }
}
