package org.covey.api.request;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.InstanceCoverage;
import org.covey.suite.InvariantEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.Tally;
import org.covey.suite.TraceEntry;
import org.covey.suite.Traceability;

/**
 * A suite's coverage, in a size that does not grow with the model's goals.
 *
 * @param subject the model or the code whose goals these are
 * @param open the first goals that no test covers, the undecided before the others
 * @param withoutGoals the criteria that were asked for, and that give this model no goal
 * @param leastPercent the coverage that each criterion needs
 */
public record CoverageSummary(
    Path subject,
    Map<Criterion, Tally> tallies,
    List<GoalEntry> open,
    List<Criterion> withoutGoals,
    List<InvariantEntry> invariants,
    List<TraceEntry> requirements,
    List<FindingEntry> findings,
    BigDecimal leastPercent,
    Map<String, Tally> instances) {
  private static final int GOALS_LISTED = 20;

  public static CoverageSummary of(SuiteFile suite, Path subject, BigDecimal leastPercent) {
    Map<Criterion, Tally> tallies = Tally.byCriterion(suite.goals());
    Map<String, Tally> instances = new LinkedHashMap<>();
    InstanceCoverage.of(suite).forEach(each -> instances.put(each.title(), each.tally()));
    return new CoverageSummary(
        subject,
        tallies,
        suite.goals().stream()
            .filter(goal -> goal.status() != Status.COVERED)
            .sorted(Comparator.comparing(goal -> goal.status() != Status.UNDECIDED))
            .limit(GOALS_LISTED)
            .toList(),
        suite.settings().criteria().stream().filter(each -> !tallies.containsKey(each)).toList(),
        suite.invariants(),
        TraceEntry.of(Traceability.of(suite)),
        suite.findings(),
        leastPercent,
        instances);
  }

  public CoverageSummary withFindings(List<FindingEntry> others) {
    return new CoverageSummary(
        subject,
        tallies,
        open,
        withoutGoals,
        invariants,
        requirements,
        others,
        leastPercent,
        instances);
  }
}
