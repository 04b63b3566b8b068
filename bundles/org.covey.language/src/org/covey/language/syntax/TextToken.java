package org.covey.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, number, quotation, comment or sign. Any text can be split into these, however broken. */
public record TextToken(Kind kind, int offset, String text) {
  private static final Pattern PATTERN =
      Pattern.compile(
          "(//[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z))"
              + "|(\"(?:\\\\.|[^\"\\\\\\r\\n])*+\"?"
              + "|@(?:'(?:\\\\.|[^'\\\\\\r\\n])*+'?|[\\p{L}\\p{M}\\w.-]*+))"
              + "|('(?:\\\\.|[^'\\\\\\r\\n])*+'?)"
              + "|(\\d(?:[eE][+-]\\d|\\.\\d|\\w)*+)"
              + "|([\\p{L}_][\\p{L}\\p{M}\\d_]*+)"
              + "|(\\.\\.|->|[^\\s\\u00A0\\uFEFF])");

  /** In the order of the pattern's groups. */
  public enum Kind {
    COMMENT,
    /** Also a requirement's tag. */
    STRING,
    QUOTED,
    NUMBER,
    WORD,
    SIGN
  }

  /** The text's tokens; what lies between them is white space. */
  public static List<TextToken> scan(String text) {
    List<TextToken> tokens = new ArrayList<>();
    Kind[] kinds = Kind.values();
    Matcher matcher = PATTERN.matcher(text);
    while (matcher.find()) {
      int group = 1;
      while (matcher.start(group) < 0) {
        group++;
      }
      tokens.add(new TextToken(kinds[group - 1], matcher.start(), matcher.group()));
    }
    return tokens;
  }

  /** The text without its comments, and with one space wherever it has any between tokens. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    int end = -1;
    for (TextToken token : scan(text)) {
      if (token.kind != Kind.COMMENT) {
        line.append(end >= 0 && token.offset > end ? " " : "").append(token.text);
        end = token.end();
      }
    }
    return line.toString();
  }

  public int end() {
    return offset + text.length();
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED;
  }
}
