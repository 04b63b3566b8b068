package org.covey.engine.wording;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * An expression in writing, with C's operators.
 *
 * @param binding how tightly it holds together, which tells where it needs parentheses
 */
public record Text(String text, int binding) {
  private static final int CHOICE = 0;
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int BITWISE = 3;
  private static final int COMPARISON = 4;
  private static final int SUM = 5;
  private static final int PRODUCT = 6;
  private static final int ATOM = 7;

  public static Text atom(String text) {
    return new Text(text, ATOM);
  }

  /** A condition as the user wrote it. */
  public static Text quoted(String text) {
    return new Text(text, text.contains("||") ? OR : AND);
  }

  public static Text call(String name, List<Text> arguments) {
    return atom(
        arguments.stream().map(Text::text).collect(Collectors.joining(", ", name + "(", ")")));
  }

  public static Text unary(UnaryOp op, Text operand) {
    return switch (op) {
      case NOT -> atom("!" + operand.within(ATOM));
      case COMPLEMENT -> atom("~" + operand.within(ATOM));
      case NEGATE -> atom("-" + operand.within(ATOM));
      default -> call(op.name().toLowerCase(Locale.ROOT), List.of(operand));
    };
  }

  public static Text binary(BinaryOp op, Type type, Text left, Text right) {
    return switch (op) {
      case ADD -> infix(left, "+", right, SUM);
      case SUBTRACT -> infix(left, "-", right, SUM);
      case MULTIPLY -> infix(left, "*", right, PRODUCT);
      case DIVIDE -> infix(left, "/", right, PRODUCT);
      case REMAINDER -> infix(left, "%", right, PRODUCT);
      case AND -> type == Type.BOOL ? logic(left, "&&", right, AND) : bitwise(left, "&", right);
      case OR -> type == Type.BOOL ? logic(left, "||", right, OR) : bitwise(left, "|", right);
      case XOR -> bitwise(left, "^", right);
      case SHIFT_LEFT -> bitwise(left, "<<", right);
      case SHIFT_RIGHT -> bitwise(left, ">>", right);
      case POWER -> call("pow", List.of(left, right));
      case ATAN2 -> call("atan2", List.of(left, right));
    };
  }

  public static Text compare(Relation relation, Text left, Text right) {
    return new Text(
        left.within(SUM) + " " + relation.symbol() + " " + right.within(SUM), COMPARISON);
  }

  public static Text choose(Text condition, Text ifTrue, Text ifFalse) {
    return new Text(
        condition.within(OR) + " ? " + ifTrue.within(OR) + " : " + ifFalse.text, CHOICE);
  }

  /** The conditions, joined by {@code &&}. */
  public static String all(List<Text> conditions) {
    return conditions.stream()
        .map(part -> part.within(conditions.size() > 1 ? AND : CHOICE))
        .collect(Collectors.joining(" && "));
  }

  private static Text infix(Text left, String symbol, Text right, int binding) {
    return new Text(left.within(binding) + " " + symbol + " " + right.within(binding + 1), binding);
  }

  private static Text logic(Text left, String symbol, Text right, int binding) {
    return new Text(left.within(binding) + " " + symbol + " " + right.within(binding), binding);
  }

  private static Text bitwise(Text left, String symbol, Text right) {
    return new Text(left.within(ATOM) + " " + symbol + " " + right.within(ATOM), BITWISE);
  }

  private String within(int needed) {
    return binding >= needed ? text : "(" + text + ")";
  }
}
