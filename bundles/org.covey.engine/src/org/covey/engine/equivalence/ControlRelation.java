package org.covey.engine.equivalence;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/**
 * The values that some control variables of two machines take together. It relates modes that are
 * grouped or numbered differently.
 *
 * @param rows each has a value for the first machine's variables, then for the second's
 */
record ControlRelation(List<Port> ofFirst, List<Port> ofSecond, Set<List<Long>> rows) {
  static final ControlRelation NONE = new ControlRelation(List.of(), List.of(), Set.of(List.of()));

  /** The state that can only take a few values, by its type or by what is assigned to it. */
  static List<Port> controlsAmong(List<Variable> state, Machine machine) {
    Set<Variable> computed = new HashSet<>();
    for (Stmt.Assign assign : Trees.find(machine, Stmt.Assign.class)) {
      if (assign.target() instanceof Expr.Load target && !(assign.value() instanceof Expr.Const)) {
        computed.add(target.variable());
      }
    }
    return state.stream()
        .filter(each -> each.length() == 1 && !each.type().isFloat())
        .filter(
            each ->
                each.role() == Variable.Role.MODE
                    || each.type() == Type.BOOL
                    || each.domain().isEnumeration()
                    || !(computed.contains(each) || each.startsFree()))
        .map(each -> Port.of(each).get(0))
        .toList();
  }

  Expr holds(MiterHalf first, MiterHalf second) {
    List<Expr> values =
        Stream.<Expr>concat(
                ofFirst.stream().map(first::place), ofSecond.stream().map(second::place))
            .toList();
    return holds(values, List.copyOf(rows), 0);
  }

  /** Rows that start alike share their tests. */
  private static Expr holds(List<Expr> values, List<List<Long>> rows, int column) {
    if (column == values.size()) {
      return Miter.CODE.bool(!rows.isEmpty());
    }
    Expr value = values.get(column);
    Expr any = Miter.CODE.bool(false);
    for (Map.Entry<Long, List<List<Long>>> some :
        rows.stream()
            .collect(
                Collectors.groupingBy(row -> row.get(column), TreeMap::new, Collectors.toList()))
            .entrySet()) {
      Expr isIt =
          Miter.CODE.compare(Relation.EQ, value, Miter.CODE.constant(value.type(), some.getKey()));
      any = Miter.CODE.or(any, Miter.CODE.and(isIt, holds(values, some.getValue(), column + 1)));
    }
    return any;
  }
}
