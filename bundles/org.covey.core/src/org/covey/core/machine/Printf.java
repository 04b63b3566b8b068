package org.covey.core.machine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The formats of {@link Stmt.Print}: {@code %d}, {@code %f}, {@code %.3f}, {@code %g} and {@code
 * %%}. Each conversion takes a value of any type, and {@code %d} prints a fraction as {@code %g}.
 */
public final class Printf {
  private static final Pattern CONVERSION = Pattern.compile("%(?:%|[dg]|(?:\\.(\\d{1,2}))?f)");
  private static final int DEFAULT_DIGITS = 6;

  private Printf() {}

  /** Whether every percent sign starts a known conversion. */
  public static boolean isValid(String format) {
    return !CONVERSION.matcher(format).replaceAll("").contains("%");
  }

  public static long valuesTaken(String format) {
    return CONVERSION.matcher(format).results().filter(m -> !m.group().equals("%%")).count();
  }

  /**
   * The format with each conversion that takes a value spelled as the function says, in their
   * order.
   */
  public static String respelled(String format, UnaryOperator<String> spelling) {
    return CONVERSION
        .matcher(format)
        .replaceAll(each -> each.group().equals("%%") ? "%%" : spelling.apply(each.group()));
  }

  public static String format(String format, List<Type> types, long[] values) {
    Matcher matcher = CONVERSION.matcher(format);
    StringBuilder text = new StringBuilder();
    int next = 0;
    while (matcher.find()) {
      if (matcher.group().equals("%%")) {
        matcher.appendReplacement(text, "%");
      } else {
        matcher.appendReplacement(text, convert(matcher, types.get(next), values[next]));
        next++;
      }
    }
    return matcher.appendTail(text).toString();
  }

  private static String convert(MatchResult conversion, Type type, long value) {
    if (!Double.isFinite(type.decode(value))) {
      return Domain.of(type).format(value);
    }
    BigDecimal number =
        type.isFloat() ? new BigDecimal(type.decode(value)) : new BigDecimal(type.exact(value));
    if (conversion.group().endsWith("f")) {
      String digits = conversion.group(1);
      int scale = digits == null ? DEFAULT_DIGITS : Integer.parseInt(digits);
      return number.setScale(scale, RoundingMode.HALF_EVEN).toPlainString();
    }
    if (conversion.group().equals("%g") || number.stripTrailingZeros().scale() > 0) {
      number = number.round(new MathContext(DEFAULT_DIGITS, RoundingMode.HALF_EVEN));
    }
    return number.stripTrailingZeros().toPlainString();
  }
}
