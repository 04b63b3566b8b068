package org.covey.core.criteria;

import static org.covey.core.criteria.ProbeCode.CODE;
import static org.covey.core.criteria.ProbeCode.all;
import static org.covey.core.criteria.ProbeCode.when;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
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
 * because a column that just misses is never tried if one to its left fires instead. Each row, and
 * each set of rows, is evaluated once and without branches, however many columns mark it.
 */
final class ColumnProbes {
  private record Row(Expr.Condition written, Expr holds, List<Group> groups) {}

  /**
   * The rows that a column marks for one variable.
   *
   * @param lone whether no two of them hold
   * @param matters whether some column that marks them had all its other variables satisfied
   */
  private record Group(List<Expr> conditions, Expr holds, Expr lone, Local matters) {}

  private final Structure.Table table;
  private final GoalFactory goals;
  private final Map<Expr, Row> rows = new LinkedHashMap<>();
  private final Map<List<Expr>, Group> groups = new HashMap<>();
  private final Local taken = new Local("$taken", Type.BOOL);
  private final List<Stmt> evaluations = new ArrayList<>();

  ColumnProbes(Structure.Table table, GoalFactory goals) {
    this.table = table;
    this.goals = goals;
  }

  /** A table whose conditions might fault is covered as any other decisions are. */
  static boolean canLookAhead(Structure.Table table) {
    return table.rules().stream()
        .flatMap(rule -> marksOf(rule).stream().flatMap(List::stream))
        .distinct()
        .allMatch(row -> row instanceof Expr.Condition && Trees.isHarmless(row));
  }

  /** For each variable, its marked rows. */
  private static List<List<Expr>> marksOf(Structure.Rule rule) {
    return rule.condition() instanceof Expr.Decision decision
        ? ProbeCode.operands(decision.condition(), true).stream()
            .map(group -> ProbeCode.operands(group, false))
            .toList()
        : List.of();
  }

  Stmt probes() {
    if (Stream.of(Criterion.CONDITION, Criterion.MCDC, Criterion.BOUNDARY)
        .noneMatch(goals::wants)) {
      return CODE.nothing();
    }
    List<Stmt> columns = table.rules().stream().map(this::column).toList();
    return all(
        all(evaluations), all(columns), all(rows.values().stream().map(this::boundaries).toList()));
  }

  private Expr once(String name, Expr value) {
    if (value instanceof Expr.Const || value instanceof Expr.Get) {
      return value;
    }
    Local local = new Local(name, Type.BOOL);
    evaluations.add(CODE.assign(local, value));
    return CODE.get(local);
  }

  private static Expr joined(BinaryOp op, Stream<Expr> values) {
    return values.reduce((a, b) -> CODE.binary(op, a, b)).orElse(CODE.bool(op == BinaryOp.AND));
  }

  private Row rowOf(Expr condition) {
    Expr.Condition written = (Expr.Condition) condition;
    return rows.computeIfAbsent(
        written, key -> new Row(written, once("$row", written.code()), new ArrayList<>()));
  }

  private Group groupOf(List<Expr> conditions) {
    return groups.computeIfAbsent(
        conditions,
        key -> {
          Expr any = rowOf(key.get(0)).holds();
          List<Expr> doubled = new ArrayList<>();
          for (Expr condition : key.subList(1, key.size())) {
            Expr holds = rowOf(condition).holds();
            doubled.add(CODE.binary(BinaryOp.AND, any, holds));
            any = once("$any", CODE.binary(BinaryOp.OR, any, holds));
          }
          Expr lone = once("$lone", CODE.not(joined(BinaryOp.OR, doubled.stream())));
          Group group = new Group(key, any, lone, new Local("$matters", Type.BOOL));
          key.forEach(condition -> rowOf(condition).groups().add(group));
          return group;
        });
  }

  private Stmt column(Structure.Rule rule) {
    List<Group> marks = marksOf(rule).stream().map(this::groupOf).toList();
    List<Stmt> fired = new ArrayList<>(List.of(CODE.assign(taken, CODE.bool(true))));
    List<Stmt> missed = new ArrayList<>();
    for (Group group : marks) {
      ConditionWays others =
          waysOf(
              marks.stream()
                  .filter(other -> goals.needsUniqueCause() && !other.equals(group))
                  .toList());
      Stmt matters =
          goals.wants(Criterion.BOUNDARY)
              ? CODE.assign(group.matters(), CODE.bool(true))
              : CODE.nothing();
      fired.add(all(matters, fired(rule.goal(), group, others)));
      missed.add(all(matters, missed(rule.goal(), group, others)));
    }
    Stmt tree = when(CODE.not(CODE.get(taken)), all(fired));
    for (int i = marks.size() - 1; i >= 0; i--) {
      Expr rest = joined(BinaryOp.AND, marks.stream().skip(i + 1L).map(Group::holds));
      tree = when(marks.get(i).holds(), tree, when(rest, missed.get(i)));
    }
    return tree;
  }

  /** Rows seldom overlap, so the ways with one row of each variable come first. */
  private ConditionWays waysOf(List<Group> marks) {
    List<ConditionWays> alone = new ArrayList<>();
    List<ConditionWays> any = new ArrayList<>();
    for (Group group : marks) {
      List<Expr> holds = group.conditions().stream().map(row -> rowOf(row).holds()).toList();
      if (holds.size() > 1) {
        ConditionWays single =
            count -> holds.stream().limit(count).map(row -> CODE.and(row, group.lone())).toList();
        alone.add(single);
        any.add(ConditionWays.either(List.of(single, count -> overlaps(holds, count))));
      }
    }
    return ConditionWays.either(List.of(ConditionWays.all(alone), ConditionWays.all(any)));
  }

  /** The first few sets of several rows, each as the test that just those hold. */
  private static List<Expr> overlaps(List<Expr> holds, int count) {
    return Stream.iterate(
            BigInteger.ONE, set -> set.bitLength() <= holds.size(), set -> set.add(BigInteger.ONE))
        .filter(set -> set.bitCount() > 1)
        .limit(count)
        .map(
            set ->
                joined(
                    BinaryOp.AND,
                    IntStream.range(0, holds.size())
                        .mapToObj(i -> set.testBit(i) ? holds.get(i) : CODE.not(holds.get(i)))))
        .toList();
  }

  private Stmt fired(Goal column, Group group, ConditionWays others) {
    List<Stmt> steps = new ArrayList<>();
    for (Expr condition : group.conditions()) {
      Row row = rowOf(condition);
      String text = row.written().text();
      String key = column.id() + ":" + text;
      goals.noteCondition(column.id(), column.label(), column.at(), key, text);
      Stmt marked =
          goals.probe(
              Criterion.CONDITION, key, column.label() + " fires with " + text, column.at());
      Stmt decides =
          goals.half(
              List.of(key),
              others,
              true,
              column.label() + " fires only because " + text,
              column.at());
      Stmt probes = all(marked, when(group.lone(), decides));
      steps.add(group.conditions().size() == 1 ? probes : when(row.holds(), probes));
    }
    return all(steps);
  }

  /** One goal is the second half of the pairs of all the variable's rows that take the same way. */
  private Stmt missed(Goal column, Group group, ConditionWays others) {
    Map<Integer, List<String>> byWay = new LinkedHashMap<>();
    for (Expr condition : group.conditions()) {
      String text = rowOf(condition).written().text();
      byWay
          .computeIfAbsent(goals.wayOf(column.id() + ":" + text), way -> new ArrayList<>())
          .add(text);
    }
    List<Stmt> probes = new ArrayList<>();
    for (List<String> texts : byWay.values()) {
      List<String> keys = texts.stream().map(text -> column.id() + ":" + text).toList();
      String label = column.label() + " lacks only " + String.join(" or ", texts);
      probes.add(goals.half(keys, others, false, label, column.at()));
    }
    return all(probes);
  }

  private Stmt boundaries(Row row) {
    Expr.Condition written = row.written();
    List<Expr.Compare> bounds =
        Trees.find(written, Expr.Compare.class).stream().filter(Boundaries::hasBound).toList();
    List<Stmt> points = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i++) {
      Expr.Compare bound = bounds.get(i);
      for (Boundaries.Point point : Boundaries.of(bound, bound.left(), bound.right())) {
        String key = table.name() + ":" + written.text() + ":" + (i + 1) + ":" + point.side();
        points.add(
            when(
                point.test(),
                goals.probe(
                    Criterion.BOUNDARY, key, written.text() + ", " + point.label(), written.at())));
      }
    }
    return when(
        joined(BinaryOp.OR, row.groups().stream().map(group -> CODE.get(group.matters()))),
        all(points));
  }
}
