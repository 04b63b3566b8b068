package org.covey.frontend.log;

import com.google.common.hash.Hashing;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Type;
import org.covey.frontend.file.NumberStyle;

/** Reads a cell of a log. Each method throws an IllegalArgumentException, worded for the user. */
final class LogCells {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");
  private static final Pattern HEX = Pattern.compile("0[xX](\\p{XDigit}{1,13})");
  private static final Set<String> TRUE = Set.of("true", "on", "yes", "high");
  private static final Set<String> FALSE = Set.of("false", "off", "no", "low");
  private static final Domain NUMBERS = Domain.of(Type.F64);

  private LogCells() {}

  static boolean isDecimal(String text) {
    return text.length() <= Limits.DIGITS && DECIMAL.matcher(text).matches();
  }

  static double number(String cell, NumberStyle style) {
    if (cell.length() == 1 && cell.charAt(0) >= '0' && cell.charAt(0) <= '9') {
      return cell.charAt(0) - '0';
    }
    String text = style.normalise(cell);
    if (isDecimal(text)) {
      return Double.parseDouble(text);
    }
    Matcher hex = HEX.matcher(text);
    String word = text.toLowerCase(Locale.ROOT);
    if (hex.matches()) {
      return Long.parseLong(hex.group(1), 16);
    } else if (TRUE.contains(word) || FALSE.contains(word)) {
      return TRUE.contains(word) ? 1 : 0;
    }
    return Type.F64.decode(NUMBERS.parse(text));
  }

  static double truth(String cell, NumberStyle style) {
    double value = isValue(cell, style) ? number(cell, style) : Double.NaN;
    if (value != 0 && value != 1) {
      throw new IllegalArgumentException(
          "a requirement uses this column as a condition, but '%s' is not 0, 1, true or false; compare it there"
              .formatted(cell));
    }
    return value;
  }

  static boolean isValue(String cell, NumberStyle style) {
    try {
      number(cell, style);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * The number that stands for a word, in any letter case. A table of them could grow forever. A
   * switch keeps its value; low does not, since a column may have both off and low.
   */
  static long codeOf(String label) {
    String word = LogHeader.loose(label);
    return switch (word) {
      case "on", "true" -> 1;
      case "off", "false" -> 0;
      default -> Hashing.murmur3_128().hashUnencodedChars(word).asLong() >>> (Long.SIZE - 52);
    };
  }
}
