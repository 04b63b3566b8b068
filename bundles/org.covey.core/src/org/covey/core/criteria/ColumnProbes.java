package org.covey.core.criteria;

import static org.covey.core.criteria.ProbeCode.CODE;
import static org.covey.core.criteria.ProbeCode.all;
import static org.covey.core.criteria.ProbeCode.when;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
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
  /** A table with fewer columns has no {@link ColumnIndex}. */
  private static final int WIDE = 256;

  /** A wide table's columns are tried in order, but only in the runs that have an enabled one. */
  private static final int RUN = 16;

  /** The number tells rows apart, more cheaply than their code does. */
  private record Row(int number, Expr.Condition written, Expr holds, List<Group> groups) {}

  /** Whether any of some rows holds, and whether two do; and the same for one row more. */
  private record Union(Expr any, Expr twice, Map<Integer, Union> longer) {}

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
  private final IdentityHashMap<Expr, Row> knownRows = new IdentityHashMap<>();
  private final IdentityHashMap<Union, Group> groups = new IdentityHashMap<>();
  private final Union none = new Union(CODE.bool(false), CODE.bool(false), new HashMap<>());
  private final Local taken = new Local("$taken", Type.BOOL);
  private final List<Stmt> evaluations = new ArrayList<>();

  ColumnProbes(Structure.Table table, GoalFactory goals) {
    this.table = table;
    this.goals = goals;
  }

  /** A table whose conditions might fault is covered as any other decisions are. */
  static boolean canLookAhead(Structure.Table table) {
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return table.rules().stream()
        .flatMap(rule -> marksOf(rule).stream().flatMap(List::stream))
        .filter(seen::add)
        .allMatch(row -> row instanceof Expr.Condition && Trees.isHarmless(row));
  }

  static boolean isWide(Structure.Table table) {
    return table.rules().stream().filter(rule -> rule.condition() instanceof Expr.Decision).count()
        >= WIDE;
  }

  /** Some columns that together mark every row, and so have goals of the same criteria as all. */
  static Structure.Table sampleOf(Structure.Table table) {
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Structure.Rule> some =
        table.rules().stream()
            .filter(rule -> seen.addAll(marksOf(rule).stream().flatMap(List::stream).toList()))
            .toList();
    return new Structure.Table(table.name(), table.procedure(), some, table.at());
  }

  /** For each variable, its marked rows. */
  private static List<List<Expr>> marksOf(Structure.Rule rule) {
    return rule.condition() instanceof Expr.Decision decision
        ? ProbeCode.operands(decision.condition(), true).stream()
            .map(group -> ProbeCode.operands(group, false))
            .toList()
        : List.of();
  }

  /** The table's body, after the probes. */
  Stmt around(Stmt body) {
    boolean looksAhead =
        Stream.of(Criterion.CONDITION, Criterion.MCDC, Criterion.BOUNDARY).anyMatch(goals::wants);
    List<List<List<Expr>>> marks = table.rules().stream().map(ColumnProbes::marksOf).toList();
    if (isWide(table)
        && (looksAhead || goals.wants(Criterion.COLUMN))
        && body instanceof Stmt.Sequence tries
        && triesEachColumn(tries.statements())) {
      return indexed(marks, looksAhead, tries);
    } else if (!looksAhead) {
      return body;
    }
    List<Stmt> columns = new ArrayList<>();
    for (int i = 0; i < marks.size(); i++) {
      ColumnCode column = column(table.rules().get(i), marks.get(i));
      columns.add(column.branching(column.fired));
    }
    return new Code(body.at()).sequence(all(all(evaluations), all(columns), boundaries()), body);
  }

  private boolean triesEachColumn(List<Stmt> steps) {
    return steps.size() == table.rules().size()
        && IntStream.range(0, steps.size())
            .allMatch(
                i ->
                    steps.get(i) instanceof Stmt.If test
                        && ProbeCode.isEmpty(test.otherwise())
                        && (test.condition() instanceof Expr.Const
                            || (test.condition() instanceof Expr.Decision decision
                                && decision.id().equals(table.rules().get(i).goal().id()))));
  }

  /** The index finds the near misses and the enabled columns. Which one fires depends on order. */
  private Stmt indexed(List<List<List<Expr>>> marks, boolean looksAhead, Stmt.Sequence tries) {
    List<ColumnCode> columns =
        IntStream.range(0, marks.size())
            .mapToObj(i -> column(table.rules().get(i), marks.get(i)))
            .toList();
    List<Local> enabled = new ArrayList<>();
    List<Stmt> fired = new ArrayList<>();
    List<Stmt> tried = new ArrayList<>();
    for (int start = 0; start < columns.size(); start += RUN) {
      int end = Math.min(start + RUN, columns.size());
      Local any = new Local("$enabled", Type.BOOL);
      enabled.add(any);
      if (looksAhead) {
        fired.add(
            when(
                CODE.get(any),
                all(
                    columns.subList(start, end).stream()
                        .map(column -> when(column.holdsFrom(0), column.fired))
                        .toList())));
      }
      tried.add(when(CODE.get(any), all(tries.statements().subList(start, end))));
    }
    Stmt search =
        new ColumnIndex(marks)
            .near(
                looksAhead,
                row -> rowOf(row).holds(),
                i -> columns.get(i).branching(CODE.assign(enabled.get(i / RUN), CODE.bool(true))));
    return new Code(tries.at())
        .sequence(all(evaluations), search, all(fired), boundaries(), all(tried));
  }

  private Stmt boundaries() {
    return all(rows.values().stream().map(this::boundaries).toList());
  }

  /**
   * A column's probes.
   *
   * @param fired for when it is enabled
   * @param missed for when it lacks only the variable at that place among its marks
   */
  private record ColumnCode(List<Group> marks, Stmt fired, List<Stmt> missed) {
    Expr holdsFrom(int first) {
      return joined(BinaryOp.AND, marks.stream().skip(first).map(Group::holds));
    }

    Stmt branching(Stmt enabled) {
      Stmt tree = enabled;
      for (int i = marks.size() - 1; i >= 0; i--) {
        tree = when(marks.get(i).holds(), tree, when(holdsFrom(i + 1), missed.get(i)));
      }
      return tree;
    }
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
    return knownRows.computeIfAbsent(
        written,
        copy ->
            rows.computeIfAbsent(
                written,
                key ->
                    new Row(
                        rows.size(), written, once("$row", written.code()), new ArrayList<>())));
  }

  private Group groupOf(List<Expr> conditions) {
    Union union = none;
    for (Expr condition : conditions) {
      union = with(union, rowOf(condition));
    }
    return groups.computeIfAbsent(
        union,
        key -> {
          Group group =
              new Group(conditions, key.any, CODE.not(key.twice), new Local("$matters", Type.BOOL));
          conditions.forEach(condition -> rowOf(condition).groups().add(group));
          return group;
        });
  }

  private Union with(Union some, Row row) {
    return some.longer.computeIfAbsent(
        row.number,
        key ->
            new Union(
                once("$any", either(some.any, row.holds)),
                some.any instanceof Expr.Const c && c.value() == 0
                    ? some.twice
                    : once(
                        "$twice",
                        either(some.twice, CODE.binary(BinaryOp.AND, some.any, row.holds))),
                new HashMap<>()));
  }

  private static Expr either(Expr first, Expr second) {
    return first instanceof Expr.Const c && c.value() == 0
        ? second
        : CODE.binary(BinaryOp.OR, first, second);
  }

  private ColumnCode column(Structure.Rule rule, List<List<Expr>> marked) {
    List<Group> marks = marked.stream().map(this::groupOf).toList();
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
    return new ColumnCode(marks, when(CODE.not(CODE.get(taken)), all(fired)), missed);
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
      goals.noteCondition(
          column.id(), "column " + column.label() + " of " + table.name(), column.at(), key, text);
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
