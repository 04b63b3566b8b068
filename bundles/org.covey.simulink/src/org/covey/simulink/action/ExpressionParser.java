package org.covey.simulink.action;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.covey.simulink.action.Token.Sort;
import org.covey.simulink.code.Refusal;

/** Parses expressions, by the precedence of C or of MATLAB. */
public final class ExpressionParser {
  private static final int LARGEST = 400;
  private static final List<String> C_LEVELS =
      List.of("||", "&&", "|", "&", "== != ~= <>", "< <= > >=", "<< >>", "+ -", "* / %%");
  private static final List<String> MATLAB_LEVELS =
      List.of("||", "&&", "|", "&", "== ~= != < <= > >=", ":", "+ -", "* / .* ./");
  private static final int XOR_LEVEL = 3;

  /** What a line end or a space means where the parser stands. */
  private enum Place {
    STATEMENT,
    BRACKETS,
    MATRIX
  }

  private final Tokens tokens;
  private final boolean caretIsXor;
  private final List<String> levels;
  private Place place = Place.STATEMENT;
  private int depth;

  ExpressionParser(Tokens tokens, boolean bitOperators) {
    this.tokens = tokens;
    caretIsXor = bitOperators && !tokens.isMatlab();
    levels = new ArrayList<>(tokens.isMatlab() ? MATLAB_LEVELS : C_LEVELS);
    if (caretIsXor) {
      levels.add(XOR_LEVEL, "^");
    }
  }

  /** A whole text that is one MATLAB expression. */
  public static Syntax parse(String text) {
    return parse(text, true);
  }

  public static Syntax parse(String text, boolean isMatlab) {
    Tokens tokens = new Tokens(text, isMatlab);
    Syntax expression = new ExpressionParser(tokens, false).bracketed();
    tokens.expectEnd();
    return expression;
  }

  Syntax expression() {
    return binary(0);
  }

  /** An expression that may go on over lines. */
  Syntax bracketed() {
    return within(Place.BRACKETS, this::expression);
  }

  private <T> T within(Place inner, Supplier<T> parse) {
    Place outer = place;
    place = inner;
    T result = parse.get();
    place = outer;
    return result;
  }

  private void deepen() {
    if (++depth > LARGEST) {
      throw new Refusal("the expression nests deeper than " + LARGEST + " operators");
    }
  }

  private Syntax binary(int level) {
    if (level == levels.size()) {
      return prefixed();
    }
    int outer = depth;
    Syntax left = binary(level + 1);
    while (atOperator(levels.get(level))) {
      deepen();
      String operator = tokens.next().text();
      Syntax right = binary(level + 1);
      if (operator.equals(":")) {
        left =
            tokens.accept(":")
                ? new Syntax.Range(left, right, binary(level + 1))
                : new Syntax.Range(left, new Syntax.Numeral("1"), right);
      } else {
        left = new Syntax.Binary(operator, left, right);
      }
    }
    depth = outer;
    return left;
  }

  private boolean atOperator(String operators) {
    if (place == Place.BRACKETS) {
      tokens.skip("\n");
    }
    boolean startsElement =
        place == Place.MATRIX
            && tokens.at("+", "-")
            && tokens.peek().afterSpace()
            && !tokens.peek(1).afterSpace();
    return !startsElement && tokens.at(operators.split(" "));
  }

  private Syntax prefixed() {
    int outer = depth;
    deepen();
    tokens.skip("\n");
    Syntax result =
        tokens.at("-", "+", "!", "~")
            ? new Syntax.Unary(tokens.next().text(), prefixed())
            : power();
    depth = outer;
    return result;
  }

  private Syntax power() {
    Syntax base = postfixed();
    while (!caretIsXor && tokens.at("^", ".^")) {
      deepen();
      base =
          new Syntax.Binary(
              tokens.next().text(), base, tokens.at("-", "+") ? prefixed() : postfixed());
    }
    return base;
  }

  private Syntax postfixed() {
    Syntax result = primary();
    while (!(place == Place.MATRIX && tokens.peek().afterSpace())) {
      if (tokens.at("(")) {
        result = new Syntax.Apply(result, arguments());
      } else if (!tokens.isMatlab() && tokens.accept("[")) {
        result = new Syntax.Subscript(result, bracketed());
        tokens.expect("]");
      } else if (tokens.accept(".")) {
        result = new Syntax.Field(result, tokens.name());
      } else if (tokens.accept("'", ".'")) {
        result = new Syntax.Unary("'", result);
      } else {
        break;
      }
      deepen();
    }
    return result;
  }

  /** A dotted name, perhaps with arguments: as much as a trigger can be. */
  Syntax trigger() {
    Syntax result = new Syntax.Name(tokens.name());
    while (tokens.accept(".")) {
      result = new Syntax.Field(result, tokens.name());
    }
    return tokens.at("(") ? new Syntax.Apply(result, arguments()) : result;
  }

  private List<Syntax> arguments() {
    tokens.expect("(");
    List<Syntax> arguments = new ArrayList<>();
    while (!tokens.accept(")")) {
      if (!arguments.isEmpty()) {
        tokens.expect(",");
      }
      arguments.add(tokens.accept(":") ? new Syntax.Name(":") : bracketed());
    }
    return arguments;
  }

  private Syntax primary() {
    Token token = tokens.peek();
    if (token.sort() == Sort.NUMBER) {
      return new Syntax.Numeral(tokens.next().text());
    } else if (token.sort() == Sort.STRING) {
      return new Syntax.Quoted(tokens.next().text());
    } else if (tokens.accept("(")) {
      Syntax inner = bracketed();
      tokens.expect(")");
      return inner;
    } else if (tokens.accept("[", "{")) {
      return within(Place.MATRIX, () -> matrix(token.is("[") ? "]" : "}"));
    }
    return new Syntax.Name(tokens.name());
  }

  private Syntax matrix(String closer) {
    List<List<Syntax>> rows = new ArrayList<>();
    for (tokens.skip(";", "\n"); !tokens.accept(closer); tokens.skip(";", "\n")) {
      List<Syntax> row = new ArrayList<>();
      while (!tokens.at(";", "\n", closer)) {
        boolean isIgnored = tokens.at("~") && (tokens.peek(1).is(",") || tokens.peek(1).is(closer));
        row.add(isIgnored ? new Syntax.Name(tokens.next().text()) : expression());
        tokens.accept(",");
      }
      rows.add(row);
    }
    return new Syntax.Matrix(rows);
  }
}
