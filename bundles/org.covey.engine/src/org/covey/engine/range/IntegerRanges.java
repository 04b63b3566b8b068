package org.covey.engine.range;

import java.math.BigInteger;
import java.util.function.BinaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/** Interval arithmetic on integers and booleans: exact first, then wrapped into the type. */
final class IntegerRanges {
  private IntegerRanges() {}

  static Range unary(UnaryOp op, Range operand) {
    Type type = operand.type();
    BigInteger low = low(operand);
    BigInteger high = high(operand);
    return switch (op) {
      case NEGATE -> wrap(type, high.negate(), low.negate());
      case ABS -> wrap(type, low.max(high.negate()).max(BigInteger.ZERO), magnitude(operand));
      default -> wrap(type, high.not(), low.not());
    };
  }

  static Range binary(BinaryOp op, Range left, Range right) {
    long zero = Ranks.of(left.type(), 0);
    return switch (op) {
      case ADD -> corners(left, right, BigInteger::add);
      case SUBTRACT -> corners(left, right, BigInteger::subtract);
      case MULTIPLY -> corners(left, right, BigInteger::multiply);
      case DIVIDE ->
          corners(left, right.below(zero), BigInteger::divide)
              .join(corners(left, right.above(zero), BigInteger::divide));
      case REMAINDER -> remainder(left, right);
      case SHIFT_LEFT -> corners(left, distance(right), (a, b) -> a.shiftLeft(b.intValue()));
      case SHIFT_RIGHT -> corners(left, distance(right), (a, b) -> a.shiftRight(b.intValue()));
      default -> bitwise(op, left, right);
    };
  }

  /** For a function that rises or falls with each operand while the other is fixed. */
  private static Range corners(Range left, Range right, BinaryOperator<BigInteger> function) {
    if (right.isEmpty()) {
      return right;
    }
    BigInteger a = function.apply(low(left), low(right));
    BigInteger b = function.apply(low(left), high(right));
    BigInteger c = function.apply(high(left), low(right));
    BigInteger d = function.apply(high(left), high(right));
    return wrap(left.type(), a.min(b).min(c).min(d), a.max(b).max(c).max(d));
  }

  private static Range remainder(Range left, Range right) {
    if (magnitude(left).compareTo(low(right)) < 0) {
      return left;
    }
    BigInteger limit = magnitude(right).subtract(BigInteger.ONE);
    return wrap(
        left.type(),
        low(left).max(limit.negate()).min(BigInteger.ZERO),
        high(left).min(limit).max(BigInteger.ZERO));
  }

  private static Range distance(Range right) {
    Type type = right.type();
    Range possible = Range.of(type, 0).join(Range.of(type, type.bits() - 1L));
    return possible.includes(right) ? right : possible;
  }

  private static Range bitwise(BinaryOp op, Range left, Range right) {
    Type type = left.type();
    boolean leftNatural = low(left).signum() >= 0;
    boolean rightNatural = low(right).signum() >= 0;
    int bits = magnitude(left).max(magnitude(right)).bitLength();
    BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    if (op == BinaryOp.AND && (leftNatural || rightNatural)) {
      BigInteger high = (leftNatural ? high(left) : ones).min(rightNatural ? high(right) : ones);
      return wrap(type, BigInteger.ZERO, high);
    }
    if (leftNatural && rightNatural) {
      return wrap(type, op == BinaryOp.OR ? low(left).max(low(right)) : BigInteger.ZERO, ones);
    }
    return wrap(type, ones.not(), ones);
  }

  static Range wrap(Type type, BigInteger low, BigInteger high) {
    long from = Ranks.of(type, type.wrap(low.longValue()));
    long to = Ranks.of(type, type.wrap(high.longValue()));
    return from <= to && high.subtract(low).bitLength() <= type.bits()
        ? new Range(type, from, to, false)
        : Range.all(type);
  }

  private static BigInteger low(Range range) {
    return range.type().exact(range.least());
  }

  private static BigInteger high(Range range) {
    return range.type().exact(range.greatest());
  }

  private static BigInteger magnitude(Range range) {
    return low(range).abs().max(high(range).abs());
  }
}
