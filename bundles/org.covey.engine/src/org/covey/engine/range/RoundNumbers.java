package org.covey.engine.range;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.DoubleStream;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;

/** Numbers that are easy to read. */
public final class RoundNumbers {
  private static final int MOST_DIGITS = 6;

  private RoundNumbers() {}

  /** How many significant digits a value takes to write; more than any number if it is none. */
  public static int digits(Type type, long value) {
    if (!Double.isFinite(type.decode(value))) {
      return Integer.MAX_VALUE;
    }
    return type.decode(value) == 0
        ? 0
        : new BigDecimal(Domain.of(type).format(value)).stripTrailingZeros().precision();
  }

  /** Whether a finite value is short to write and not next to zero. */
  static boolean isRound(Type type, long value) {
    return value == 0
        || (digits(type, value) <= MOST_DIGITS && Math.abs(type.decode(value)) > Float.MIN_NORMAL);
  }

  /** Values of the type on both sides of the value, those with the fewest digits first. */
  public static List<Long> near(Type type, long value) {
    double number = type.decode(value);
    if (type == Type.BOOL || !Double.isFinite(number)) {
      return List.of();
    }
    DoubleStream.Builder round = DoubleStream.builder();
    if (Math.abs(number) < 1) {
      round.add(Math.copySign(1, number));
    }
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
      for (RoundingMode mode : List.of(RoundingMode.DOWN, RoundingMode.UP)) {
        double near = BigDecimal.valueOf(number).round(new MathContext(digits, mode)).doubleValue();
        round.add(near);
        // The rounded number is often the very bound that the value had to pass.
        round.add(near + (mode == RoundingMode.DOWN ? Math.signum(number) : -Math.signum(number)));
      }
    }
    return round
        .build()
        .mapToObj(near -> Casts.apply(Type.F64, type, Type.F64.encode(near)))
        .distinct()
        .toList();
  }
}
