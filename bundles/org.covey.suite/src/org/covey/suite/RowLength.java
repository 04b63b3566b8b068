package org.covey.suite;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.NumberStyle;
import org.covey.language.load.StepCondition;
import org.covey.language.syntax.FormulaWords;

/**
 * What a test's {@code repeat} cell says: a count, a time, or a condition to wait for.
 *
 * @param steps with a condition, the most that the row may take
 * @param until empty if the row has a fixed length
 */
record RowLength(long steps, String until) {
  private static final Domain COUNTS = Domain.range(Type.I64, 1, 1_000_000_000_000L);
  private static final long LONGEST_WAIT = 10_000_000;
  private static final Pattern WITH_UNIT =
      Pattern.compile("([\\d.,]++(?:[eE][+-]?\\d{1,3})?) ?(\\p{L}+)");
  private static final Pattern UNTIL = Pattern.compile("(?i)until\\b ?(.*)");
  private static final String WITHIN = " within ";

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  static RowLength parse(String cell, Optional<BigDecimal> period, NumberStyle style) {
    if (cell.isEmpty()) {
      return new RowLength(1, "");
    } else if (!Character.isLetter(cell.charAt(0))) {
      return new RowLength(stepsOf(cell, period, style), "");
    }
    Matcher until = UNTIL.matcher(cell);
    if (!until.matches()) {
      return new RowLength(stepsOf(cell, period, style), "");
    }
    String rest = until.group(1);
    int within = StringUtils.lastIndexOfIgnoreCase(rest, WITHIN);
    if (within <= 0) {
      throw new IllegalArgumentException(
          "give a condition and how long to wait for it, as in 'until speed > 30 within 500'");
    }
    long bound = stepsOf(rest.substring(within + WITHIN.length()), period, style);
    if (bound > LONGEST_WAIT) {
      throw new IllegalArgumentException("a row waits for at most " + LONGEST_WAIT + " steps");
    }
    return new RowLength(bound, rest.substring(0, within));
  }

  /** Of a count such as {@code 10} or {@code 10 steps}, or a time such as {@code 2.5 s}. */
  static long stepsOf(String text, Optional<BigDecimal> period, NumberStyle style) {
    Matcher timed =
        text.isEmpty() || Character.isDigit(text.charAt(text.length() - 1))
            ? null
            : WITH_UNIT.matcher(text);
    if (timed == null || !timed.matches()) {
      return ValueText.parseWithin(COUNTS, style.normalise(text));
    }
    String number = style.normalise(timed.group(1));
    String unit = timed.group(2).replaceAll("[µμ]", "u");
    if (!FormulaWords.isUnit(unit)) {
      throw new IllegalArgumentException(
          "'" + timed.group(2) + "' is no unit of time; write steps, us, ms, s, min or h");
    }
    Optional<BigDecimal> seconds = FormulaWords.secondsOf(unit);
    if (seconds.isEmpty()) {
      return ValueText.parseWithin(COUNTS, number);
    } else if (period.isEmpty()) {
      throw new IllegalArgumentException(
          "the model has no period, so '" + text + "' is no number of steps; count the steps");
    }
    // The domain words what is wrong with a number.
    Domain.of(Type.F64).parse(number);
    BigDecimal[] steps =
        new BigDecimal(number).multiply(seconds.get()).divideAndRemainder(period.get());
    if (steps[1].signum() != 0 || steps[0].signum() == 0) {
      throw new IllegalArgumentException(
          "%s is not a whole number of the model's steps of %s s, or is none"
              .formatted(text, period.get().stripTrailingZeros().toPlainString()));
    } else if (steps[0].compareTo(BigDecimal.valueOf(COUNTS.high())) > 0) {
      throw new IllegalArgumentException("a row has at most " + COUNTS.high() + " steps");
    }
    return steps[0].longValueExact();
  }

  /** With its condition in the names that the model has now. */
  RowLength following(Map<String, String> formerNames) {
    return waits() && !formerNames.isEmpty()
        ? new RowLength(steps, StepCondition.renamed(until, formerNames))
        : this;
  }

  /** The cell that this was read from, with the other's condition. */
  String respelled(String cell, RowLength other) {
    int start = StringUtils.lastIndexOfIgnoreCase(cell, WITHIN) - until.length();
    return cell.substring(0, start) + other.until + cell.substring(start + until.length());
  }

  boolean waits() {
    return !until.isEmpty();
  }
}
