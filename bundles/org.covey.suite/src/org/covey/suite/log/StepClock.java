package org.covey.suite.log;

import java.math.BigDecimal;

/**
 * Tells which step first takes each row of a log. The first row's time is that of step 0, and a
 * step takes the last row at or before its time. A logger's clock wavers, so a row that is up to a
 * quarter of a step late counts too, if no row is nearer.
 */
final class StepClock {
  private static final BigDecimal FOUR = BigDecimal.valueOf(4);
  private static final int NANO_DIGITS = 9;

  private final BigDecimal period;
  private final long start;
  private long lastTime;
  private long lastStep;

  /** The period is in seconds, and times are in nanoseconds. */
  StepClock(BigDecimal period, long start) {
    this.period = period.movePointRight(NANO_DIGITS);
    this.start = start;
    lastTime = start;
  }

  /** Times do not go back. */
  long stepOf(long time) {
    if (time > lastTime) {
      BigDecimal[] steps = BigDecimal.valueOf(time - start).divideAndRemainder(period);
      BigDecimal late = steps[1];
      BigDecimal sinceLast = BigDecimal.valueOf(time - lastTime);
      boolean isNearest =
          late.multiply(FOUR).compareTo(period) <= 0 && late.add(late).compareTo(sinceLast) < 0;
      lastStep =
          steps[0].min(BigDecimal.valueOf(Long.MAX_VALUE / 2)).longValue() + (isNearest ? 0 : 1);
      lastTime = time;
    }
    return lastStep;
  }
}
