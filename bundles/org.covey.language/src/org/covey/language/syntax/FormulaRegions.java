package org.covey.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the parts of any text that depend on their surroundings. Each is recognised by tokens that
 * mean nothing else in the language, so its words stay free as names. A formula runs to the end of
 * its line, and on over the lines that are indented more than the one that started it.
 */
public final class FormulaRegions {
  private static final List<String> HEADS = List.of("requirement", "define", "invariant", "assume");
  private static final Pattern NAME =
      Pattern.compile(
          "\\h++([\\p{L}\\w][\\p{L}\\p{M}\\w.-]*+|'(?:\\\\.|[^'\\\\\\r\\n])++')"
              + "(?=\\s*+\"|\\h*+:|\\h*+\\(\\s*+(?:[\\p{L}\\w]++|'[^'\\r\\n]*+')\\s*+=\\s*+\")");
  private static final Set<String> MEMBERS =
      Set.of(
          "const",
          "function",
          "chart",
          "local",
          "enum",
          "tag",
          "period",
          "input",
          "output",
          "struct",
          "instance");

  /** What a region is. */
  public enum Kind {
    REQUIREMENT,
    NAME,
    DEFINE,
    FORMULA;

    /** The character that the grammar's terminal for it matches. */
    public char standIn() {
      return switch (this) {
        case REQUIREMENT -> '\uFDD0';
        case NAME -> '\uFDD1';
        case DEFINE -> '\uFDD2';
        case FORMULA -> '\uFDD3';
      };
    }
  }

  /** The characters from start up to, but without, end. */
  public record Region(Kind kind, int start, int end) {}

  private final String text;
  private final List<TextToken> tokens;
  private final List<Region> found = new ArrayList<>();

  private FormulaRegions(String text) {
    this.text = text;
    tokens =
        HEADS.stream().anyMatch(text::contains)
            ? TextToken.scan(text).stream().filter(t -> t.kind() != TextToken.Kind.COMMENT).toList()
            : List.of();
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String word = wordAt(i);
      depth = Math.max(0, depth + (word.equals("{") ? 1 : word.equals("}") ? -1 : 0));
      i = depth == 0 ? member(i) : i;
    }
  }

  /** In the order of the text. */
  public static List<Region> in(String text) {
    return new FormulaRegions(text).found;
  }

  /** The formula, perhaps still empty, that a word typed at the offset would belong to. */
  public static Optional<Region> formulaAt(String text, int offset) {
    String typed = text.substring(0, offset) + "x" + text.substring(offset);
    return in(typed).stream()
        .filter(place -> place.kind == Kind.FORMULA && place.start <= offset && offset < place.end)
        .map(place -> new Region(Kind.FORMULA, place.start, place.end - 1))
        .findFirst();
  }

  /** Gives the index of the last token that it took. */
  private int member(int index) {
    TextToken first = tokens.get(index);
    Optional<MatchResult> name = requirementName(index);
    if (name.isPresent()) {
      found.add(new Region(Kind.REQUIREMENT, first.offset(), first.end()));
      found.add(new Region(Kind.NAME, name.get().start(1), name.get().end(1)));
      int next = index + 1;
      while (next < tokens.size() && tokens.get(next).offset() < name.get().end(1)) {
        next++;
      }
      next += wordAt(next).startsWith("\"") ? 1 : 0;
      if (wordAt(next).equals("(")) {
        do {
          next++;
        } while (next < tokens.size() && !wordAt(next - 1).equals(")") && !startsMember(next));
      }
      return wordAt(next).equals(":") ? formula(index, next + 1, false) : next - 1;
    } else if (isDefinition(index)) {
      found.add(new Region(Kind.DEFINE, first.offset(), first.end()));
      return formula(index, index + 3, false);
    }
    int colon = colonOfClaim(index);
    return colon < 0 ? index : formula(index, colon + 1, true);
  }

  private Optional<MatchResult> requirementName(int index) {
    if (!wordAt(index).equals("requirement")) {
      return Optional.empty();
    }
    Matcher name = NAME.matcher(text).region(tokens.get(index).end(), text.length());
    return name.lookingAt() ? Optional.of(name.toMatchResult()) : Optional.empty();
  }

  private boolean isDefinition(int index) {
    return wordAt(index).equals("define") && isName(index + 1) && wordAt(index + 2).equals("=");
  }

  private int colonOfClaim(int index) {
    if (!Set.of("assume", "invariant").contains(wordAt(index)) || !isName(index + 1)) {
      return -1;
    }
    int next = index + 2;
    while (wordAt(next).startsWith("@")) {
      next++;
    }
    return wordAt(next).equals(":") ? next : -1;
  }

  /** A claim's condition is a formula only if it could not be a plain expression. */
  private int formula(int head, int first, boolean onlyIfTemporal) {
    int indent = indentOf(head);
    int end = first;
    while (end < tokens.size() && !wordAt(end).equals("{") && continues(end, indent)) {
      end++;
    }
    if (end == first
        || (onlyIfTemporal && IntStream.range(first, end).noneMatch(this::isTemporal))) {
      return first - 1;
    }
    found.add(new Region(Kind.FORMULA, tokens.get(first).offset(), tokens.get(end - 1).end()));
    return end - 1;
  }

  private boolean continues(int index, int indent) {
    return !startsLine(index)
        || tokens.get(index).kind() == TextToken.Kind.SIGN
        || (indentOf(index) > indent && !startsMember(index));
  }

  private boolean startsMember(int index) {
    return requirementName(index).isPresent()
        || isDefinition(index)
        || colonOfClaim(index) >= 0
        || (MEMBERS.contains(wordAt(index))
            && isOperand(index + 1)
            && !FormulaWords.isKeyword(wordAt(index + 1)));
  }

  private boolean isTemporal(int index) {
    String word = wordAt(index);
    if (word.equals("=")) {
      return text.startsWith("=>", tokens.get(index).offset());
    } else if (word.equals("since")) {
      return isOperand(index - 1) || Set.of(")", "]").contains(wordAt(index - 1));
    } else if (word.equals("once") || word.equals("historically")) {
      return isOperand(index + 1)
          || (wordAt(index + 1).equals("!") && !wordAt(index + 2).equals("="))
          || FormulaWords.opensWindow(this::wordAt, index + 1);
    }
    return tokens.get(index).kind() == TextToken.Kind.NUMBER
        && (FormulaWords.isUnit(wordAt(index + 1)) || FormulaWords.isUnit(unitIn(word)));
  }

  private static String unitIn(String number) {
    return number.replaceFirst("^[\\d.]++", "");
  }

  private boolean isOperand(int index) {
    return (isName(index) && !Spelling.isKeyword(wordAt(index)))
        || (index < tokens.size() && tokens.get(index).kind() == TextToken.Kind.NUMBER);
  }

  private boolean isName(int index) {
    return index < tokens.size() && tokens.get(index).isName();
  }

  private String wordAt(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).text() : "";
  }

  private boolean startsLine(int index) {
    return index == 0 || lineStart(index, tokens.get(index - 1).end()) >= 0;
  }

  /** Negative if no line starts between the offset and the token. */
  private int lineStart(int index, int from) {
    for (int at = tokens.get(index).offset(); at > from; at--) {
      if (text.charAt(at - 1) == '\n' || text.charAt(at - 1) == '\r') {
        return at;
      }
    }
    return -1;
  }

  private int indentOf(int index) {
    if (!startsLine(index)) {
      return 0;
    }
    int start = Math.max(0, lineStart(index, index == 0 ? 0 : tokens.get(index - 1).end()));
    int end = start;
    while (text.charAt(end) == ' ' || text.charAt(end) == '\t') {
      end++;
    }
    return end - start;
  }
}
