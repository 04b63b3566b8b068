package org.covey.language.syntax;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How names and strings are written in the text. */
public final class Spelling {
  private static final String LETTER = "A-Za-z_\\u00C0-\\u1FFF\\u3040-\\uD7FF";
  private static final Pattern PLAIN = Pattern.compile("[" + LETTER + "][" + LETTER + "0-9]*");
  private static final Pattern TAG = Pattern.compile("[" + LETTER + "0-9.-]+");
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
  private static final Set<String> RESERVED =
      Set.of(
          "any",
          "break",
          "continue",
          "chart",
          "const",
          "default",
          "during",
          "else",
          "entry",
          "enum",
          "exit",
          "false",
          "for",
          "function",
          "if",
          "in",
          "inner",
          "junction",
          "local",
          "parallel",
          "return",
          "then",
          "true",
          "var",
          "when",
          "while");

  private static final Set<String> ALSO_NAMES =
      Set.of(
          "on",
          "state",
          "period",
          "input",
          "output",
          "event",
          "table",
          "history",
          "block",
          "columns",
          "call",
          "flow",
          "task",
          "assume",
          "invariant",
          "tag",
          "import",
          "struct",
          "instance");

  private Spelling() {}

  /** Whether the grammar knows the word, even if it may be a name too. */
  public static boolean isKeyword(String word) {
    return isReserved(word) || ALSO_NAMES.contains(word);
  }

  /** Whether it is a keyword that is a name only in quotes. */
  public static boolean isReserved(String word) {
    return RESERVED.contains(word);
  }

  /** Whether some spelling of it exists: it is not empty and has one line. */
  public static boolean isPossible(String name) {
    return !name.isEmpty() && name.indexOf('\n') < 0 && name.indexOf('\r') < 0;
  }

  /** The name, in quotes if it needs them. */
  public static String quote(String name) {
    return PLAIN.matcher(name).matches() && !isReserved(name) ? name : enclose("'", name);
  }

  /** As {@link #quote}, but a column may be a bare number. */
  public static String quoteColumn(String name) {
    return DIGITS.matcher(name).matches() ? name : quote(name);
  }

  /** A requirement's tag, with its sign. */
  public static String quoteTag(String tag) {
    return "@" + (TAG.matcher(tag).matches() ? tag : enclose("'", tag));
  }

  /** The name of a requirement, which is a tag's word. */
  public static String quoteRequirement(String name) {
    return TAG.matcher(name).matches() && !name.matches("[.-].*") ? name : enclose("'", name);
  }

  /** Tags as they follow a name, each after a space. */
  public static String quoteTags(List<String> tags) {
    return tags.stream().map(tag -> " " + quoteTag(tag)).collect(Collectors.joining());
  }

  public static String quotePath(List<String> path) {
    return path.stream().map(Spelling::quote).collect(Collectors.joining("."));
  }

  public static String quoteString(String text) {
    return enclose("\"", text).replace("\n", "\\n").replace("\t", "\\t");
  }

  private static String enclose(String quote, String text) {
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
  }

  /** What a name or a string, as written, stands for. */
  public static String unquote(String written) {
    String text = withoutQuotes(written);
    // An accent is one character or two, by where the name was typed. A string may name a file.
    return written.startsWith("\"") ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static String withoutQuotes(String written) {
    if (written.length() < 2 || !(written.startsWith("'") || written.startsWith("\""))) {
      return written;
    }
    return ESCAPE
        .matcher(written.substring(1, written.length() - 1))
        .replaceAll(
            escape ->
                switch (escape.group(1)) {
                  case "n" -> "\n";
                  case "t" -> "\t";
                  default -> Matcher.quoteReplacement(escape.group(1));
                });
  }
}
