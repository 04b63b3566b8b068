package org.covey.core.machine;

/**
 * The distances from now, both ends included, at which a temporal operator looks.
 *
 * @param inSteps if not, they are nanoseconds of a log, in which a row holds until the next
 */
public record TimeWindow(long low, long high, boolean inSteps) {
  public static final TimeWindow ALL = new TimeWindow(0, Long.MAX_VALUE, true);
  public static final TimeWindow ONE_STEP = steps(1, 1);

  public static TimeWindow steps(long low, long high) {
    return new TimeWindow(low, high, true);
  }

  public boolean isBounded() {
    return high != Long.MAX_VALUE;
  }
}
