package org.covey.engine.range;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * Interval arithmetic on floats. Rounding never changes the order of two results, so bounds that
 * are computed as the machine computes them need no margin.
 */
final class FloatRanges {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private FloatRanges() {}

  static Range unary(UnaryOp op, Range operand) {
    Type type = operand.type();
    boolean nan = operand.nan();
    return switch (op) {
      case NEGATE, FLOOR, CEIL, TRUNCATE, ROUND -> ends(op, operand).withNan(nan);
      case ABS -> ends(op, operand).join(operand.meet(Range.of(type, 0))).withNan(nan);
      case SQRT -> {
        Range defined = operand.where(Relation.GE, Range.of(type, 0));
        yield ends(op, defined).withNan(!defined.equals(operand));
      }
      case SIN, COS -> between(type, -1, 1).withNan(nan || isUnbounded(operand));
      case TANH -> between(type, -1, 1).withNan(nan);
      case ATAN -> between(type, -2, 2).withNan(nan);
      case ASIN, ACOS -> between(type, -2, 4).withNan(!between(type, -1, 1).includes(operand));
      case EXP, COSH -> between(type, 0, INFINITY).withNan(nan);
      default -> Range.all(type);
    };
  }

  static Range binary(BinaryOp op, Range left, Range right) {
    Type type = left.type();
    boolean nan = left.nan() || right.nan();
    if (op == BinaryOp.POWER || !left.hasNumbers() || !right.hasNumbers()) {
      return Range.all(type);
    }
    return switch (op) {
      case ATAN2 -> between(type, -4, 4).withNan(nan);
      case REMAINDER -> remainder(left, right).withNan(nan || isUnbounded(left) || hasZero(right));
      case DIVIDE -> hasZero(right) ? Range.all(type) : corners(op, left, right, nan);
      case MULTIPLY ->
          corners(
              op,
              left,
              right,
              nan
                  || (hasZero(left) && isUnbounded(right))
                  || (hasZero(right) && isUnbounded(left)));
      default -> corners(op, left, right, nan);
    };
  }

  private static Range corners(BinaryOp op, Range left, Range right, boolean nan) {
    Type type = left.type();
    Range result = Range.none(type);
    for (long a : new long[] {left.least(), left.greatest()}) {
      for (long b : new long[] {right.least(), right.greatest()}) {
        result = result.join(Range.of(type, op.apply(type, a, b)));
      }
    }
    return result.nan() ? Range.all(type) : result.withNan(nan);
  }

  /** It has the sign of the left operand and is no larger than either. */
  private static Range remainder(Range left, Range right) {
    Type type = left.type();
    double limit = type.decode(unary(UnaryOp.ABS, right).greatest());
    return left.join(between(type, -0.0, 0.0)).meet(between(type, -limit, limit));
  }

  private static Range ends(UnaryOp op, Range operand) {
    Type type = operand.type();
    return operand.hasNumbers()
        ? Range.of(type, op.apply(type, operand.least()))
            .join(Range.of(type, op.apply(type, operand.greatest())))
        : Range.none(type);
  }

  private static Range between(Type type, double low, double high) {
    return Range.of(type, type.encode(low)).join(Range.of(type, type.encode(high)));
  }

  private static boolean hasZero(Range range) {
    return !range.where(Relation.EQ, Range.of(range.type(), 0)).isEmpty();
  }

  private static boolean isUnbounded(Range range) {
    Type type = range.type();
    return range.low() == Ranks.least(type) || range.high() == Ranks.greatest(type);
  }
}
