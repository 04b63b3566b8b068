package org.covey.suite;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;

/**
 * How far an output may be from its expected value.
 *
 * @param isRelative whether the amount is a percentage of that value
 */
public record Tolerance(BigDecimal amount, boolean isRelative) {
  public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, false);

  private static final Pattern TEXT =
      Pattern.compile("((?:\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})(?:[eE][+-]?\\d{1,3})?) ?(%?)");

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public static Tolerance parse(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a tolerance such as 0.5, 1e-6 or 0.1%");
    }
    return new Tolerance(new BigDecimal(parts.group(1)), !parts.group(2).isEmpty());
  }

  /** A finite value as its cell shows it, so that 0.3 within 0.1 ends at 0.4. */
  public static BigDecimal decimal(Type type, long value) {
    return new BigDecimal(Domain.of(type).format(value));
  }

  public BigDecimal around(BigDecimal expected) {
    return isRelative ? expected.abs().multiply(amount).movePointLeft(2) : amount;
  }

  public ToleranceBand window(Type type, long expected) {
    if (isNone() || !Double.isFinite(type.decode(expected))) {
      return ToleranceBand.exactly(type, expected);
    }
    BigDecimal centre = decimal(type, expected);
    return ToleranceBand.between(type, centre.subtract(around(centre)), centre.add(around(centre)));
  }

  /** Whichever allows more around this value. */
  public Tolerance orWider(Tolerance other, Type type, long expected) {
    if (isNone() || other.isNone() || !Double.isFinite(type.decode(expected))) {
      return isNone() ? other : this;
    }
    BigDecimal centre = decimal(type, expected);
    return around(centre).compareTo(other.around(centre)) >= 0 ? this : other;
  }

  public boolean isNone() {
    return amount.signum() == 0;
  }

  /** An expected value with this tolerance, in ASCII, which no spreadsheet garbles. */
  public String cellFor(String value) {
    return isNone() ? value : value + " +- " + this;
  }

  /** Follows an expected value in a message. */
  public String suffix() {
    return isNone() ? "" : " within " + this;
  }

  @Override
  public String toString() {
    return amount.stripTrailingZeros().toPlainString() + (isRelative ? "%" : "");
  }
}
