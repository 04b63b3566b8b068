package org.covey.ui.plot;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.suite.ReportPhrases;
import org.covey.ui.trace.StepWindow;

/** Round numbers of steps or of seconds along the time axis. */
final class AxisTicks {
  private AxisTicks() {}

  /** The position is one of a {@link StepWindow}. */
  record AxisTick(double position, String text) {}

  /** At most about so many. A step's number stands at its middle, and a time at its start. */
  static List<AxisTick> of(StepWindow window, Optional<BigDecimal> period, int most) {
    double unit = period.map(BigDecimal::doubleValue).orElse(1.0);
    BigDecimal gap = round(Math.max(1, window.span() / Math.max(1, most)) * unit);
    List<AxisTick> ticks = new ArrayList<>();
    for (BigDecimal at =
            BigDecimal.valueOf(window.from() * unit)
                .divide(gap, 0, RoundingMode.FLOOR)
                .multiply(gap);
        at.doubleValue() / unit <= window.to() + 1;
        at = at.add(gap)) {
      AxisTick tick =
          period.isPresent()
              ? new AxisTick(
                  at.doubleValue() / unit, at.stripTrailingZeros().toPlainString() + " s")
              : new AxisTick(at.doubleValue() - 0.5, ReportPhrases.number(at.longValue()));
      if (tick.position >= window.from() && tick.position <= window.to()) {
        ticks.add(tick);
      }
    }
    return ticks;
  }

  /** The least of 1, 2 and 5 times a power of ten that is not below the amount. */
  static BigDecimal round(double amount) {
    BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(amount)));
    return IntStream.of(1, 2, 5)
        .mapToObj(digit -> power.multiply(BigDecimal.valueOf(digit)))
        .filter(round -> round.doubleValue() >= amount)
        .findFirst()
        .orElse(power.scaleByPowerOfTen(1));
  }
}
