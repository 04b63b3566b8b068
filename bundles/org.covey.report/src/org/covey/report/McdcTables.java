package org.covey.report;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.criteria.IndependencePairs;
import org.covey.core.criteria.McdcIndependence;
import org.covey.core.machine.Criterion;
import org.covey.suite.GoalEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** For each decision with several conditions, the tests that show each condition to matter. */
public final class McdcTables {
  private final Map<String, GoalResult> goals = new HashMap<>();
  private final Map<Integer, Map<String, IndependencePairs.Evaluation>> seen = new HashMap<>();
  private final IndependencePairs pairs;

  /** A decision, a table's column or a logical block. The first goal tells its place. */
  public record DecisionTable(String label, GoalEntry first, List<ConditionRow> rows) {
    public Tally tally() {
      return GoalResult.tally(
          rows.stream()
              .flatMap(row -> Stream.of(row.whenTrue, row.whenFalse))
              .filter(Objects::nonNull)
              .map(Half::goal)
              .distinct()
              .toList());
    }
  }

  /** A half is null if a constant rules it out. */
  public record ConditionRow(String condition, @Nullable Half whenTrue, @Nullable Half whenFalse) {}

  /**
   * One half of a pair.
   *
   * @param witness the first test that covers it, or null
   * @param evaluation what the conditions were there; null for a column or a block
   */
  public record Half(
      GoalResult goal,
      GoalResult.@Nullable Hit witness,
      IndependencePairs.@Nullable Evaluation evaluation) {}

  private McdcTables(Evidence evidence, List<GoalResult> measured) {
    measured.forEach(goal -> goals.put(goal.entry().id(), goal));
    SuiteFile.Settings settings = evidence.settings();
    pairs =
        new IndependencePairs(
            evidence.model().machine(),
            settings.uniqueCause() ? McdcIndependence.UNIQUE_CAUSE : McdcIndependence.MASKING,
            settings.ways());
    IdentityHashMap<ReplayedTest, Long> needed = new IdentityHashMap<>();
    measured.forEach(
        goal ->
            goal.hits()
                .findFirst()
                .ifPresent(hit -> needed.merge(hit.test(), hit.step(), Math::max)));
    needed.forEach(
        (test, steps) ->
            seen.put(
                test.index(), pairs.witnessesIn(test.result().test().stimulus().cutTo(steps))));
  }

  /** In reading order; none unless MC/DC was measured. */
  public static List<DecisionTable> of(Evidence evidence) {
    List<GoalResult> measured = evidence.goalsByCriterion().getOrDefault(Criterion.MCDC, List.of());
    if (measured.isEmpty()) {
      return List.of();
    }
    McdcTables tables = new McdcTables(evidence, measured);
    return tables.pairs.decisions().stream()
        .flatMap(each -> tables.tableOf(each).stream())
        .toList();
  }

  private Optional<DecisionTable> tableOf(IndependencePairs.Paired decision) {
    List<ConditionRow> rows =
        decision.pairs().stream()
            .map(
                pair ->
                    new ConditionRow(
                        pair.condition(), half(pair.whenTrue()), half(pair.whenFalse())))
            .toList();
    return rows.stream()
        .flatMap(row -> Stream.of(row.whenTrue, row.whenFalse))
        .filter(Objects::nonNull)
        .findFirst()
        .map(half -> new DecisionTable(decision.label(), half.goal.entry(), rows));
  }

  private @Nullable Half half(String id) {
    GoalResult goal = goals.get(id);
    if (goal == null) {
      return null;
    }
    Optional<GoalResult.Hit> hit = goal.hits().findFirst();
    return new Half(
        goal,
        hit.orElse(null),
        hit.map(each -> seen.get(each.test().index())).map(found -> found.get(id)).orElse(null));
  }
}
