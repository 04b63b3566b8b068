package org.covey.ui.plot;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.suite.Ramp;
import org.covey.suite.ReportPhrases;
import org.covey.ui.trace.TracedSignal;

/** A level or a ramp that is drawn on an input, with values of its domain at both ends. */
public record PenStroke(TracedSignal input, long firstStep, long first, long lastStep, long last) {
  /** The most steps that one stroke may cover, as it is written out step by step. */
  public static final int LONGEST = 2_000_000;

  /** A hand that wavers by so many pixels means a level. */
  private static final int WAVER = 3;

  /** From where the button went down to where the pointer is, in either direction. */
  static PenStroke between(
      TracedSignal input, LevelScale scale, long fromStep, int fromY, long toStep, int toY) {
    long to = snapped(input, scale, toY);
    long from = snapped(input, scale, fromY);
    if (!input.isNumber() || fromStep == toStep) {
      from = to;
    } else if (Math.abs(toY - fromY) <= WAVER) {
      to = from;
    }
    return fromStep <= toStep
        ? new PenStroke(input, fromStep, from, toStep, to)
        : new PenStroke(input, toStep, to, fromStep, from);
  }

  /** The nearest label, or round number that a pixel can tell from the next, within the range. */
  private static long snapped(TracedSignal input, LevelScale scale, int y) {
    Domain domain = input.domain();
    Type type = domain.type();
    double level = scale.level(y) + (domain.isEnumeration() ? (double) domain.low() : 0);
    double pixel = Math.abs(scale.level(y) - scale.level(y + 1));
    if (Double.isFinite(level) && Double.isFinite(pixel) && pixel > 0) {
      BigDecimal grain =
          input.isNumber()
              ? AxisTicks.round(type.isFloat() ? pixel : Math.max(1, pixel))
              : BigDecimal.ONE;
      level =
          BigDecimal.valueOf(level)
              .divide(grain, 0, RoundingMode.HALF_UP)
              .multiply(grain)
              .doubleValue();
    }
    if (!(level > type.decode(domain.low()))) {
      return domain.low();
    } else if (level >= type.decode(domain.high())) {
      return domain.high();
    }
    return type.isFloat() ? type.encode(level) : BigDecimal.valueOf(level).longValue();
  }

  public long steps() {
    return lastStep - firstStep + 1;
  }

  /** One for each step, as the ramp of a test's cell gives them. */
  public long[] values() {
    LongUnaryOperator at =
        first == last ? any -> first : new Ramp(input.domain().type(), first, last, steps())::at;
    return LongStream.range(0, steps()).map(at).toArray();
  }

  /** For example {@code 0..40 in steps 11 to 30}. */
  String describe() {
    return input.text(first)
        + (first == last ? "" : ".." + input.text(last))
        + (steps() == 1 ? " in step " : " in steps " + ReportPhrases.number(firstStep) + " to ")
        + ReportPhrases.number(lastStep);
  }
}
