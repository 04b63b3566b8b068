package org.covey.language.formula;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.covey.language.syntax.TextToken;
import org.covey.language.syntax.TextToken.Kind;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.util.ITextRegion;
import org.eclipse.xtext.util.TextRegion;

/** A formula's tokens and the place among them, with a note of what was looked for at their end. */
final class FormulaTokens {
  private static final int MOST_TOKENS = 4000;
  private static final int DEEPEST = 100;
  private static final Pattern SIGN =
      Pattern.compile("<=>|<->|=>|->|==|!=|~=|<>|<=|>=|<<|>>|&&|\\|\\|");
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}++|\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "<->", "<=>", "->", "=>", "=", "==", "~=", "!=", "<>", "!=", "≠", "!=", "≤", "<=", "≥",
          ">=");

  /** The tokens that were read as keywords. */
  final List<TextToken> keywords = new ArrayList<>();

  /** The phrases that could follow the last token. */
  final Set<String> expected = new LinkedHashSet<>();

  boolean expectsOperand;

  /** Whether more is about to be typed. */
  boolean isUnfinished;

  private final List<TextToken> tokens = new ArrayList<>();
  private final TextToken end;
  private final int base;
  private int position;
  private int depth;

  /** The base is the formula's offset in the text that holds it. */
  FormulaTokens(String text, int base) {
    this.base = base;
    end = new TextToken(Kind.SIGN, text.length(), "");
    int taken = 0;
    for (TextToken token : TextToken.scan(text)) {
      if (token.kind() == Kind.COMMENT || token.end() <= taken) {
        continue;
      }
      int start = Math.max(taken, token.offset());
      Matcher whole =
          (token.kind() == Kind.NUMBER ? NUMBER : SIGN).matcher(text).region(start, text.length());
      boolean isSplit =
          (token.kind() == Kind.NUMBER || token.kind() == Kind.SIGN) && whole.lookingAt();
      taken = isSplit ? whole.end() : token.end();
      tokens.add(new TextToken(token.kind(), start, text.substring(start, taken)));
      if (token.kind() == Kind.NUMBER && taken < token.end()) {
        tokens.add(new TextToken(Kind.WORD, taken, text.substring(taken, token.end())));
      }
    }
  }

  void requireShort() {
    if (tokens.size() > MOST_TOKENS) {
      throw fault(
          tokens.get(MOST_TOKENS),
          "a formula has at most " + MOST_TOKENS + " words and signs; split it up");
    }
  }

  /** Reads something that may nest. */
  <T> T nested(Supplier<T> part) {
    if (++depth > DEEPEST) {
      throw fault(peek(0), "this nests more than " + DEEPEST + " levels deep; split it up");
    }
    T read = part.get();
    depth--;
    return read;
  }

  TextToken peek(int ahead) {
    return position + ahead < tokens.size() ? tokens.get(position + ahead) : end;
  }

  /** A word in lower case, or a sign in its one spelling; empty past the end. */
  String word(int ahead) {
    String text = peek(ahead).text();
    return peek(ahead).kind() == Kind.WORD
        ? text.toLowerCase(Locale.ROOT)
        : SPELLINGS.getOrDefault(text, text);
  }

  boolean has(String word) {
    return IntStream.range(0, tokens.size() - position).anyMatch(i -> word(i).equals(word));
  }

  boolean isAtEnd() {
    return position == tokens.size();
  }

  TextToken next() {
    return tokens.get(position++);
  }

  /** Whether the words of the phrase come next. */
  boolean sees(String phrase) {
    List<String> words = List.of(phrase.split(" "));
    for (int i = 0; i < words.size(); i++) {
      if (word(i).isEmpty() && Character.isLetter(phrase.charAt(0))) {
        expected.add(String.join(" ", words.subList(i, words.size())));
      }
      if (!word(i).equals(words.get(i))) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String phrase) {
    boolean isThere = sees(phrase);
    for (int words = phrase.split(" ", -1).length; isThere && words > 0; words--) {
      TextToken token = next();
      if (token.kind() == Kind.WORD) {
        keywords.add(token);
      }
    }
    return isThere;
  }

  /** The first of the phrases that comes next. */
  Optional<String> acceptAny(List<String> phrases) {
    return phrases.stream().filter(this::accept).findFirst();
  }

  void expect(String phrase) {
    if (!accept(phrase)) {
      throw missing("'" + phrase + "'");
    }
  }

  FormulaFault missing(String what) {
    return isAtEnd()
        ? fault(
            tokens.isEmpty() ? end : tokens.get(position - 1),
            "the formula ends too early; " + what + " is missing")
        : fault(peek(0), "expected " + what + " before '" + peek(0).text() + "'");
  }

  FormulaFault fault(TextToken token, String message) {
    return new FormulaFault(base + token.offset(), token.text().length(), message);
  }

  ITextRegion regionOf(TextToken token) {
    return new TextRegion(base + token.offset(), token.text().length());
  }

  /** Notes that the element runs from the token to the last that was read. */
  <T extends EObject> T placed(T element, TextToken first) {
    return placed(element, first, List.of());
  }

  <T extends EObject> T placed(T element, TextToken first, List<TextToken> names) {
    int length = tokens.get(position - 1).end() - first.offset();
    element
        .eAdapters()
        .add(
            new FormulaSpans(
                new TextRegion(base + first.offset(), length),
                names.stream().map(this::regionOf).toList()));
    return element;
  }
}
