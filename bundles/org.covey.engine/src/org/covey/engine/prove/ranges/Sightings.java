package org.covey.engine.prove.ranges;

import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.engine.range.Range;

/** What the passes over a machine have met. Code that they never met never runs. */
final class Sightings {
  final BitSet goals = new BitSet();
  private final boolean detailed;
  private final Set<Node> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Expr, Range> values = new IdentityHashMap<>();

  /** Without detail it notes only the goals. */
  Sightings(boolean detailed) {
    this.detailed = detailed;
  }

  void reached(Stmt stmt) {
    if (detailed) {
      reached.add(stmt);
    }
  }

  void evaluated(Expr expr, List<Evaluation.Result> results) {
    if (detailed) {
      reached.add(expr);
      results.forEach(result -> values.merge(expr, result.value().range(), Range::join));
    }
  }

  boolean wasReached(Node node) {
    return reached.contains(node);
  }

  Range valuesOf(Expr expr) {
    return values.getOrDefault(expr, Range.none(expr.type()));
  }
}
