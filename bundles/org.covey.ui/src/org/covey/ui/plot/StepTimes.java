package org.covey.ui.plot;

import java.math.BigDecimal;
import java.util.Optional;
import org.covey.suite.ReportPhrases;

/** Steps in words. The first step is at 0 s, as in verdicts and for {@code time()}. */
public final class StepTimes {
  private StepTimes() {}

  /** For example {@code Step 251 (2.5 s)}. */
  static String describe(long step, Optional<BigDecimal> period) {
    return name(step) + time(step, period);
  }

  public static String name(long step) {
    return step == 0 ? "After reset" : "Step " + ReportPhrases.number(step);
  }

  /** In brackets after a space, or empty. */
  public static String time(long step, Optional<BigDecimal> period) {
    return period
        .filter(any -> step > 0)
        .map(each -> each.multiply(BigDecimal.valueOf(step - 1)).stripTrailingZeros())
        .map(seconds -> " (" + seconds.toPlainString() + " s)")
        .orElse("");
  }
}
