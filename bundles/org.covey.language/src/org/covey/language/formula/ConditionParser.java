package org.covey.language.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Limits;
import org.covey.language.model.Amount;
import org.covey.language.model.Argument;
import org.covey.language.model.Binary;
import org.covey.language.model.BooleanLiteral;
import org.covey.language.model.Call;
import org.covey.language.model.Conditional;
import org.covey.language.model.Expression;
import org.covey.language.model.Index;
import org.covey.language.model.ModelFactory;
import org.covey.language.model.NumberLiteral;
import org.covey.language.model.Reference;
import org.covey.language.model.Timed;
import org.covey.language.model.Unary;
import org.covey.language.syntax.FormulaWords;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;
import org.covey.language.syntax.TextToken.Kind;

/**
 * Reads the language's expressions with the temporal operators and FRET's spellings. They bind as
 * in C, but for negation, which as in FRET takes a whole comparison. No expression that is valid in
 * the language changes its meaning by that.
 */
final class ConditionParser {
  private static final ModelFactory FACTORY = ModelFactory.eINSTANCE;
  private static final int LONGEST_CHAIN = 200;
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||", "or"),
          List.of("&&", "and"),
          List.of("|", "xor"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%", "mod"));
  private static final int EQUALITY = 5;
  private static final int ORDER = 6;
  private static final int SUM = 8;
  private static final List<String> UNITS =
      List.of("ticks", "seconds", "milliseconds", "microseconds", "minutes", "hours");

  private final FormulaTokens in;

  /** In a sentence, ^ is a power and ~ is a negation. */
  private final boolean isSentence;

  ConditionParser(FormulaTokens in, boolean isSentence) {
    this.in = in;
    this.isSentence = isSentence;
  }

  Expression expression() {
    return in.nested(
        () -> {
          TextToken first = in.peek(0);
          Expression condition = implication("");
          if (!in.accept("?")) {
            return condition;
          }
          Conditional choice = FACTORY.createConditional();
          choice.setCondition(condition);
          choice.setIfTrue(expression());
          in.expect(":");
          choice.setIfFalse(expression());
          return in.placed(choice, first);
        });
  }

  private Expression implication(String outer) {
    TextToken first = in.peek(0);
    Expression left = timedInfix();
    TextToken sign = in.peek(0);
    String operator = in.acceptAny(List.of("=>", "<=>")).orElse(null);
    if (operator == null) {
      return left;
    } else if (!outer.isEmpty() && (isSentence || !outer.equals(operator))) {
      throw in.fault(sign, "tools differ on which of these arrows comes first; add brackets");
    }
    return binary(left, operator, in.nested(() -> implication(operator)), first);
  }

  private Expression timedInfix() {
    TextToken first = in.peek(0);
    Expression left = level(0);
    String operator = in.acceptAny(List.of("until", "since")).orElse(null);
    if (operator == null) {
      return left;
    }
    Timed timed = timed(operator);
    timed.setLeft(left);
    timed.setRight(in.nested(this::timedInfix));
    return in.placed(timed, first);
  }

  private Timed timed(String operator) {
    Timed timed = FACTORY.createTimed();
    timed.setOperator(operator);
    if (in.accept("[")) {
      timed.setLow(amount(false));
      in.expect(",");
      timed.setHigh(amount(false));
      in.expect("]");
    }
    return timed;
  }

  /** A number with its unit, which may be left out unless it is needed. */
  Amount amount(boolean needsUnit) {
    TextToken first = in.peek(0);
    Expression value = in.nested(() -> level(SUM));
    if (value instanceof Amount whole) {
      return whole;
    } else if (needsUnit && !FormulaWords.isUnit(in.word(0))) {
      UNITS.forEach(in::sees);
      throw in.missing("a unit, such as seconds or ticks,");
    }
    return withUnit(value, first);
  }

  private Amount withUnit(Expression value, TextToken first) {
    Amount amount = FACTORY.createAmount();
    amount.setValue(value);
    if (FormulaWords.isUnit(in.word(0))) {
      amount.setUnit(in.word(0));
      in.accept(in.word(0));
    }
    return in.placed(amount, first);
  }

  private Expression level(int level) {
    if (level == LEVELS.size()) {
      return prefix();
    }
    TextToken first = in.peek(0);
    Expression left = level(level + 1);
    for (int chain = 0; LEVELS.get(level).contains(in.word(0)) && !startsClause(); chain++) {
      if (chain == LONGEST_CHAIN) {
        throw in.fault(in.peek(0), "at most " + chain + " operators form a chain; add brackets");
      } else if (chain > 0 && level == ORDER) {
        throw in.fault(in.peek(0), "comparisons form no chain; write a < b && b < c");
      }
      String operator = in.word(0);
      TextToken sign = in.peek(0);
      in.accept(operator);
      Expression right = level(level + 1);
      left =
          switch (operator) {
            case "mod" -> call("mod", List.of(left, right), first, sign);
            case "and" -> binary(left, "&&", right, first);
            case "or" -> binary(left, "||", right, first);
            default -> binary(left, operator, right, first);
          };
    }
    return left;
  }

  /** As in {@code upon a or upon b}. */
  private boolean startsClause() {
    return isSentence
        && in.peek(0).kind() == Kind.WORD
        && FormulaWords.QUALIFIERS.contains(in.word(1));
  }

  private Expression prefix() {
    TextToken first = in.peek(0);
    String word = in.word(0);
    if (in.isAtEnd()) {
      in.expectsOperand = true;
      in.expected.addAll(isSentence ? List.of() : FormulaWords.PREFIXES);
      throw in.missing("a name or a value");
    } else if (word.equals("!") || (word.equals("~") && isSentence) || isPrefix("not")) {
      in.accept(word);
      return unary("!", in.nested(() -> level(EQUALITY)), first);
    } else if (word.equals("-") || word.equals("~")) {
      in.next();
      return unary(word, in.nested(this::prefix), first);
    } else if (FormulaWords.PREFIXES.stream().anyMatch(this::isPrefix)) {
      in.accept(word);
      Timed timed = timed(word);
      timed.setRight(in.nested(() -> level(EQUALITY)));
      return in.placed(timed, first);
    } else if (in.accept("if")) {
      Expression cause = expression();
      in.expect("then");
      return binary(cause, "=>", expression(), first);
    }
    for (String side : List.of("previous", "next")) {
      if (in.accept("at the " + side + " occurrence of")) {
        Expression event = expression();
        in.expect(",");
        String function = side.equals("next") ? "nextOcc" : "prevOcc";
        return call(function, List.of(event, expression()), first, first);
      }
    }
    Expression base = primary();
    TextToken sign = in.peek(0);
    return isSentence && in.accept("^")
        ? call("pow", List.of(base, in.nested(this::prefix)), first, sign)
        : base;
  }

  /** Whether the word comes next as an operator, and not as a name. */
  private boolean isPrefix(String operator) {
    if (!in.word(0).equals(operator)) {
      return false;
    }
    TextToken next = in.peek(1);
    return next.kind() == Kind.SIGN
        ? Set.of("(", "!", "~").contains(next.text())
            || (next.text().isEmpty() && !isSentence && in.isUnfinished)
            || (next.text().equals("-") && in.peek(2).offset() == next.end())
            || (!operator.equals("not") && opensWindow())
        : !FormulaWords.followsOperand(next.text()) && !in.word(2).equals("shall");
  }

  /** A bracket that is still open, or has a comma, is no index. */
  private boolean opensWindow() {
    return in.word(1).equals("[") && (FormulaWords.opensWindow(in::word, 1) || !in.has("]"));
  }

  private Expression primary() {
    TextToken first = in.peek(0);
    if (in.accept("(")) {
      Expression inner = expression();
      in.expect(")");
      return inner;
    } else if (first.kind() == Kind.NUMBER) {
      if (first.text().length() > Limits.DIGITS) {
        throw in.fault(first, "a number has at most " + Limits.DIGITS + " characters");
      }
      NumberLiteral number = FACTORY.createNumberLiteral();
      number.setText(in.next().text());
      in.placed(number, first);
      boolean hasUnit = FormulaWords.isUnit(in.word(0)) && !in.word(1).equals("shall");
      return hasUnit ? withUnit(number, first) : number;
    } else if (in.acceptAny(List.of("true", "false")).isPresent()) {
      BooleanLiteral truth = FACTORY.createBooleanLiteral();
      truth.setValue(first.text().equalsIgnoreCase("true"));
      return in.placed(truth, first);
    } else if (!isName(0) || (isSentence && isSentenceWord())) {
      throw in.missing("a name or a value");
    }
    return in.word(1).equals("(") ? call() : indexed();
  }

  private boolean isSentenceWord() {
    return Set.of("shall", "satisfy").contains(in.word(0))
        || (in.word(0).equals("the") && in.peek(1).isName());
  }

  /** FRET puts a name with spaces in double quotes. */
  boolean isName(int ahead) {
    return in.peek(ahead).isName() || in.peek(ahead).text().startsWith("\"");
  }

  private String name() {
    TextToken token = in.next();
    String text = token.text();
    if (token.kind() != Kind.WORD && (text.length() < 3 || !text.endsWith(text.substring(0, 1)))) {
      throw in.fault(token, "a quoted name must end on its line, and cannot be empty");
    }
    return Spelling.unquote(text);
  }

  private Expression indexed() {
    TextToken first = in.peek(0);
    Reference reference = FACTORY.createReference();
    List<TextToken> names = new ArrayList<>();
    do {
      names.add(in.peek(0));
      reference.getPath().add(name());
    } while (in.peek(0).offset() == names.get(names.size() - 1).end()
        && isName(1)
        && in.accept("."));
    Expression result = in.placed(reference, first, names);
    for (int dimensions = 0; dimensions < LONGEST_CHAIN && in.accept("["); dimensions++) {
      Index index = FACTORY.createIndex();
      index.setArray(result);
      index.setIndex(expression());
      in.expect("]");
      result = in.placed(index, first);
    }
    return result;
  }

  private Expression call() {
    TextToken first = in.peek(0);
    Call call = FACTORY.createCall();
    call.setFunction(name());
    in.expect("(");
    if (!in.accept(")")) {
      do {
        TextToken start = in.peek(0);
        Argument argument = FACTORY.createArgument();
        if (isName(0) && in.word(1).equals(":")) {
          argument.setName(name());
          in.next();
        }
        Expression value = expression();
        argument.setValue(FormulaWords.isUnit(in.word(0)) ? withUnit(value, start) : value);
        call.getArguments().add(in.placed(argument, start));
      } while (in.accept(","));
      in.expect(")");
    }
    return in.placed(call, first, List.of(first));
  }

  private Expression call(String function, List<Expression> values, TextToken first, TextToken at) {
    Call call = FACTORY.createCall();
    call.setFunction(function);
    for (Expression value : values) {
      Argument argument = FACTORY.createArgument();
      argument.setValue(value);
      call.getArguments().add(in.placed(argument, first));
    }
    return in.placed(call, first, List.of(at));
  }

  Expression unary(String operator, Expression operand, TextToken first) {
    Unary unary = FACTORY.createUnary();
    unary.setOperator(operator);
    unary.setOperand(operand);
    return in.placed(unary, first);
  }

  Expression binary(Expression left, String operator, Expression right, TextToken first) {
    Binary binary = FACTORY.createBinary();
    binary.setLeft(left);
    binary.setOperator(operator);
    binary.setRight(right);
    return in.placed(binary, first);
  }
}
