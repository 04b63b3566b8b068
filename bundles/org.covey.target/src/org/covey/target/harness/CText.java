package org.covey.target.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Type;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.RelativePaths;

/** Writes values and users' words as C, where they stay values and words. */
public final class CText {
  /** Even with four bytes to a character, this is within what C99 promises for a string. */
  private static final int LONGEST = 500;

  private CText() {}

  static String string(String text) {
    return whole(StringUtils.abbreviate(text, LONGEST));
  }

  /** A string of any length. */
  public static String whole(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (byte b : text.getBytes(UTF_8)) {
      if (b == '"' || b == '\\' || b == '?') {
        literal.append('\\').append((char) b);
      } else if (b == '\n') {
        literal.append("\\n");
      } else if (b >= ' ' && b <= '~') {
        literal.append((char) b);
      } else {
        literal.append("\\%03o".formatted(Byte.toUnsignedInt(b)));
      }
    }
    return literal.append('"').toString();
  }

  /** Safe inside a comment. */
  static String plain(String text) {
    return text.replaceAll("[^ -~]|[*?\\\\]", "_");
  }

  /**
   * Likewise, for a reader: it keeps all that cannot end the comment, nest one or join two lines.
   */
  public static String comment(String text) {
    return text.replaceAll("[\\p{C}\\p{Z}]+", " ")
        .replaceAll("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?)(?=\\?)", " ")
        .replaceAll("\\\\(?= |$)", "\\\\.")
        .strip();
  }

  /** The file as an {@code #include} in the other file names it. */
  public static String header(Path includer, Path file) {
    String name = RelativePaths.besides(includer, file);
    if (name.matches("(?s).*([\"\\\\\\p{Cc}]|\\?\\?).*")) {
      throw FileErrors.of(file, "C cannot #include a path with these characters; rename it");
    }
    return '"' + name + '"';
  }

  public static String number(Type type, long value) {
    if (!type.isFloat()) {
      boolean isLeast = type != Type.U64 && value == Long.MIN_VALUE;
      return isLeast
          ? "(" + (value + 1) + " - 1)"
          : type.exact(value) + (type == Type.U64 ? "u" : "");
    }
    double number = type.decode(value);
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY";
    }
    return type == Type.F32 ? (float) number + "f" : Double.toString(number);
  }

  /** The member of a {@code covey_value} that holds the type. */
  static String member(Type type) {
    return type.isFloat() ? "as_real" : type == Type.U64 ? "as_unsigned" : "as_signed";
  }

  static String resource(String name) {
    return resource(CText.class, name);
  }

  /** A text file in the package of the class. */
  public static String resource(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
