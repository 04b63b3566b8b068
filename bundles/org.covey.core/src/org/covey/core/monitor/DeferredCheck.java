package org.covey.core.monitor;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Variable;

/**
 * A part of a formula that a log's monitor hands to {@link RowBuffer}, because nobody knows how
 * many rows its windows will hold.
 *
 * @param demand whether it must hold at this row
 * @param leaves the values at this row of its parts that do not look ahead, and of their negations
 */
record DeferredCheck(Temporal formula, Variable demand, Map<Temporal, Variable> leaves) {
  static DeferredCheck of(Temporal formula, Expr demand, MonitorCode out, PastOperators past) {
    Map<Temporal, Variable> leaves = new LinkedHashMap<>();
    leavesOf(formula)
        .forEach(
            leaf -> leaves.computeIfAbsent(leaf, key -> out.scratch("leaf", past.valueOf(key))));
    return new DeferredCheck(formula, out.scratch("demand", demand), leaves);
  }

  private static Stream<Temporal> leavesOf(Temporal formula) {
    return formula.looksAhead()
        ? formula.operands().stream().flatMap(DeferredCheck::leavesOf)
        : Stream.of(formula, Temporal.not(formula));
  }
}
