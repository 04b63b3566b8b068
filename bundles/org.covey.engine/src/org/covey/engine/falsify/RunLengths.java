package org.covey.engine.falsify;

import java.util.SplittableRandom;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;

/**
 * How many steps a run needs to put a formula to the test.
 *
 * @param least enough to see all of its bounded windows once
 * @param most the same, unless a longer run can show more
 */
record RunLengths(int least, int most) {
  private static final int USUAL_EXTRA = 128;

  /** No run is longer than the limit. */
  static RunLengths of(Temporal formula, int limit) {
    boolean endless =
        formula
            .parts()
            .anyMatch(part -> part instanceof Temporal.Future ahead && !ahead.window().isBounded());
    double needed = 1 + span(formula, endless);
    return needed > limit
        ? new RunLengths(1, limit)
        : new RunLengths((int) needed, endless ? limit : (int) needed);
  }

  private static double span(Temporal formula, boolean withPast) {
    double own =
        switch (formula.kind()) {
          case ATOM, NOT, JUNCTION -> 0;
          case SINCE -> withPast ? span(((Temporal.Since) formula).window()) : 0;
          case UNTIL, RELEASE -> span(((Temporal.Future) formula).window());
        };
    return own + formula.operands().stream().mapToDouble(f -> span(f, withPast)).max().orElse(0);
  }

  private static double span(TimeWindow window) {
    return window.isBounded() ? window.high() : window.low();
  }

  boolean isOpen() {
    return least < most;
  }

  int usual() {
    return within(2.0 * least + USUAL_EXTRA);
  }

  /** Each round allows twice the length, and short runs stay as likely as long ones. */
  int drawn(int round, SplittableRandom random) {
    double extra = Math.min(most, Math.scalb((double) usual(), round));
    return within(least * (1 + random.nextDouble()) + Math.pow(extra, random.nextDouble()) - 1);
  }

  int near(int steps, SplittableRandom random) {
    return within(Math.rint(steps * Math.pow(2, random.nextDouble(-2, 1.5))));
  }

  private int within(double steps) {
    return (int) Math.max(least, Math.min(most, steps));
  }
}
