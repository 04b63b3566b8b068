package org.covey.frontend.exchange;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.language.syntax.Spelling;

/**
 * Translates the expressions of FRET's sentences, and the Lustre in which its variables are
 * defined. Both differ from the language: there {@code ^} is a power, and FRET's {@code !a = b}
 * negates the comparison.
 */
final class FretExpressions {
  private static final int DEEPEST = 100;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\d+(\\.\\d+)?([eE][+-]?\\d+)?|\\p{L}[\\p{L}\\d_.%]*(?<!\\.)|<->|<=>|->|=>|<=|>=|<>|!=|\\S");

  /** The infix operators by precedence, the loosest first. */
  enum Dialect {
    FRETISH("-> => <-> <=>", "| xor", "&", "< <= > >= = !=", "+ -", "* / mod", "^"),
    LUSTRE("->", "=>", "or xor", "and", "< <= > >= = <>", "+ -", "* / mod div");

    private final List<List<String>> levels;

    Dialect(String... levels) {
      this.levels = Stream.of(levels).map(Splitter.on(' ')::splitToList).toList();
    }

    int levelOf(String operator) {
      return Iterables.indexOf(levels, level -> level.contains(operator));
    }
  }

  private final Dialect dialect;
  private final List<String> tokens;
  private final Function<String, FretTerm> names;
  private BiFunction<FretTerm, Optional<FretTerm>, FretTerm> past = FretTerm::previous;
  private int position;
  private int depth;

  /** The function gives what a name stands for. */
  FretExpressions(Dialect dialect, String text, Function<String, FretTerm> names) {
    this.dialect = dialect;
    this.names = names;
    tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Has {@code pre} of a value, with its initial value if it has one, written in another way. */
  FretExpressions withPast(BiFunction<FretTerm, Optional<FretTerm>, FretTerm> writer) {
    past = writer;
    return this;
  }

  /** A token that is still to come, in lower case; empty past the end. */
  String peek(int ahead) {
    return position + ahead < tokens.size()
        ? tokens.get(position + ahead).toLowerCase(Locale.ROOT)
        : "";
  }

  String next() {
    if (position == tokens.size()) {
      throw new FretTerm.Untranslatable("it ends too soon");
    }
    return tokens.get(position++);
  }

  boolean skip(String token) {
    boolean isNext = peek(0).equals(token);
    position += isNext ? 1 : 0;
    return isNext;
  }

  /** An empty token stands for the end. */
  void expect(String token) {
    if (!skip(token)) {
      throw unexpected(next());
    }
  }

  static FretTerm.Untranslatable unexpected(String token) {
    return new FretTerm.Untranslatable("'%s' is not understood there".formatted(token));
  }

  FretTerm expression() {
    return from(0);
  }

  private FretTerm from(int least) {
    if (++depth > DEEPEST) {
      throw new FretTerm.Untranslatable("it nests deeper than " + DEEPEST + " levels");
    }
    FretTerm left = operand();
    for (int level = dialect.levelOf(peek(0)); level >= least; level = dialect.levelOf(peek(0))) {
      String operator = next().toLowerCase(Locale.ROOT);
      if (dialect == Dialect.FRETISH || level > 1) {
        left = FretTerm.infix(left, operator, from(level + 1));
      } else {
        // These two of Lustre's group to the right.
        left = level == 0 ? followedBy(left) : FretTerm.infix(left, operator, from(level));
      }
    }
    depth--;
    return left;
  }

  /** Lustre's {@code a -> b}: the first in the first step, and then the second. */
  private FretTerm followedBy(FretTerm first) {
    if (peek(0).equals("pre")
        && dialect.levelOf(peek(2)) < 0
        && !peek(2).equals("(")
        && !List.of("(", "-", "not", "if", "pre").contains(peek(1))) {
      next();
      return past.apply(operand(), Optional.of(first));
    }
    return FretTerm.choice(
        FretTerm.previous(FretTerm.atom("false"), Optional.of(FretTerm.atom("true"))),
        first,
        from(0));
  }

  private FretTerm operand() {
    String token = next();
    String word = token.toLowerCase(Locale.ROOT);
    if (token.equals("(")) {
      FretTerm inner = expression();
      expect(")");
      return inner;
    } else if (token.equals("-")) {
      return FretTerm.prefix("-", from(dialect.levelOf("*") + 1));
    } else if (dialect == Dialect.FRETISH
        ? word.equals("!") || word.equals("~")
        : token.equals("not")) {
      // Lustre's binds more tightly than a comparison.
      return FretTerm.prefix("!", from(dialect.levelOf("=") + (dialect == Dialect.LUSTRE ? 1 : 0)));
    } else if (dialect == Dialect.LUSTRE && token.equals("pre")) {
      return past.apply(from(Integer.MAX_VALUE), Optional.empty());
    } else if (word.equals("if")) {
      return conditional();
    } else if (word.equals("at") && peek(0).equals("the")) {
      return occurrence();
    } else if (word.equals("true") || word.equals("false") || Character.isDigit(token.charAt(0))) {
      return FretTerm.atom(word);
    } else if (!Character.isLetter(token.charAt(0))) {
      throw unexpected(token);
    }
    return skip("(") ? FretTerm.call(Spelling.quote(token), arguments()) : names.apply(token);
  }

  private FretTerm conditional() {
    FretTerm condition = expression();
    expect("then");
    FretTerm consequence = expression();
    if (dialect == Dialect.FRETISH) {
      return FretTerm.infix(condition, "=>", consequence);
    }
    expect("else");
    return FretTerm.choice(condition, consequence, expression());
  }

  /** As in {@code at the previous occurrence of p, q}. */
  private FretTerm occurrence() {
    expect("the");
    String function = skip("previous") ? "prevOcc" : "nextOcc";
    if (function.equals("nextOcc")) {
      expect("next");
    }
    expect("occurrence");
    expect("of");
    FretTerm event = expression();
    expect(",");
    return FretTerm.call(function, List.of(event, expression()));
  }

  private List<FretTerm> arguments() {
    List<FretTerm> arguments = new ArrayList<>();
    while (!skip(")")) {
      if (!arguments.isEmpty()) {
        expect(",");
      }
      arguments.add(expression());
    }
    return arguments;
  }
}
