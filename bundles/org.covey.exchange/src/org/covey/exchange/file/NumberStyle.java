package org.covey.exchange.file;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which character a file's separator leaves for the decimal mark. */
public enum NumberStyle {
  POINT,
  /** A file with semicolons, where a point may also group thousands. */
  COMMA,
  /** A file with tabs, where either may group thousands. */
  EITHER;

  private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=\\d),(?=\\d)");
  private static final Pattern GROUPED =
      Pattern.compile("(?<![\\w.,]\\d?)(?<!\\d)[1-9]\\d{0,2}([.,])\\d{3}(?![\\deE])");

  /**
   * The text with decimal points and plain minus signs.
   *
   * @throws IllegalArgumentException if a number could be read in two ways
   */
  public String normalise(String text) {
    String plain = text.replace('−', '-');
    if (this == POINT) {
      return plain;
    }
    Matcher grouped = GROUPED.matcher(plain.replace("..", "  "));
    while (grouped.find()) {
      if (grouped.group(1).equals(this == COMMA ? "." : ",")) {
        throw new IllegalArgumentException(
            "'%s' could be a fraction or thousands; write %s or %s0"
                .formatted(
                    grouped.group(), grouped.group().replaceAll("[.,]", ""), grouped.group()));
      }
    }
    return DECIMAL_COMMA.matcher(plain).replaceAll(".");
  }
}
