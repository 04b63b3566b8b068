package org.covey.target.java;

import java.util.stream.Collectors;
import org.covey.target.readable.CodeLines;

/** Writes users' words as Java, where they stay words. */
final class JavaText {
  private JavaText() {}

  static CodeLines lines() {
    return new CodeLines(2);
  }

  /** A string literal. */
  static String literal(String value) {
    return '"' + ascii(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** Text that cannot end the comment that it stands in. */
  static String comment(String value) {
    return ascii(value.replace("\\", "\\\\").replace("*/", "* /"));
  }

  private static String ascii(String value) {
    return value
        .chars()
        .mapToObj(
            c -> c < ' ' ? " " : c > '~' ? String.format("\\u%04x", c) : Character.toString(c))
        .collect(Collectors.joining());
  }
}
