package org.covey.frontend.exchange;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An expression in the language, printed with no more parentheses than it needs.
 *
 * @param binding how tightly its outermost operator binds
 */
record FretTerm(String text, Binding binding) {
  /** Each operator copies the text so far. */
  private static final int LONGEST = 20_000;

  /** The language's levels of precedence, the loosest first. */
  enum Binding {
    IMPLICATION,
    OR,
    AND,
    COMPARISON,
    SUM,
    PRODUCT,
    PREFIX,
    ATOM
  }

  /** Says why an expression of FRET has no form in the language. */
  static final class Untranslatable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Untranslatable(String reason) {
      super(reason);
    }
  }

  FretTerm {
    if (text.length() > LONGEST) {
      throw new Untranslatable("it has more than " + LONGEST + " characters");
    }
  }

  static FretTerm atom(String text) {
    return new FretTerm(text, Binding.ATOM);
  }

  static FretTerm call(String function, List<FretTerm> arguments) {
    return atom(
        arguments.stream()
            .map(FretTerm::text)
            .collect(Collectors.joining(", ", function + "(", ")")));
  }

  static FretTerm previous(FretTerm value, Optional<FretTerm> initial) {
    return atom(
        "previous("
            + value.text
            + initial.map(first -> ", initial: " + first.text).orElse("")
            + ")");
  }

  static FretTerm prefix(String operator, FretTerm operand) {
    return new FretTerm(operator + operand.above(Binding.PREFIX), Binding.PREFIX);
  }

  /** Unlike {@code ?:} it is no decision to cover. */
  static FretTerm choice(FretTerm condition, FretTerm ifTrue, FretTerm ifFalse) {
    return call("select", List.of(condition, ifTrue, ifFalse));
  }

  /** The operator as FRETish or Lustre spells it. */
  static FretTerm infix(FretTerm left, String operator, FretTerm right) {
    return switch (operator) {
      case "=>", "->" -> apart(left, "=>", right, Binding.IMPLICATION);
      case "=", "<=>", "<->" -> apart(left, "==", right, Binding.COMPARISON);
      case "!=", "<>", "xor" -> apart(left, "!=", right, Binding.COMPARISON);
      case "<", "<=", ">", ">=" -> apart(left, operator, right, Binding.COMPARISON);
      case "|", "or" -> chained(left, "||", right, Binding.OR);
      case "&", "and" -> chained(left, "&&", right, Binding.AND);
      case "+", "-" -> chained(left, operator, right, Binding.SUM);
      case "*", "/" -> chained(left, operator, right, Binding.PRODUCT);
      case "mod" -> call("mod", List.of(left, right));
      case "^" -> call("pow", List.of(left, right));
      default -> throw new Untranslatable("the operator '%s' is not supported".formatted(operator));
    };
  }

  private static FretTerm apart(FretTerm left, String operator, FretTerm right, Binding level) {
    return new FretTerm(left.above(level) + " " + operator + " " + right.above(level), level);
  }

  private static FretTerm chained(FretTerm left, String operator, FretTerm right, Binding level) {
    String first = left.binding == level ? left.text : left.above(level);
    return new FretTerm(first + " " + operator + " " + right.above(level), level);
  }

  /** As an operand of an operator of that level. */
  String above(Binding level) {
    return binding.compareTo(level) > 0 ? text : "(" + text + ")";
  }
}
