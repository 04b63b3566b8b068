package org.covey.c.check;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;

/** The whole numbers from low to high. Doubles hold them, so only small ones are ever narrowed. */
record Interval(double low, double high) {
  private static final double EXACT = 0x1p53;

  static Interval of(Type type) {
    return of(Domain.of(type));
  }

  static Interval of(Domain domain) {
    return new Interval(domain.type().decode(domain.low()), domain.type().decode(domain.high()));
  }

  boolean isEmpty() {
    return low > high;
  }

  Interval or(Interval other) {
    return new Interval(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** All of the type, if a value might wrap around in it. */
  Interval in(Type type) {
    Interval all = of(type);
    boolean fits = low >= Math.max(all.low, -EXACT) && high <= Math.min(all.high, EXACT);
    return fits && type.isInteger() ? this : all;
  }

  Interval apply(BinaryOp op, Interval right, Type type) {
    boolean positive = low >= 0 && right.low > 0;
    Interval result =
        switch (op) {
          case ADD -> new Interval(low + right.low, high + right.high);
          case SUBTRACT -> new Interval(low - right.high, high - right.low);
          case MULTIPLY -> positive ? new Interval(low * right.low, high * right.high) : of(type);
          case DIVIDE ->
              right.low > 0 && right.low == right.high ? divided(right.low, true) : of(type);
          case SHIFT_RIGHT ->
              right.low == right.high && right.low >= 0 && right.low < type.bits()
                  ? divided(Math.pow(2, right.low), false)
                  : of(type);
          case REMAINDER ->
              right.low > 0 ? new Interval(low < 0 ? 1 - right.high : 0, right.high - 1) : of(type);
          case AND -> right.low >= 0 ? new Interval(0, right.high) : of(type);
          default -> of(type);
        };
    return result.in(type);
  }

  private Interval divided(double divisor, boolean towardsZero) {
    double least = Math.floor(low / divisor);
    double greatest = Math.floor(high / divisor);
    return new Interval(least, towardsZero && high < 0 ? greatest + 1 : greatest);
  }

  /** Those of its values for which the relation to some value of the other has this truth. */
  Interval where(Relation relation, boolean truth, Interval other) {
    if (Math.abs(other.low) > EXACT || Math.abs(other.high) > EXACT) {
      return this;
    }
    Interval below = new Interval(low, Math.min(high, other.high - 1));
    Interval above = new Interval(Math.max(low, other.low + 1), high);
    Interval atMost = new Interval(low, Math.min(high, other.high));
    Interval atLeast = new Interval(Math.max(low, other.low), high);
    return switch (relation) {
      case LT -> truth ? below : atLeast;
      case LE -> truth ? atMost : above;
      case GT -> truth ? above : atMost;
      case GE -> truth ? atLeast : below;
      case EQ, NE ->
          truth == (relation == Relation.EQ)
              ? new Interval(atLeast.low, atMost.high)
              : below.isEmpty() ? above : above.isEmpty() ? below : this;
    };
  }
}
