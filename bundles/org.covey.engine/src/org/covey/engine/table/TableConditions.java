package org.covey.engine.table;

import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.SymbolBounds;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.range.Range;

/**
 * A table's conditions, over any values in its variables' declared ranges.
 *
 * @param variables all that the conditions read, each with its term
 * @param columns when each column is enabled
 * @param boxes the same, taken apart
 * @param rows when a row holds
 */
public record TableConditions(
    Structure.Table table,
    Map<Port, Term> variables,
    List<Term> columns,
    List<SymbolBounds> boxes,
    Function<Expr, Term> rows) {
  public static TableConditions of(Machine machine, Structure.Table table, Terms terms) {
    Function<Port, Term> symbol =
        port -> terms.symbol(port, TermOperator.Symbol.STATE, Range.of(port.domain()));
    Map<Port, Term> variables = new LinkedHashMap<>();
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    table.rules().stream()
        .flatMap(rule -> RowTerms.rowsOf(rule.condition()).stream())
        .filter(seen::add)
        .flatMap(row -> readBy(machine, row).stream())
        .sorted(
            Comparator.comparingInt((Port port) -> port.variable().at().line())
                .thenComparingInt(machine.layout()::slotOf))
        .forEach(port -> variables.computeIfAbsent(port, symbol));
    RowTerms rows = new RowTerms(new Encoder(machine, terms), terms, symbol);
    List<Term> columns = table.rules().stream().map(rule -> rows.of(rule.condition())).toList();
    return new TableConditions(
        table,
        variables,
        columns,
        columns.stream().map(column -> SymbolBounds.of(column.conjuncts())).toList(),
        rows::of);
  }

  /** The variables that the code names, through its calls too. */
  public static Set<Port> readBy(Machine machine, Node code) {
    Set<Port> ports = new LinkedHashSet<>();
    for (Expr.Load load : Trees.loadsOf(code, machine)) {
      if (load.variable().role() != Role.CONSTANT) {
        Port.of(load.variable()).stream()
            .filter(
                port ->
                    !(load.index() instanceof Expr.Const index) || index.value() == port.element())
            .forEach(ports::add);
      }
    }
    return ports;
  }

  public String nameOf(int column) {
    return table.rules().get(column).goal().label();
  }

  /** Whether each condition only compares one variable with constants. */
  public boolean isExact() {
    return boxes.stream().allMatch(SymbolBounds::isExact);
  }
}
