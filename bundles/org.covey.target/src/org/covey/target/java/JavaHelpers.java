package org.covey.target.java;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.Helper;

/** The small methods that a prototype's code calls. It gets those that it needs, for each type. */
final class JavaHelpers {
  /** All that they are called, and the field that they count in. */
  static final List<String> NAMES =
      List.of(
          "within",
          "nonZero",
          "mayRepeat",
          "mayRecurse",
          "min",
          "max",
          "saturate",
          "sign",
          "mod",
          "round",
          "truncate",
          "work");

  private static final String WITHIN =
      """
      private static %1$s within(%1$s low, %1$s high, %1$s value) {
      if (!(value >= low && value <= high)) {
      throw new IllegalStateException(value + " leaves the range " + low + ".." + high);
      }
      return value;
      }""";
  private static final String NON_ZERO =
      """
      private static %1$s nonZero(%1$s divisor) {
      if (divisor == 0) {
      throw new IllegalStateException("division by zero");
      }
      return divisor;
      }""";
  private static final String MAY_REPEAT =
      """
      /** The loop passes and recursive calls of this step. */
      private int work;

      private boolean mayRepeat() {
      if (++work > %d) {
      throw new IllegalStateException("%s");
      }
      return true;
      }"""
          .formatted(Limits.WORK_PER_STEP, Limits.ENDLESS);
  private static final String MAY_RECURSE =
      """
      private boolean mayRecurse(int depth) {
      if (mayRepeat() && depth > %d) {
      throw new IllegalStateException("%s");
      }
      return true;
      }"""
          .formatted(Limits.RECURSION_DEPTH, Limits.TOO_DEEP);
  private static final String MIN =
      "private static %1$s min(%1$s a, %1$s b) {\nreturn a > b ? b : a;\n}";
  private static final String MAX =
      "private static %1$s max(%1$s a, %1$s b) {\nreturn a < b ? b : a;\n}";
  private static final String SATURATE =
      "private static %1$s saturate(%1$s x, %1$s low, %1$s high) {\nreturn x < low ? low : x > high ? high : x;\n}";
  private static final String SIGN =
      "private static %1$s sign(%1$s x) {\nreturn x > 0 ? 1 : x < 0 ? -1 : x;\n}";
  private static final String MOD =
      """
      /** The remainder with the sign of b. */
      private static %1$s mod(%1$s a, %1$s b) {
      %1$s rest = a %% b;
      return (b < 0 ? rest > 0 : rest < 0) ? rest + b : rest;
      }""";
  private static final String TRUNCATE =
      """
      private static double truncate(double x) {
      return x < 0 ? Math.ceil(x) : Math.floor(x);
      }""";
  private static final String ROUND =
      """
      /** Halves go away from zero. */
      private static double round(double x) {
      double whole = Math.floor(Math.abs(x));
      return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
      }""";

  private final Set<String> definitions = new LinkedHashSet<>();

  ExprText call(Helper helper, Type type, Object... arguments) {
    return switch (helper) {
      case IN_RANGE -> call("within", WITHIN, type, arguments[1], arguments[2], arguments[0]);
      case NON_ZERO -> call("nonZero", NON_ZERO, type, arguments);
      case REPEAT -> call("mayRepeat", MAY_REPEAT, type);
      case DESCEND -> {
        definitions.add(MAY_REPEAT);
        yield call("mayRecurse", MAY_RECURSE, type, arguments);
      }
      case MIN -> call("min", MIN, type, arguments);
      case MAX -> call("max", MAX, type, arguments);
      case SATURATE -> call("saturate", SATURATE, type, arguments);
      case SIGN -> call("sign", SIGN, type, arguments);
      case MODULO -> call("mod", MOD, type, arguments);
      case COUNT -> throw new IllegalArgumentException("a count is no loop's condition");
    };
  }

  private ExprText call(String name, String definition, Type type, Object... arguments) {
    definitions.add(definition.formatted(JavaInterface.typeOf(type)));
    return ExprText.call(name, arguments);
  }

  /** Gives the code of the operation, and has what it calls defined. */
  ExprText noting(Expr.Unary operation, ExprText code) {
    if (operation.op() == UnaryOp.TRUNCATE || operation.op() == UnaryOp.ROUND) {
      definitions.add(operation.op() == UnaryOp.ROUND ? ROUND : TRUNCATE);
    }
    return code;
  }

  List<String> definitions() {
    return List.copyOf(definitions);
  }
}
