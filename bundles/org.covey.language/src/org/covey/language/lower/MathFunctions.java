package org.covey.language.lower;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.NumberFormulas;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/** The built-in functions that need nothing but their arguments. */
public final class MathFunctions {
  private static final Risks RISKS = Risks.IN_ALL_INTEGERS;

  /** Makes a result of operands that have one type and may be read more than once. */
  private interface Formula {
    Expr of(Code code, List<Expr> operands);
  }

  private MathFunctions() {}

  static Map<String, Builtin> all() {
    Map<String, Builtin> all = new HashMap<>();
    for (UnaryOp op : EnumSet.range(UnaryOp.FLOOR, UnaryOp.LOG10)) {
      all.put(
          op.name().toLowerCase(Locale.ROOT), real((c, x) -> RISKS.unary(c, op, x.get(0)), "x"));
    }
    all.put("pow", real((c, x) -> RISKS.binary(c, BinaryOp.POWER, x.get(0), x.get(1)), "x", "y"));
    all.put("atan2", real((c, x) -> c.binary(BinaryOp.ATAN2, x.get(0), x.get(1)), "y", "x"));
    all.put("abs", numeric((c, x) -> RISKS.unary(c, UnaryOp.ABS, x.get(0)), "x"));
    all.put("min", numeric((c, x) -> NumberFormulas.atMost(c, x.get(0), x.get(1)), "a", "b"));
    all.put("max", numeric((c, x) -> NumberFormulas.atLeast(c, x.get(0), x.get(1)), "a", "b"));
    all.put(
        "saturate",
        numeric(
            (c, x) -> NumberFormulas.saturate(c, x.get(0), x.get(1), x.get(2)),
            "x",
            "low",
            "high"));
    all.put("sign", numeric((c, x) -> NumberFormulas.sign(c, x.get(0)), "x"));
    all.put(
        "mod",
        numeric(
            (c, x) ->
                NumberFormulas.modulo(
                    c, RISKS.binary(c, BinaryOp.REMAINDER, x.get(0), x.get(1)), x.get(1)),
            "a",
            "b"));
    BuiltinNames.types()
        .forEach(
            (name, type) ->
                all.put(
                    name,
                    c ->
                        Value.of(
                            RISKS.conversion(c.code(), type, c.takes("x").value("x").code()))));
    all.put("lookup", call -> Lookups.lower(call, List.of("x")));
    all.put("lookup2", call -> Lookups.lower(call, List.of("x", "y")));
    all.put("select", MathFunctions::select);
    all.put("print", PrintLowering::lower);
    return all;
  }

  private static Value select(Invocation call) {
    Expr condition =
        call.expressions().bool(call.takes("condition", "a", "b").argument("condition"));
    return call.expressions()
        .operators()
        .choose(condition, call.value("a"), call.value("b"), call.syntax());
  }

  private static Builtin numeric(Formula formula, String... parameters) {
    return call -> apply(call.takes(parameters), List.of(parameters), false, formula);
  }

  /** Integers become doubles. */
  private static Builtin real(Formula formula, String... parameters) {
    return call -> apply(call.takes(parameters), List.of(parameters), true, formula);
  }

  private static Value apply(
      Invocation call, List<String> parameters, boolean real, Formula formula) {
    Code code = call.code();
    OperatorLowering operators = call.expressions().operators();
    List<Value> values = parameters.stream().map(call::value).toList();
    Value met = values.stream().filter(v -> !v.untyped()).findFirst().orElse(values.get(0));
    Type type = met.type();
    for (Value value : values) {
      type = operators.numberType(call.syntax().getFunction(), met, value, call.syntax());
      met = OperatorLowering.like(met, value, code.cast(type, met.code()));
    }
    ExprMutants mutations = call.expressions().lowering().mutations();
    boolean isConstant = values.stream().allMatch(value -> value.code() instanceof Expr.Const);
    List<Stmt> steps = new ArrayList<>();
    List<Expr> operands = new ArrayList<>();
    for (Value value : values) {
      Expr operand = code.cast(real && !type.isFloat() ? Type.F64 : type, value.code());
      Expr mutable =
          isConstant
              ? operand
              : mutations.constant(
                  operand,
                  Domain.of(operand.type()),
                  parameters.get(operands.size()),
                  call.syntax());
      operands.add(AssignLowering.held(mutable, steps));
    }
    Expr result = formula.of(code, operands);
    return OperatorLowering.like(
        met, met, steps.isEmpty() ? result : code.after(code.sequence(steps), result));
  }
}
