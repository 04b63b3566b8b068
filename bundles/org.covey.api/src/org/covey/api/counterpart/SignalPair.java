package org.covey.api.counterpart;

import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.mutant.DifferenceCode;
import org.covey.core.source.Location;
import org.covey.engine.equivalence.OutputPair;
import org.covey.suite.Tolerance;
import org.covey.target.binding.ValueScaling;

/**
 * An input, an output or a preset, as two models have it.
 *
 * @param secondName what the user calls the second
 * @param scaling whose model is the first, and whose code is the second
 */
record SignalPair(Port first, Port second, String secondName, ValueScaling scaling) {
  private static final Code CODE = new Code(Location.NONE);

  /** Keeps a value at the very edge of its tolerance from falling out of it by rounding. */
  private static final double SLACK = 1 + 1e-9;

  private static final int WHOLE_DIGITS = 9;

  /** Without the table of values. */
  Expr toFirst(Expr value) {
    return linear(value, scaling.factor(), scaling.offset(), BigDecimal.ONE, first.domain().type());
  }

  Expr toSecond(Expr value) {
    return linear(
        value, BigDecimal.ONE, scaling.offset().negate(), scaling.factor(), second.domain().type());
  }

  /** In whole numbers up to the one division, which then rounds as reading the decimal would. */
  private Expr linear(Expr value, BigDecimal times, BigDecimal plus, BigDecimal over, Type to) {
    if (!scaling.isScaled()) {
      return CODE.cast(to, value);
    }
    int digits =
        Stream.of(times, plus, over, BigDecimal.ONE)
            .mapToInt(each -> each.stripTrailingZeros().scale())
            .max()
            .orElseThrow();
    double[] whole =
        Stream.of(times, plus, over)
            .mapToDouble(each -> each.movePointRight(digits).doubleValue())
            .toArray();
    boolean isWhole =
        whole[2] == 1
            && !to.isFloat()
            && !value.type().isFloat()
            && value.type().bits() < Long.SIZE
            && Math.abs(whole[0]) + Math.abs(whole[1]) < Math.pow(10, WHOLE_DIGITS);
    Type type = isWhole ? Type.I64 : Type.F64;
    DoubleFunction<Expr> number = each -> CODE.cast(type, CODE.real(each));
    Expr sum =
        CODE.binary(
            BinaryOp.ADD,
            CODE.binary(BinaryOp.MULTIPLY, CODE.cast(type, value), number.apply(whole[0])),
            number.apply(whole[1]));
    Expr result = isWhole ? sum : CODE.binary(BinaryOp.DIVIDE, sum, number.apply(whole[2]));
    return CODE.cast(to, isWhole || to.isFloat() ? result : CODE.unary(UnaryOp.ROUND, result));
  }

  /** With {@code nearest}, the second agrees if it is as near to the first as its type allows. */
  OutputPair asOutputs(boolean nearest) {
    return new OutputPair(
        first,
        second,
        (one, other) -> differs(one, other, nearest),
        nearest ? raw -> scaling.describe(raw, secondName, first.name()) : second.domain()::format);
  }

  private Expr differs(Expr one, Expr other, boolean nearest) {
    if (!scaling.values().isEmpty()) {
      Expr differs = CODE.bool(true);
      for (Map.Entry<Long, Long> each : new TreeMap<>(scaling.values()).entrySet()) {
        Expr isIt = CODE.compare(Relation.EQ, one, CODE.constant(one.type(), each.getKey()));
        differs =
            CODE.choose(
                isIt,
                CODE.compare(Relation.NE, other, CODE.constant(other.type(), each.getValue())),
                differs);
      }
      return differs;
    }
    Expr differs = scaling.isScaled() ? CODE.bool(true) : unequal(one, other);
    if (scaling.isScaled() || !scaling.tolerance().isNone()) {
      differs = CODE.and(differs, isBeyondTolerance(one, other));
    }
    if (nearest
        && one.type() != other.type()
        && one.type().isFloat()
        && other.type().isFloat()
        && !scaling.isScaled()) {
      return CODE.and(
          differs, DifferenceCode.asOutputs(CODE.cast(Type.F32, one), CODE.cast(Type.F32, other)));
    }
    return scaling.isScaled() && other.type().isFloat()
        ? CODE.and(differs, DifferenceCode.asOutputs(toSecond(one), other))
        : differs;
  }

  /** As numbers, whatever their types. */
  private static Expr unequal(Expr one, Expr other) {
    if (one.type() == other.type()) {
      return DifferenceCode.asOutputs(one, other);
    }
    Type wide = one.type().isFloat() || other.type().isFloat() ? Type.F64 : Type.I64;
    Expr unequal = DifferenceCode.asOutputs(CODE.cast(wide, one), CODE.cast(wide, other));
    if (Stream.of(one, other)
        .noneMatch(each -> each.type().isInteger() && each.type().bits() == Long.SIZE)) {
      return unequal;
    } else if (wide == Type.F64) {
      Type whole = one.type().isFloat() ? other.type() : one.type();
      return CODE.or(
          unequal, CODE.compare(Relation.NE, CODE.cast(whole, one), CODE.cast(whole, other)));
    }
    return one.type() == Type.U64 || other.type() == Type.U64
        ? CODE.or(unequal, CODE.compare(Relation.LT, CODE.cast(wide, one), CODE.constant(wide, 0)))
        : unequal;
  }

  private Expr isBeyondTolerance(Expr one, Expr other) {
    Expr expected = CODE.cast(Type.F64, one);
    Expr actual = linear(other, scaling.factor(), scaling.offset(), BigDecimal.ONE, Type.F64);
    Expr gap = CODE.unary(UnaryOp.ABS, CODE.binary(BinaryOp.SUBTRACT, actual, expected));
    Tolerance tolerance = scaling.tolerance();
    Expr radius = CODE.real(tolerance.around(BigDecimal.ONE).doubleValue() * SLACK);
    if (tolerance.isRelative()) {
      radius = CODE.binary(BinaryOp.MULTIPLY, CODE.unary(UnaryOp.ABS, expected), radius);
    }
    Expr isFinite = CODE.compare(Relation.LE, gap, CODE.real(Double.MAX_VALUE));
    Expr isNear = CODE.and(isFinite, CODE.compare(Relation.LE, gap, radius));
    if (!other.type().isFloat() && scaling.factor().compareTo(BigDecimal.ONE) != 0) {
      isNear =
          CODE.or(
              isNear,
              CODE.compare(
                  Relation.LE, gap, CODE.real(scaling.factor().abs().doubleValue() / 2 * SLACK)));
    }
    return CODE.and(CODE.not(isNear), DifferenceCode.asOutputs(actual, expected));
  }
}
