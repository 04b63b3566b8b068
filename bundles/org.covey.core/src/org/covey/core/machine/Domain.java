package org.covey.core.machine;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The values from {@code low} to {@code high} of a type, and how they are written. An enumeration
 * has a label for each.
 */
public record Domain(Type type, long low, long high, List<String> labels) {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d+)([eE][+-]?\\d{1,4})?");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final double LARGEST_PLAIN = 1e15;

  private static final int DIGITS_OF_AN_INT = 9;

  public Domain {
    labels = List.copyOf(labels);
  }

  /** Every finite value of the type. */
  public static Domain of(Type type) {
    return range(type, type.min(), type.max());
  }

  public static Domain range(Type type, long low, long high) {
    return new Domain(type, low, high, List.of());
  }

  /** The labels stand for 0, 1, 2 and so on. */
  public static Domain labelled(List<String> labels) {
    return new Domain(Type.I32, 0, labels.size() - 1L, labels);
  }

  public boolean isEnumeration() {
    return !labels.isEmpty();
  }

  public boolean contains(long value) {
    return Relation.LE.test(type, low, value) && Relation.LE.test(type, value, high);
  }

  /** The value nearest to zero. */
  public long simplest() {
    if (contains(0)) {
      return 0;
    }
    return Relation.GT.test(type, low, 0) ? low : high;
  }

  /** Text that {@link #parse} reads back to the same bits. Booleans are 0 and 1. */
  public String format(long value) {
    if (isEnumeration() && contains(value)) {
      return labels.get((int) (value - low));
    }
    if (!type.isFloat()) {
      return value >= 0 ? Long.toString(value) : type.exact(value).toString();
    }
    double number = type.decode(value);
    if (Math.abs(number) < LARGEST_PLAIN && value == type.encode((double) (long) number)) {
      return Long.toString((long) number);
    }
    return type == Type.F32 ? Float.toString((float) number) : Double.toString(number);
  }

  /**
   * Reads a value of the type, which may lie outside the range.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public long parse(String text) {
    String word = text.strip();
    if (isEnumeration()) {
      // A C enum can hold a number that has no label, and that is how it is written.
      boolean isUnlabelled =
          !labels.contains(word) && WHOLE.matcher(word).matches() && !contains(parseInteger(word));
      return isUnlabelled ? parseInteger(word) : low + labelIndex(word);
    }
    String lower = word.toLowerCase(Locale.ROOT);
    if (type.isFloat()) {
      return parseFloat(lower);
    }
    return parseInteger(
        switch (lower) {
          case "true" -> "1";
          case "false" -> "0";
          default -> word;
        });
  }

  private int labelIndex(String word) {
    List<String> matches =
        labels.contains(word)
            ? List.of(word)
            : labels.stream().filter(word::equalsIgnoreCase).toList();
    if (matches.size() != 1) {
      throw new IllegalArgumentException("'" + word + "' is not one of " + this);
    }
    return labels.indexOf(matches.get(0));
  }

  private long parseFloat(String word) {
    return type.encode(
        switch (word) {
          case "nan" -> Double.NaN;
          case "inf", "infinity" -> Double.POSITIVE_INFINITY;
          case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
          default ->
              type == Type.F32
                  ? Float.parseFloat(decimal(word))
                  : Double.parseDouble(decimal(word));
        });
  }

  private long parseInteger(String word) {
    if (isSmallCount(word)) {
      int count = Integer.parseInt(word);
      if (Long.compareUnsigned(count, type.max()) <= 0) {
        return count;
      }
    }
    BigDecimal number = new BigDecimal(decimal(word));
    if (number.stripTrailingZeros().scale() > 0) {
      throw new IllegalArgumentException("'" + word + "' is not a whole number");
    }
    if (!type.holds(number.toBigInteger())) {
      throw new IllegalArgumentException(word + " is outside " + of(type));
    }
    return number.longValue();
  }

  /** A long test has millions of numbers, nearly all of this kind. */
  private static boolean isSmallCount(String word) {
    boolean digits = !word.isEmpty() && word.length() <= DIGITS_OF_AN_INT;
    for (int i = 0; digits && i < word.length(); i++) {
      digits = word.charAt(i) >= '0' && word.charAt(i) <= '9';
    }
    return digits;
  }

  private static String decimal(String word) {
    if (word.length() > Limits.DIGITS) {
      throw new IllegalArgumentException("a number has at most " + Limits.DIGITS + " characters");
    }
    if (!DECIMAL.matcher(word).matches()) {
      throw new IllegalArgumentException("'" + word + "' is not a number");
    }
    return word;
  }

  @Override
  public String toString() {
    return isEnumeration() ? String.join(" | ", labels) : format(low) + ".." + format(high);
  }
}
