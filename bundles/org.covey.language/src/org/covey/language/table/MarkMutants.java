package org.covey.language.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.core.mutant.MutationSite;
import org.covey.core.mutant.Mutator;
import org.covey.language.lower.Lowering;
import org.covey.language.model.Column;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.names.Paths;
import org.jspecify.annotations.Nullable;

/** Offers two mutants of each mark of a table: it is left out, or it slips to the next row. */
final class MarkMutants {
  private final Lowering lowering;
  private final Mutator mutator;
  private final IdentityHashMap<Node, Row> rows = new IdentityHashMap<>();
  private final Map<Row, Node> codes = new HashMap<>();
  private final Map<Row, Row> neighbours = new HashMap<>();
  private final Map<Row, Set<Named>> marked = new HashMap<>();
  private @Nullable Row previous;

  MarkMutants(Lowering lowering) {
    this.lowering = lowering;
    mutator = lowering.mutations().mutator();
  }

  /** Hears each row, from top to bottom. A group's last row slips upwards. */
  void add(Row row, Node code, Set<Named> columns) {
    if (!mutator.isActive()) {
      return;
    }
    rows.put(code, row);
    codes.put(row, code);
    marked.put(row, columns);
    if (previous != null && previous.eContainer().equals(row.eContainer())) {
      neighbours.put(previous, row);
      neighbours.put(row, previous);
    }
    previous = row;
  }

  /** The rows that the column marks for one variable. With no mark left, any value will do. */
  List<Expr> conditions(Column column, List<Expr> tests) {
    Expr unmarked = lowering.code(column).bool(tests.size() == 1);
    return mutable(column, tests, unmarked, Expr.class, mutator::offer);
  }

  List<Stmt> updates(Column column, List<Stmt> updates) {
    return mutable(column, updates, lowering.code(column).nothing(), Stmt.class, mutator::offer);
  }

  private interface Offer<T> {
    T of(T original, T alternative, MutationSite site, String aspect, String change);
  }

  private <T extends Node> List<T> mutable(
      Column column, List<T> marks, T unmarked, Class<T> kind, Offer<T> offer) {
    if (!mutator.isActive()) {
      return marks;
    }
    List<T> mutable = new ArrayList<>();
    for (T code : marks) {
      Row row = Objects.requireNonNull(rows.get(code));
      MutationSite cell = siteOf(row);
      MutationSite site =
          new MutationSite(
              Paths.goalId(column) + ":" + cell.key(),
              Paths.inInstance(column, ": ", "column " + column.getName() + ", " + cell.text()),
              cell.at());
      T mark = offer.of(code, unmarked, site, "unmarked", "the mark is left out");
      Row next = neighbours.get(row);
      if (next != null && !marked.getOrDefault(next, Set.of()).contains(column)) {
        T slipped = kind.cast(Objects.requireNonNull(codes.get(next)));
        mark =
            offer.of(
                mark,
                slipped,
                site,
                "slipped",
                "the mark moves to the row " + lowering.source().textOf(next.getValue()));
      }
      mutable.add(mark);
    }
    return mutable;
  }

  private MutationSite siteOf(Row row) {
    return lowering.mutations().siteOf(row.getValue());
  }
}
