package org.covey.core.machine;

import java.math.BigDecimal;

/**
 * Conversions. To a boolean: not equal to zero. Between integers: wraps. To a float: rounds once,
 * to the nearest. From a float to an integer: truncates and saturates, and NaN gives zero.
 */
public final class Casts {
  private static final double TWO_TO_THE_63 = 0x1p63;

  private Casts() {}

  public static long apply(Type from, Type to, long value) {
    if (to == Type.BOOL) {
      return Relation.NE.test(from, value, 0) ? 1 : 0;
    }
    if (to == Type.F32 && !from.isFloat()) {
      return to.encode(from == Type.U64 ? from.exact(value).floatValue() : (float) value);
    }
    if (to.isFloat()) {
      return to.encode(from.decode(value));
    }
    return from.isFloat() ? truncate(from.decode(value), to) : to.wrap(value);
  }

  private static long truncate(double x, Type to) {
    if (x <= to.decode(to.min())) {
      return to.min();
    }
    if (x >= to.decode(to.max())) {
      return to.max();
    }
    return x >= TWO_TO_THE_63 ? new BigDecimal(x).longValue() : (long) x;
  }
}
