package org.covey.ui.trace;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers for a place that has little room. */
public final class BriefNumbers {
  private static final MathContext DIGITS = new MathContext(7);
  private static final int LONGEST_PLAIN = 10;

  private BriefNumbers() {}

  public static String brief(double number) {
    return Double.isFinite(number) ? brief(BigDecimal.valueOf(number)) : Double.toString(number);
  }

  /** Any text that is no number stays as it is. */
  public static String brief(String text) {
    Double number = Doubles.tryParse(text);
    return number == null ? text : brief(number);
  }

  static String brief(BigDecimal number) {
    BigDecimal rounded = number.round(DIGITS).stripTrailingZeros();
    String plain = rounded.toPlainString();
    return plain.length() <= LONGEST_PLAIN ? plain : rounded.toString();
  }
}
