package org.covey.engine.prove.ranges;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.covey.core.analysis.DataFlow;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.range.Range;

/**
 * The constants at which a growing range is likely to stop. Variables that meet in an assignment, a
 * comparison or a call form a family, which shares the constants that any of them meets.
 */
final class WideningThresholds {
  static final int PLAIN_ROUNDS = 2;
  private static final int THRESHOLD_ROUNDS = 24;
  private static final int SMALL = 16;

  /** A filter stays below any of these, and a float that is large enough no longer grows. */
  private static final double[] LARGE = {0, 1e4, 1e6, 1e9, 1e12, 1e20, 1e30, 1e60};

  private final Map<Object, Object> parents = new HashMap<>();
  private final Map<Object, NavigableSet<Double>> constants = new HashMap<>();

  WideningThresholds(Machine machine) {
    machine
        .bodies()
        .forEach((procedure, body) -> Trees.forEach(body, node -> note(procedure, node)));
  }

  private void note(Procedure procedure, Node node) {
    DataFlow.forEachTransfer(procedure, node, this::relate);
    if (node instanceof Expr.Compare compare) {
      Object meeting = new Object();
      relate(meeting, compare.left());
      relate(meeting, compare.right());
    } else if (node instanceof Stmt.Switch select) {
      Object meeting = new Object();
      select.cases().keySet().forEach(key -> add(meeting, key));
      relate(meeting, select.value());
    }
  }

  private void relate(Object owner, Expr expr) {
    if (expr.type() == Type.BOOL) {
      return;
    }
    if (expr instanceof Expr.Const c) {
      add(owner, c.type().decode(c.value()));
    } else if (expr instanceof Expr.Load load
        && !load.variable().role().isState()
        && load.variable().role() != Role.SCRATCH) {
      Variable variable = load.variable();
      Range range =
          variable.role().isInput()
              ? Range.of(variable.domain())
              : RangeSlots.initial(variable, 0, variable.length() - 1);
      add(owner, variable.type().decode(range.least()));
      add(owner, variable.type().decode(range.greatest()));
    } else if (expr instanceof Expr.Place place) {
      unite(owner, DataFlow.holderOf(place));
    } else if (expr instanceof Expr.Call call) {
      unite(owner, call.procedure());
    } else {
      for (Node part : Trees.children(expr)) {
        if (part instanceof Expr operand) {
          relate(owner, operand);
        }
      }
    }
  }

  private void add(Object owner, double constant) {
    if (Double.isFinite(constant)) {
      of(owner).add(constant);
    }
  }

  private void unite(Object first, Object second) {
    boolean firstIsLarger = of(first).size() >= of(second).size();
    Object kept = familyOf(firstIsLarger ? first : second);
    Object merged = familyOf(firstIsLarger ? second : first);
    if (!kept.equals(merged)) {
      of(kept).addAll(of(merged));
      constants.remove(merged);
      parents.put(merged, kept);
    }
  }

  Object familyOf(Object owner) {
    Object root = owner;
    for (Object parent = parents.get(root); parent != null; parent = parents.get(root)) {
      root = parent;
    }
    if (!root.equals(owner)) {
      parents.put(owner, root);
    }
    return root;
  }

  private NavigableSet<Double> of(Object owner) {
    return constants.computeIfAbsent(familyOf(owner), key -> new TreeSet<>());
  }

  /** Whether the variable meets only small numbers, as one that counts retries does. */
  boolean areSmall(Variable variable) {
    return of(variable).stream().allMatch(constant -> Math.abs(constant) <= SMALL);
  }

  /**
   * Includes both ranges. After some rounds of growth, a bound that still moves goes to the end.
   */
  Range widen(Object owner, Range before, Range after, int round) {
    Range both = before.join(after);
    if (round < PLAIN_ROUNDS || !before.hasNumbers()) {
      return both;
    }
    Range all = Range.all(both.type());
    Range above =
        all.above(before.high())
            .meet(all.where(Relation.GE, Range.of(both.type(), both.greatest())));
    Range below =
        all.below(before.low()).meet(all.where(Relation.LE, Range.of(both.type(), both.least())));
    if (both.high() > before.high()) {
      both =
          both.join(
              stops(owner, above, round).min(Comparator.comparingLong(Range::low)).orElse(above));
    }
    if (both.low() < before.low()) {
      both =
          both.join(
              stops(owner, below, round).max(Comparator.comparingLong(Range::low)).orElse(below));
    }
    return both;
  }

  private Stream<Range> stops(Object owner, Range among, int round) {
    Type type = among.type();
    NavigableSet<Double> known = of(owner);
    DoubleStream stops = DoubleStream.of(LARGE).flatMap(large -> DoubleStream.of(large, -large));
    if (!known.isEmpty()) {
      // A family with many constants would take as many rounds.
      Collection<Double> tried =
          round < THRESHOLD_ROUNDS ? known : List.of(known.first(), known.last());
      stops =
          DoubleStream.concat(
              stops,
              tried.stream().flatMapToDouble(c -> DoubleStream.of(c - 1, c, c + 1, -c, 2 * c)));
    }
    return stops
        .mapToObj(stop -> Range.of(type, Casts.apply(Type.F64, type, Type.F64.encode(stop))))
        .filter(among::includes);
  }
}
