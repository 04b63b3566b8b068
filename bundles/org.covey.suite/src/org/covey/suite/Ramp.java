package org.covey.suite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.covey.core.machine.Type;

/**
 * Values on a straight line, exact at both ends. They are worked out in decimal, so that a ramp
 * from 0 to 1 passes through 0.3. Integers are rounded to the nearest, and halves away from zero.
 */
public final class Ramp {
  private final Type type;
  private final long from;
  private final long to;
  private final long last;
  private final BigDecimal rise;
  private final BigDecimal scaledStart;

  /** Both ends are finite, and there are at least two steps. */
  public Ramp(Type type, long from, long to, long steps) {
    this.type = type;
    this.from = from;
    this.to = to;
    last = steps - 1;
    BigDecimal start = Tolerance.decimal(type, from);
    rise = Tolerance.decimal(type, to).subtract(start);
    scaledStart = start.multiply(BigDecimal.valueOf(last));
  }

  /** Steps count from 0. */
  public long at(long step) {
    if (step == 0 || step == last) {
      return step == 0 ? from : to;
    }
    BigDecimal scaled = scaledStart.add(rise.multiply(BigDecimal.valueOf(step)));
    if (!type.isFloat()) {
      return scaled.divide(BigDecimal.valueOf(last), 0, RoundingMode.HALF_UP).longValue();
    }
    BigDecimal value = scaled.divide(BigDecimal.valueOf(last), MathContext.DECIMAL128);
    return type.encode(type == Type.F32 ? value.floatValue() : value.doubleValue());
  }
}
