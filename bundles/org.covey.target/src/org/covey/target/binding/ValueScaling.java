package org.covey.target.binding;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.suite.Tolerance;
import org.covey.suite.ToleranceBand;

/**
 * How a value of the model is held in C: the model's value is the C value times the factor, plus
 * the offset.
 *
 * @param code the values that fit in C
 * @param values if not empty, the C value for each of the model's, in place of the arithmetic
 */
public record ValueScaling(
    Domain model,
    Domain code,
    BigDecimal factor,
    BigDecimal offset,
    Map<Long, Long> values,
    Tolerance tolerance) {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  static ValueScaling none(Domain domain, Tolerance tolerance) {
    return new ValueScaling(domain, domain, BigDecimal.ONE, BigDecimal.ZERO, Map.of(), tolerance);
  }

  ValueScaling within(Tolerance other) {
    return new ValueScaling(model, code, factor, offset, values, other);
  }

  public boolean isScaled() {
    return factor.compareTo(BigDecimal.ONE) != 0 || offset.signum() != 0;
  }

  /**
   * The nearest value that C can hold.
   *
   * @throws IllegalArgumentException with a message for the user, if that is out of range
   */
  long toC(long value) {
    Type type = code.type();
    if (model.equals(code) && !isScaled() && values.isEmpty()) {
      return value;
    } else if (!values.isEmpty()) {
      return mapped(value);
    } else if (type.isFloat()) {
      long raw =
          type.encode(
              isScaled() ? unscaled(decimal(value)).doubleValue() : model.type().decode(value));
      if (!code.contains(raw)) {
        throw new IllegalArgumentException(
            model.format(value) + " is outside the C type's " + code);
      }
      return raw;
    }
    BigInteger raw = unscaled(decimal(value)).setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (!type.holds(raw) || !code.contains(raw.longValue())) {
      throw new IllegalArgumentException(
          "%s%s is outside the C type's %s"
              .formatted(model.format(value), isScaled() ? ", scaled to " + raw + "," : "", code));
    }
    return raw.longValue();
  }

  /** Whether C may be unable to hold a value that is in its range. */
  boolean mayRound() {
    Type type = code.type();
    boolean narrower =
        type.isFloat()
            ? type == Type.F32
                ? model.type() != type
                : model.type().isInteger() && model.type().bits() == Long.SIZE
            : model.type().isFloat();
    return values.isEmpty() && (isScaled() || narrower);
  }

  /** The model's nearest value. A float in C stands for the decimal that it prints as. */
  long fromC(long raw) {
    BigDecimal value = scaled(raw);
    return model.type().isFloat()
        ? model.type().encode(value.doubleValue())
        : value.setScale(0, RoundingMode.HALF_UP).longValue();
  }

  /** Whether no two of the model's values are the same in C. */
  boolean isReversible() {
    return Set.copyOf(values.values()).size() == values.size();
  }

  /**
   * The model's value for any that the C code gives.
   *
   * @throws IllegalArgumentException with a message for the user, if the model has none
   */
  long reversed(long raw) {
    double number = code.type().decode(raw);
    if (values.isEmpty() && !isScaled() && code.type() == model.type()) {
      return raw;
    } else if (values.isEmpty() && Double.isFinite(number)) {
      return model.type() == Type.BOOL ? Math.min(1, Math.abs(fromC(raw))) : fromC(raw);
    } else if (values.isEmpty() && model.type().isFloat()) {
      return model.type().encode(number);
    }
    return values.entrySet().stream()
        .filter(entry -> entry.getValue() == raw)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the model has no value for the code's " + code.format(raw)))
        .getKey();
  }

  private long mapped(long value) {
    Long raw = values.get(value);
    if (raw == null) {
      throw new IllegalArgumentException("\"values\" has nothing for " + model.format(value));
    }
    return raw;
  }

  /** The C values that pass as the expected one. The nearest that C can hold always does. */
  public ToleranceBand window(long expected) {
    Type type = code.type();
    double number = model.type().decode(expected);
    if (!values.isEmpty()) {
      return ToleranceBand.exactly(type, mapped(expected));
    } else if (!isScaled() && type == model.type()) {
      return tolerance.window(type, expected);
    } else if (!Double.isFinite(number)) {
      return type.isFloat()
          ? ToleranceBand.exactly(type, type.encode(number))
          : new ToleranceBand(type, 1, 0);
    }
    BigDecimal centre = decimal(expected);
    BigDecimal radius = tolerance.around(centre);
    if (!type.isFloat() && factor.compareTo(BigDecimal.ONE) != 0) {
      radius = radius.max(factor.abs().multiply(HALF));
    } else if (model.type() == Type.F32 && type == Type.F64) {
      radius = radius.max(BigDecimal.valueOf(Math.ulp((float) number) / 2.0));
    }
    BigDecimal one = unscaled(centre.subtract(radius));
    BigDecimal other = unscaled(centre.add(radius));
    return ToleranceBand.between(type, one.min(other), one.max(other));
  }

  /**
   * The domain in which the code's values are plotted: the model's, unless that would round them.
   */
  Domain plotted() {
    return isPlottedAsTheModels() ? model : Domain.of(Type.F64);
  }

  private boolean isPlottedAsTheModels() {
    boolean areWhole = !code.type().isFloat() && !model.type().isFloat();
    return !values.isEmpty() || (!isScaled() && (areWhole || code.type() == model.type()));
  }

  /** A C value in that domain, or empty if the model has no value for it. */
  OptionalLong plotted(long raw) {
    double number = code.type().decode(raw);
    if (!values.isEmpty()) {
      return values.containsValue(raw) ? OptionalLong.of(reversed(raw)) : OptionalLong.empty();
    } else if (isPlottedAsTheModels()) {
      return OptionalLong.of(raw);
    }
    return OptionalLong.of(
        Type.F64.encode(Double.isFinite(number) ? scaled(raw).doubleValue() : number));
  }

  /** The C values that pass, in the model's units. */
  ToleranceBand plotted(ToleranceBand window) {
    if (isPlottedAsTheModels() || !window.contains(window.low())) {
      return window;
    }
    long low = plotted(window.low()).orElseThrow();
    long high = plotted(window.high()).orElseThrow();
    return factor.signum() < 0
        ? new ToleranceBand(Type.F64, high, low)
        : new ToleranceBand(Type.F64, low, high);
  }

  /** For example {@code 12.5 (out.power is 125)}, given its names in C and in the model. */
  public String describe(long raw, String symbol, String name) {
    String value = toModel(raw);
    String held = code.format(raw);
    if (symbol.equals(name) && value.equals(held)) {
      return value;
    }
    return value + " (" + symbol + (value.equals(held) ? "" : " is " + held) + ")";
  }

  /** A C value as the model would show it. */
  String toModel(long raw) {
    if (!values.isEmpty()) {
      return values.entrySet().stream()
          .filter(entry -> entry.getValue() == raw)
          .map(entry -> model.format(entry.getKey()))
          .findFirst()
          .orElse("none of its values");
    }
    return isScaled() && Double.isFinite(code.type().decode(raw))
        ? scaled(raw).round(MathContext.DECIMAL64).stripTrailingZeros().toPlainString()
        : code.format(raw);
  }

  private BigDecimal decimal(long value) {
    return Tolerance.decimal(model.type(), value);
  }

  private BigDecimal scaled(long raw) {
    return Tolerance.decimal(code.type(), raw).multiply(factor).add(offset);
  }

  private BigDecimal unscaled(BigDecimal value) {
    return value.subtract(offset).divide(factor, MathContext.DECIMAL128);
  }
}
