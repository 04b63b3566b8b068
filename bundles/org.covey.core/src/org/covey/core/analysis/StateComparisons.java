package org.covey.core.analysis;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/** What the code compares each slot of the state with: constants, and other slots. */
public final class StateComparisons {
  /** Two slots that are tested for being equal. */
  public record Pair(int first, int second) {}

  private static final int MOST_PAIRS = 16;

  private final Layout layout;
  private final Map<Integer, SortedSet<Double>> constants = new HashMap<>();
  private final Set<Pair> pairs = new LinkedHashSet<>();

  public StateComparisons(Machine machine) {
    layout = machine.layout();
    Trees.find(machine, Node.class).forEach(this::read);
  }

  private void read(Node node) {
    if (node instanceof Expr.Compare compare) {
      int left = slotOf(compare.left());
      int right = slotOf(compare.right());
      add(left, constantOf(compare.right()));
      add(right, constantOf(compare.left()));
      boolean isEquality = compare.relation() == Relation.EQ || compare.relation() == Relation.NE;
      if (left >= 0 && right >= 0 && isEquality && pairs.size() < MOST_PAIRS) {
        pairs.add(new Pair(Math.min(left, right), Math.max(left, right)));
      }
    } else if (node instanceof Stmt.Switch select) {
      select.cases().keySet().forEach(key -> add(slotOf(select.value()), (double) key));
    }
  }

  /** How far a state is from giving the test this value, if it compares a slot with a constant. */
  public Optional<ToDoubleFunction<long[]>> distanceTo(Expr test, boolean value) {
    if (slotOf(test) >= 0) {
      int flag = slotOf(test);
      return Optional.of(state -> (state[flag] != 0) == value ? 0 : 1);
    }
    if (!(test instanceof Expr.Compare compare)) {
      return Optional.empty();
    }
    boolean onLeft = slotOf(compare.left()) >= 0;
    Expr read = onLeft ? compare.left() : compare.right();
    Double constant = constantOf(onLeft ? compare.right() : compare.left());
    int slot = slotOf(read);
    if (slot < 0 || constant == null) {
      return Optional.empty();
    }
    Type type = uncast(read).type();
    long bound = Type.F64.encode(constant);
    return Optional.of(
        state -> {
          double now = type.decode(state[slot]);
          long bits = Type.F64.encode(now);
          boolean holds =
              compare.relation().test(Type.F64, onLeft ? bits : bound, onLeft ? bound : bits);
          return holds == value ? 0 : 1 + Math.abs(now - constant);
        });
  }

  private void add(int slot, @Nullable Double constant) {
    if (slot >= 0 && constant != null) {
      constants.computeIfAbsent(slot, key -> new TreeSet<>()).add(constant);
    }
  }

  /** Negative unless the expression just reads a slot of the state. */
  private int slotOf(Expr expr) {
    return uncast(expr) instanceof Expr.Load load
            && load.variable().role().isState()
            && load.fixedElement() >= 0
        ? layout.slotOf(load.variable()) + load.fixedElement()
        : -1;
  }

  private static @Nullable Double constantOf(Expr expr) {
    Expr bare = uncast(expr);
    if (bare instanceof Expr.Load load && load.variable().role() == Variable.Role.CONSTANT) {
      return load.variable().length() == 1 ? load.type().decode(load.variable().initial(0)) : null;
    }
    return bare instanceof Expr.Const constant ? constant.type().decode(constant.value()) : null;
  }

  private static Expr uncast(Expr expr) {
    return expr instanceof Expr.Cast cast ? uncast(cast.operand()) : expr;
  }

  /** In ascending order. */
  public double[] of(int slot) {
    return constants.getOrDefault(slot, new TreeSet<>()).stream().mapToDouble(x -> x).toArray();
  }

  public List<Pair> pairs() {
    return List.copyOf(pairs);
  }
}
