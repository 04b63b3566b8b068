package org.covey.language.spec;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Amount;
import org.covey.language.model.Expression;
import org.covey.language.syntax.FormulaWords;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times in a formula into steps of a model, or nanoseconds of a log. A value holds until
 * the next step, so a time between two steps means the one that is in force then.
 *
 * @param rowLength in a log with times, the nanoseconds for which the current row holds
 */
record Timebase(Lowering lowering, @Nullable Variable rowLength) {
  private static final BigDecimal NANOSECOND = new BigDecimal("1e-9");
  private static final BigDecimal LONGEST = new BigDecimal("1e18");
  private static final String TICKS = "ticks";

  /** A constant time. */
  record Length(BigDecimal value, boolean inTicks, EObject at) {}

  /** Without a unit of its own it has the given one. */
  Length lengthOf(Expression written, String usualUnit) {
    Expression number = written instanceof Amount amount ? amount.getValue() : written;
    String unit = written instanceof Amount amount ? amount.getUnit() : null;
    Optional<BigDecimal> seconds = FormulaWords.secondsOf(unit == null ? usualUnit : unit);
    if (EcoreUtil2.eAllOfType(number, Amount.class).size() > 0) {
      throw lowering.reject(written, "a time has one unit, after its number");
    }
    BigDecimal value =
        constant(lowering.expressions().value(number))
            .filter(each -> each.signum() >= 0)
            .orElseThrow(() -> lowering.reject(written, "a time is a constant number, 0 or more"));
    if (seconds.isEmpty() && value.stripTrailingZeros().scale() > 0) {
      throw lowering.reject(
          written, "this counts ticks, and so is whole; or add a unit, as in 2 s");
    }
    return new Length(seconds.map(value::multiply).orElse(value), seconds.isEmpty(), written);
  }

  Length ticksUnlessStated(Expression written) {
    return lengthOf(written, TICKS);
  }

  /** As it was written, less the rounding of a sum such as 0.1 + 0.2. */
  static Optional<BigDecimal> constant(Value value) {
    if (!(value.code() instanceof Expr.Const number) || !value.isNumber()) {
      return Optional.empty();
    } else if (number.type().isInteger()) {
      return Optional.of(new BigDecimal(number.type().exact(number.value())));
    }
    MathContext digits = new MathContext(number.type() == Type.F32 ? 7 : 15);
    return Optional.of(number.type().decode(number.value()))
        .filter(Double::isFinite)
        .map(real -> BigDecimal.valueOf(real).round(digits));
  }

  TimeWindow window(@Nullable Length low, Length high, boolean looksAhead) {
    RoundingMode rounding = looksAhead ? RoundingMode.FLOOR : RoundingMode.CEILING;
    boolean inSteps = high.inTicks || rowLength == null;
    if (low == null || low.value.signum() == 0) {
      return new TimeWindow(0, count(high, rounding), inSteps);
    } else if (low.inTicks != high.inTicks) {
      throw lowering.reject(low.at, "give both bounds in ticks, or both as times");
    } else if (low.value.compareTo(high.value) > 0) {
      throw lowering.reject(low.at, "the lower bound comes first, but this one is the greater");
    }
    return new TimeWindow(count(low, rounding), count(high, rounding), inSteps);
  }

  /** In steps, or in nanoseconds. */
  long count(Length length, RoundingMode rounding) {
    BigDecimal unit = length.inTicks ? BigDecimal.ONE : secondsPerCount(length.at);
    BigDecimal count = length.value.divide(unit, 0, rounding);
    if (count.compareTo(LONGEST) > 0) {
      throw lowering.reject(length.at, "this time is too long to count; leave the bound out");
    }
    return count.longValueExact();
  }

  boolean countsSteps() {
    return rowLength == null;
  }

  BigDecimal secondsPerCount(EObject user) {
    return rowLength != null
        ? NANOSECOND
        : lowering
            .period()
            .orElseThrow(
                () -> lowering.reject(user, Lowering.NEEDS_PERIOD + ", or count in ticks"));
  }

  /** With one rounding, three steps of 0.1 s are 0.3 s and not a little more. */
  Expr seconds(Expr count, EObject user) {
    Code code = lowering.code(user);
    BigDecimal unit = secondsPerCount(user);
    int decimals = Math.max(0, unit.scale());
    Expr whole = code.real(unit.movePointRight(decimals).doubleValue());
    return code.binary(
        BinaryOp.DIVIDE,
        code.binary(BinaryOp.MULTIPLY, code.cast(Type.F64, count), whole),
        code.real(BigDecimal.TEN.pow(decimals).doubleValue()));
  }
}
