package org.covey.core.criteria;

import static org.covey.core.criteria.ProbeCode.CODE;
import static org.covey.core.criteria.ProbeCode.all;
import static org.covey.core.criteria.ProbeCode.when;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;

/**
 * A k-d tree over the columns of a wide table, as code. Each node knows, for each variable, a span
 * of rows that has all its columns' marks, and is passed over if too many spans have no row that
 * holds. So a step looks only at the columns that are near its values, whatever their order.
 */
final class ColumnIndex {
  private static final int LEAF = 6;
  private static final int MOST_DEPTH = 40;

  /** Each has a bit in a word. Any further ones pass nothing over. */
  private static final int MOST_VARIABLES = 30;

  /** A column's first and last marked row of a variable, or those of several columns. */
  private record Span(int first, int last) {
    static final Span ANY = new Span(-1, Integer.MAX_VALUE);

    Span join(Span other) {
      return new Span(Math.min(first, other.first), Math.max(last, other.last));
    }
  }

  /** A variable's rows in the table's order, and where the first and the last that hold are. */
  private record RowAxis(List<Expr> rows, Local first, Local last) {}

  private final List<RowAxis> axes = new ArrayList<>();
  private final Span[][] spans;
  private final List<Local> missedAtDepth = new ArrayList<>();

  /** The marks are, for each column and each of its variables, the rows. Some column has one. */
  ColumnIndex(List<List<List<Expr>>> marks) {
    Map<Object, List<Expr>> rowsOf = new LinkedHashMap<>();
    IdentityHashMap<Expr, Object> subjects = new IdentityHashMap<>();
    Function<List<Expr>, Object> subjectOf =
        group -> subjects.computeIfAbsent(group.get(0), ColumnIndex::subjectOf);
    for (List<List<Expr>> column : marks) {
      column.forEach(
          group ->
              rowsOf
                  .computeIfAbsent(subjectOf.apply(group), any -> new ArrayList<>())
                  .addAll(group));
    }
    spans = new Span[Math.min(MOST_VARIABLES, rowsOf.size())][];
    for (Object subject : List.copyOf(rowsOf.keySet()).subList(0, spans.length)) {
      IdentityHashMap<Expr, Integer> places = new IdentityHashMap<>();
      List<Expr> rows =
          rowsOf.getOrDefault(subject, List.of()).stream()
              .filter(row -> places.put(row, 0) == null)
              .sorted(Comparator.comparing(Expr::at, Location.IN_ORDER))
              .toList();
      IntStream.range(0, rows.size()).forEach(place -> places.put(rows.get(place), place));
      spans[axes.size()] =
          marks.stream()
              .map(
                  column ->
                      column.stream()
                          .filter(group -> subjectOf.apply(group).equals(subject))
                          .findFirst()
                          .orElse(List.of()))
              .map(
                  group ->
                      group.stream()
                          .map(places::get)
                          .map(place -> new Span(place, place))
                          .reduce(Span::join)
                          .orElse(Span.ANY))
              .toArray(Span[]::new);
      axes.add(new RowAxis(rows, new Local("$first", Type.I32), new Local("$last", Type.I32)));
    }
  }

  /** What a row is about. A wrong guess makes the index slower, and no less right. */
  private static Object subjectOf(Expr row) {
    return Trees.find(row, Expr.Load.class).stream()
        .findFirst()
        .<Object>map(load -> List.of(load.variable(), load.fixedElement()))
        .orElse(row);
  }

  /**
   * Runs the code of every column that lacks no more variables than are tolerated, and perhaps that
   * of others, in any order.
   *
   * @param holds a row's value
   */
  Stmt near(boolean toleratesOne, UnaryOperator<Expr> holds, IntFunction<Stmt> code) {
    List<Stmt> steps = new ArrayList<>();
    for (RowAxis axis : axes) {
      int count = axis.rows.size();
      steps.add(CODE.assign(axis.first, CODE.int32(count)));
      steps.add(CODE.assign(axis.last, CODE.int32(-1)));
      for (int i = 0; i < count; i++) {
        Stmt first =
            when(
                CODE.compare(Relation.EQ, CODE.get(axis.first), CODE.int32(count)),
                CODE.assign(axis.first, CODE.int32(i)));
        steps.add(
            when(holds.apply(axis.rows.get(i)), all(first, CODE.assign(axis.last, CODE.int32(i)))));
      }
    }
    List<Integer> columns = IntStream.range(0, spans[0].length).boxed().toList();
    steps.add(
        new Descent(toleratesOne, code)
            .node(columns, Collections.nCopies(axes.size(), Span.ANY), 0));
    return all(steps);
  }

  /** Writes the tree. */
  private final class Descent {
    private final boolean toleratesOne;
    private final IntFunction<Stmt> code;

    Descent(boolean toleratesOne, IntFunction<Stmt> code) {
      this.toleratesOne = toleratesOne;
      this.code = code;
    }

    Stmt node(List<Integer> columns, List<Span> around, int depth) {
      if (depth == missedAtDepth.size()) {
        missedAtDepth.add(new Local("$missed", Type.I32));
      }
      List<Span> hull = new ArrayList<>();
      Expr missed = depth == 0 ? CODE.int32(0) : CODE.get(missedAtDepth.get(depth - 1));
      for (int i = 0; i < axes.size(); i++) {
        Span[] ofColumns = spans[i];
        hull.add(
            columns.stream().map(column -> ofColumns[column]).reduce(Span::join).orElse(Span.ANY));
        if (!hull.get(i).equals(around.get(i))) {
          missed =
              CODE.binary(
                  BinaryOp.OR,
                  missed,
                  CODE.choose(misses(axes.get(i), hull.get(i)), CODE.int32(1 << i), CODE.int32(0)));
        }
      }
      List<List<Integer>> parts = depth < MOST_DEPTH ? split(columns) : List.of();
      Stmt inside =
          parts.isEmpty()
              ? all(columns.stream().map(code::apply).toList())
              : all(parts.stream().map(part -> node(part, hull, depth + 1)).toList());
      Expr bits = CODE.get(missedAtDepth.get(depth));
      Expr tooMany =
          toleratesOne
              ? CODE.binary(BinaryOp.AND, bits, CODE.binary(BinaryOp.SUBTRACT, bits, CODE.int32(1)))
              : bits;
      return all(
          CODE.assign(missedAtDepth.get(depth), missed),
          when(CODE.compare(Relation.EQ, tooMany, CODE.int32(0)), inside));
    }
  }

  private static Expr misses(RowAxis axis, Span span) {
    return CODE.or(
        CODE.compare(Relation.LT, CODE.get(axis.last), CODE.int32(span.first)),
        CODE.compare(Relation.GT, CODE.get(axis.first), CODE.int32(span.last)));
  }

  /** Those above a cut between two rows, those below it, and the rest. None for a leaf. */
  private List<List<Integer>> split(List<Integer> columns) {
    long best = 0;
    IntUnaryOperator side = column -> 0;
    for (int i = 0; i < axes.size() && columns.size() > LEAF; i++) {
      Span[] ofColumns = spans[i];
      int[] firsts =
          columns.stream().mapToInt(column -> ofColumns[column].first).sorted().toArray();
      int[] lasts = columns.stream().mapToInt(column -> ofColumns[column].last).sorted().toArray();
      int started = 0;
      for (int above = 1; above <= lasts.length; above++) {
        int cut = lasts[above - 1];
        while (started < firsts.length && firsts[started] <= cut) {
          started++;
        }
        long parted = (long) above * (firsts.length - started);
        if (parted > best) {
          best = parted;
          side =
              column -> ofColumns[column].last <= cut ? -1 : ofColumns[column].first > cut ? 1 : 0;
        }
      }
    }
    return best == 0
        ? List.of()
        : List.copyOf(
            columns.stream()
                .collect(Collectors.groupingBy(side::applyAsInt, TreeMap::new, Collectors.toList()))
                .values());
  }
}
