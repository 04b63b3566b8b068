package org.covey.core.criteria;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Stmt;
import org.covey.core.source.Location;

/** Makes the goals that are wanted. Copies of one decision ask for the same ids and share goals. */
class GoalFactory {
  private final Set<Criterion> wanted;
  private final McdcIndependence independence;
  private final Map<String, Integer> chosen;
  private final Map<String, Set<String>> pairsWithChoice = new LinkedHashMap<>();
  private final Map<String, Goal> made = new LinkedHashMap<>();

  /** The ways are those of {@link CausePairs}. */
  GoalFactory(Set<Criterion> wanted, McdcIndependence independence, Map<String, Integer> ways) {
    chosen = ways;
    this.wanted = wanted;
    this.independence = independence;
  }

  boolean wants(Criterion criterion) {
    return wanted.contains(criterion);
  }

  boolean needsUniqueCause() {
    return independence == McdcIndependence.UNIQUE_CAUSE && wants(Criterion.MCDC);
  }

  int wayOf(String pair) {
    return needsUniqueCause()
        ? Math.max(0, Math.min(chosen.getOrDefault(pair, 0), CausePairs.MOST_WAYS - 1))
        : 0;
  }

  /**
   * The goal that a condition has this value and decides, where the others have let it.
   *
   * @param keys of the pairs that it is a half of, which take the same way; the first names it
   */
  Stmt half(List<String> keys, ConditionWays ways, boolean value, String label, Location at) {
    String key = keys.get(0) + ":" + value;
    Stmt probe = probe(Criterion.MCDC, key, label, at);
    if (!needsUniqueCause()) {
      return probe;
    }
    int way = wayOf(keys.get(0));
    List<Expr> tests = ways.first(Math.max(2, way + 1));
    if (tests.size() > 1) {
      keys.forEach(
          pair ->
              pairsWithChoice
                  .computeIfAbsent(pair, any -> new HashSet<>())
                  .add(Criterion.MCDC + ":" + key));
    }
    // An edit of a table may have left fewer ways.
    return ProbeCode.when(tests.get(way < tests.size() ? way : 0), probe);
  }

  /** Hears each condition that has a pair, in the order of its decision, with the pair's key. */
  void noteCondition(String decision, String label, Location at, String key, String text) {}

  Map<String, Set<String>> pairsWithChoice() {
    return pairsWithChoice;
  }

  /** Nothing, if the criterion is not wanted. */
  Stmt probe(Criterion criterion, String key, String label, Location at) {
    Code code = new Code(at);
    return wants(criterion)
        ? code.probe(
            made.computeIfAbsent(criterion + ":" + key, id -> new Goal(id, criterion, label, at)))
        : code.nothing();
  }

  Collection<Goal> made() {
    return made.values();
  }
}
