package org.covey.core.criteria;

import static org.covey.core.criteria.Snippets.CODE;
import static org.covey.core.criteria.Snippets.all;
import static org.covey.core.criteria.Snippets.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Local;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;

/**
 * The condition, MC/DC and boundary probes of a table. They run on entry and look at every column,
 * because a column that just misses is never tried if one to its left fires instead. Each row is
 * evaluated once, however many columns mark it.
 */
final class Columns {
  /** A row's value, and whether its variable alone settled a column that marks it. */
  private record Row(Expr.Condition written, Expr holds, Local matters) {}

  private final Structure.Table table;
  private final Goals goals;
  private final Map<Expr, Row> rows = new LinkedHashMap<>();
  private final Local taken = new Local("$taken", Type.BOOL);
  private final List<Local> satisfied = new ArrayList<>();
  private final List<Stmt> evaluations = new ArrayList<>();

  Columns(Structure.Table table, Goals goals) {
    this.table = table;
    this.goals = goals;
  }

  /** A table whose conditions might fault is covered as any other decisions are. */
  static boolean canLookAhead(Structure.Table table) {
    return table.rules().stream()
        .flatMap(rule -> groupsOf(rule).stream().flatMap(List::stream))
        .distinct()
        .allMatch(row -> row instanceof Expr.Condition && Snippets.isHarmless(row));
  }

  /** For each variable, its marked rows. */
  private static List<List<Expr>> groupsOf(Structure.Rule rule) {
    return rule.condition() instanceof Expr.Decision decision
        ? Snippets.operands(decision.condition(), true).stream()
            .map(group -> Snippets.operands(group, false))
            .toList()
        : List.of();
  }

  Stmt probes() {
    if (Stream.of(Criterion.CONDITION, Criterion.MCDC, Criterion.BOUNDARY)
        .noneMatch(goals::wants)) {
      return CODE.nothing();
    }
    List<Stmt> columns = table.rules().stream().map(this::column).toList();
    return all(all(evaluations), all(columns), boundaries());
  }

  private Row rowOf(Expr condition) {
    return rows.computeIfAbsent(
        condition,
        key -> {
          Expr.Condition written = (Expr.Condition) key;
          Local holds = new Local("$row", Type.BOOL);
          evaluations.add(CODE.assign(holds, written.code()));
          return new Row(written, CODE.get(holds), new Local("$matters", Type.BOOL));
        });
  }

  private Stmt column(Structure.Rule rule) {
    List<List<Row>> groups =
        groupsOf(rule).stream().map(group -> group.stream().map(this::rowOf).toList()).toList();
    List<Stmt> steps = new ArrayList<>();
    List<Stmt> fired = new ArrayList<>();
    List<Stmt> missed = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      if (i == satisfied.size()) {
        satisfied.add(new Local("$satisfied", Type.BOOL));
      }
      steps.add(CODE.assign(satisfied.get(i), anyOf(groups.get(i))));
      Expr othersFixed = goals.needsUniqueCause() ? othersOnFirstRow(groups, i) : CODE.bool(true);
      fired.add(fired(rule.goal(), groups.get(i), othersFixed));
      missed.add(missed(rule.goal(), groups.get(i), othersFixed));
    }
    Stmt tree =
        when(CODE.not(CODE.get(taken)), all(CODE.assign(taken, CODE.bool(true)), all(fired)));
    Expr restSatisfied = CODE.bool(true);
    for (int i = groups.size() - 1; i >= 0; i--) {
      Expr holds = CODE.get(satisfied.get(i));
      tree = when(holds, tree, when(restSatisfied, missed.get(i)));
      restSatisfied = CODE.and(restSatisfied, holds);
    }
    return all(all(steps), tree);
  }

  private static Expr anyOf(List<Row> group) {
    return group.stream().map(Row::holds).reduce(CODE.bool(false), CODE::or);
  }

  private static Expr alone(Row row, List<Row> group) {
    List<Row> others = group.stream().filter(other -> !other.holds().equals(row.holds())).toList();
    return others.isEmpty() ? CODE.bool(true) : CODE.not(anyOf(others));
  }

  private static Expr othersOnFirstRow(List<List<Row>> groups, int except) {
    return IntStream.range(0, groups.size())
        .filter(i -> i != except)
        .mapToObj(i -> alone(groups.get(i).get(0), groups.get(i)))
        .reduce(CODE.bool(true), CODE::and);
  }

  private Stmt fired(Goal column, List<Row> group, Expr othersFixed) {
    List<Stmt> steps = new ArrayList<>(List.of(matter(group)));
    for (Row row : group) {
      String text = row.written().text();
      String key = column.id() + ":" + text;
      Stmt marked =
          goals.probe(
              Criterion.CONDITION, key, column.label() + " fires with " + text, column.at());
      Stmt decides =
          goals.probe(
              Criterion.MCDC,
              key + ":true",
              column.label() + " fires only because " + text,
              column.at());
      steps.add(
          when(row.holds(), all(marked, when(CODE.and(othersFixed, alone(row, group)), decides))));
    }
    return all(steps);
  }

  /** One goal is the second half of the pair of every row of the variable. */
  private Stmt missed(Goal column, List<Row> group, Expr othersFixed) {
    String any =
        group.stream().map(row -> row.written().text()).collect(Collectors.joining(" or "));
    String key = column.id() + ":" + group.get(0).written().text() + ":false";
    Stmt decides =
        goals.probe(Criterion.MCDC, key, column.label() + " lacks only " + any, column.at());
    return all(matter(group), when(othersFixed, decides));
  }

  private Stmt matter(List<Row> group) {
    return goals.wants(Criterion.BOUNDARY)
        ? all(group.stream().map(row -> CODE.assign(row.matters(), CODE.bool(true))).toList())
        : CODE.nothing();
  }

  private Stmt boundaries() {
    List<Stmt> steps = new ArrayList<>();
    for (Row row : rows.values()) {
      Expr.Condition written = row.written();
      List<Expr.Compare> bounds = new ArrayList<>();
      Trees.forEach(
          written,
          node -> {
            if (node instanceof Expr.Compare compare && Boundaries.hasBound(compare)) {
              bounds.add(compare);
            }
          });
      List<Stmt> points = new ArrayList<>();
      for (int i = 0; i < bounds.size(); i++) {
        Expr.Compare bound = bounds.get(i);
        for (Boundaries.Point point : Boundaries.of(bound, bound.left(), bound.right())) {
          String key = table.name() + ":" + written.text() + ":" + (i + 1) + ":" + point.side();
          points.add(
              when(
                  point.test(),
                  goals.probe(
                      Criterion.BOUNDARY,
                      key,
                      written.text() + ", " + point.label(),
                      written.at())));
        }
      }
      steps.add(when(CODE.get(row.matters()), all(points)));
    }
    return all(steps);
  }
}
