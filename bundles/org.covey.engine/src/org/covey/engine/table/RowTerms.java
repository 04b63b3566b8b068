package org.covey.engine.table;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Port;
import org.covey.core.machine.Trees;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;

/** Makes the terms of columns from those of their rows, which thousands of columns may share. */
final class RowTerms {
  private final Encoder encoder;
  private final Terms terms;
  private final Function<Port, Term> symbols;
  private final IdentityHashMap<Expr, Term> rows = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Boolean> harmless = new IdentityHashMap<>();

  RowTerms(Encoder encoder, Terms terms, Function<Port, Term> symbols) {
    this.encoder = encoder;
    this.terms = terms;
    this.symbols = symbols;
  }

  /** What a column's condition joins. */
  static List<Expr> rowsOf(Expr column) {
    if (column instanceof Expr.Decision decision) {
      return rowsOf(decision.condition());
    }
    return column instanceof Expr.Logic logic
        ? Stream.concat(rowsOf(logic.left()).stream(), rowsOf(logic.right()).stream()).toList()
        : List.of(column);
  }

  /** Whether a row that can fault is run depends on the rows before it. */
  Term of(Expr column) {
    return rowsOf(column).stream().allMatch(row -> harmless.computeIfAbsent(row, Trees::isHarmless))
        ? joined(column)
        : encoder.holds(column, symbols);
  }

  private Term joined(Expr part) {
    if (part instanceof Expr.Decision decision) {
      return joined(decision.condition());
    } else if (part instanceof Expr.Logic logic) {
      Term left = joined(logic.left());
      Term right = joined(logic.right());
      return logic.isAnd() ? terms.and(left, right) : terms.or(left, right);
    }
    return rows.computeIfAbsent(part, row -> encoder.holds(row, symbols));
  }
}
