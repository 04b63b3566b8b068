package org.covey.c.lower;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.covey.c.memory.CValue;
import org.covey.c.memory.Pointee;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.CdtSyntax;
import org.covey.c.type.CType;
import org.covey.c.type.Rank;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.InputException;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** The standard functions that become operators or statements of the machine. */
record StandardCalls(CContext context, IASTFunctionCallExpression call, SideEffects effects) {
  private static final Map<String, UnaryOp> UNARY = unaryFunctions();
  private static final Map<String, BinaryOp> BINARY =
      Map.of("pow", BinaryOp.POWER, "atan2", BinaryOp.ATAN2, "fmod", BinaryOp.REMAINDER);
  private static final Set<String> PRINTING =
      Set.of(
          "printf",
          "fprintf",
          "vprintf",
          "vfprintf",
          "puts",
          "fputs",
          "putchar",
          "fputc",
          "putc",
          "fflush",
          "perror");
  private static final Set<String> OTHERS =
      Set.of(
          "assert",
          "abort",
          "exit",
          "abs",
          "labs",
          "llabs",
          "memset",
          "memcpy",
          "memmove",
          "sprintf",
          "snprintf",
          "vsprintf",
          "vsnprintf");

  private static Map<String, UnaryOp> unaryFunctions() {
    Map<String, UnaryOp> all =
        new HashMap<>(Map.of("fabs", UnaryOp.ABS, "trunc", UnaryOp.TRUNCATE));
    for (String name :
        List.of(
            "floor", "ceil", "round", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "sinh",
            "cosh", "tanh", "exp", "log", "log10")) {
      all.put(name, UnaryOp.valueOf(name.toUpperCase(Locale.ROOT)));
    }
    return all;
  }

  static boolean knows(String name) {
    String plain = withoutSuffix(name);
    return UNARY.containsKey(plain)
        || BINARY.containsKey(plain)
        || PRINTING.contains(name)
        || OTHERS.contains(name);
  }

  static boolean prints(String name) {
    return PRINTING.contains(name);
  }

  private static String withoutSuffix(String name) {
    return name.endsWith("f") ? name.substring(0, name.length() - 1) : name;
  }

  CValue lower(String name, boolean wanted) {
    Code code = effects.code();
    if (PRINTING.contains(name)) {
      return print(name, wanted);
    }
    switch (name) {
      case "assert" -> {
        IASTExpression claim = arguments(name, 1).get(0);
        String message = "the assertion " + context.text(claim) + " fails";
        effects.add(
            code.when(
                context.conditions.decision(claim),
                code.nothing(),
                code.fail(ErrorKind.ASSERTION, message)));
      }
      case "abort", "exit" -> effects.add(code.fail(ErrorKind.ASSERTION, name + " is called"));
      case "sprintf", "snprintf", "vsprintf", "vsnprintf" -> {
        return format(name, wanted);
      }
      case "memset", "memcpy", "memmove" -> {
        return new BlockCalls(context, effects).lower(name, arguments(name, 3));
      }
      default -> {
        return mathematics(name);
      }
    }
    return CExpressions.nothing(code);
  }

  private List<IASTExpression> arguments(String name, int count) {
    if (call.getArguments().length != count) {
      throw context.refusal(call, name + " takes " + count + " arguments");
    }
    return Arrays.stream(call.getArguments()).map(IASTExpression.class::cast).toList();
  }

  /** A message that is only handed on, as to a log, need not be worked out. */
  private CValue format(String name, boolean wanted) {
    InputException refusal =
        context.refusal(
            call,
            name
                + " is supported only for a local array that is handed to a stand-in or printed, and never read");
    if (call.getArguments().length == 0) {
      throw refusal;
    }
    for (Pointee target :
        context.expressions.value(call.getArguments()[0]).targets().addresses().keySet()) {
      target
          .object()
          .filter(text -> text.type().innermost().isInteger())
          .orElseThrow(() -> refusal)
          .cells()
          .refuseReads(refusal);
    }
    return print(name, wanted);
  }

  /** Nothing is printed, but the arguments keep their effects. */
  private CValue print(String name, boolean wanted) {
    if (wanted) {
      throw context.refusal(call, "the result of " + name + " is not supported");
    }
    IASTInitializerClause[] arguments = call.getArguments();
    for (int i = arguments.length - 1; i >= 0; i--) {
      if (CdtSyntax.descendants(arguments[i]).stream()
          .anyMatch(StandardCalls::mayChangeSomething)) {
        effects.add(context.expressions.effect((IASTExpression) arguments[i]));
      }
    }
    return CExpressions.nothing(effects.code());
  }

  static boolean mayChangeSomething(IASTNode node) {
    return CAssignments.isAssignment(node) || node instanceof IASTFunctionCallExpression;
  }

  private CValue mathematics(String name) {
    Code code = effects.code();
    String plain = withoutSuffix(name);
    CType type =
        switch (name) {
          case "abs" -> context.model.intType();
          case "labs" -> context.model.number(Rank.LONG, true);
          case "llabs" -> context.model.number(Rank.LONG_LONG, true);
          default -> context.model.number(name.equals(plain) ? Rank.DOUBLE : Rank.FLOAT, true);
        };
    BinaryOp binary = BINARY.get(plain);
    arguments(name, binary == null ? 1 : 2);
    List<Expr> operands =
        context.calls.arguments(call, effects).stream()
            .map(value -> CConversions.to(type, value, code).expr())
            .toList();
    if (binary == BinaryOp.POWER && !(operands.get(1) instanceof Expr.Const)) {
      return CValue.of(type, power(effects.keep(operands.get(0)), effects.keep(operands.get(1))));
    }
    return CValue.of(
        type,
        binary == null
            ? Risks.WHERE_SIGNED.unary(
                code, UNARY.getOrDefault(plain, UnaryOp.ABS), operands.get(0))
            : Risks.WHERE_SIGNED.binary(code, binary, operands.get(0), operands.get(1)));
  }

  /** To an infinite power, 1 and -1 give 1 in C but NaN in the machine; so does 1 to the NaN. */
  private Expr power(Expr x, Expr y) {
    Code code = effects.code();
    Type type = x.type();
    Expr one = code.constant(type, type.encode(1));
    Expr infinite =
        code.compare(Relation.GT, code.unary(UnaryOp.ABS, y), code.constant(type, type.max()));
    Expr isOne =
        code.or(
            code.compare(Relation.EQ, x, one),
            code.and(code.compare(Relation.EQ, code.unary(UnaryOp.ABS, x), one), infinite));
    return code.choose(isOne, one, Risks.WHERE_SIGNED.binary(code, BinaryOp.POWER, x, y));
  }
}
