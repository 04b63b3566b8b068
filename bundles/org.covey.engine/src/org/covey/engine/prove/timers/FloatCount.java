package org.covey.engine.prove.timers;

import java.util.LinkedHashSet;
import java.util.Set;
import org.covey.core.analysis.DataFlow;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Trees;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A float that is only chosen among constants and variables, and counted on by constants.
 *
 * @param holders the variables and locals that it reads
 * @param starts the constants that it may be, before any counting
 * @param steps what it adds; to subtract is to add the negative, bit for bit
 */
record FloatCount(Set<Object> holders, Set<Long> starts, Set<Long> steps) {
  FloatCount() {
    this(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  /** Null if the expression does anything else. */
  static @Nullable FloatCount of(Expr expr) {
    FloatCount count = new FloatCount();
    return expr.type().isFloat() && Trees.isHarmless(expr) && count.read(expr) ? count : null;
  }

  private boolean read(Expr expr) {
    Long constant = constantOf(expr);
    Long step = stepOf(expr);
    if (constant != null) {
      starts.add(constant);
      return true;
    } else if (step != null) {
      steps.add(step);
      return read(countedIn(expr));
    } else if (expr instanceof Expr.Place place) {
      holders.add(DataFlow.holderOf(place));
      return true;
    }
    return expr instanceof Expr.Choose choice && read(choice.ifTrue()) && read(choice.ifFalse());
  }

  void add(FloatCount other) {
    holders.addAll(other.holders);
    starts.addAll(other.starts);
    steps.addAll(other.steps);
  }

  boolean includes(FloatCount other) {
    return holders.containsAll(other.holders)
        && starts.containsAll(other.starts)
        && steps.containsAll(other.steps);
  }

  /** The value of a finite constant or parameter. */
  static @Nullable Long constantOf(Expr expr) {
    Long value = null;
    if (expr instanceof Expr.Const constant) {
      value = constant.value();
    } else if (expr instanceof Expr.Load load
        && load.variable().role() == Variable.Role.CONSTANT
        && load.fixedElement() >= 0) {
      value = load.variable().initial(load.fixedElement());
    }
    return value != null && Double.isFinite(expr.type().decode(value)) ? value : null;
  }

  /** What the expression adds to {@link #countedIn}, if it does that. */
  static @Nullable Long stepOf(Expr expr) {
    if (!(expr instanceof Expr.Binary sum)) {
      return null;
    }
    Long right = constantOf(sum.right());
    if (sum.op() == BinaryOp.ADD) {
      return right != null ? right : constantOf(sum.left());
    }
    return sum.op() == BinaryOp.SUBTRACT && right != null
        ? Long.valueOf(UnaryOp.NEGATE.apply(sum.type(), right))
        : null;
  }

  static Expr countedIn(Expr sum) {
    return sum.operand(constantOf(sum.operand(1)) != null ? 0 : 1);
  }
}
