package org.covey.c.lower;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.covey.c.memory.Addresses;
import org.covey.c.memory.CValue;
import org.covey.c.memory.Ref;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.CdtSyntax;
import org.covey.c.parse.GnuBuiltinNames;
import org.covey.c.type.CType;
import org.covey.c.type.DataModel;
import org.covey.c.type.Rank;
import org.covey.c.type.TypeCompatibility;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.jspecify.annotations.Nullable;

/** Lowers a call of one of gcc's builtins, or refuses it by its name. */
record GnuBuiltins(CContext context, IASTFunctionCallExpression call, SideEffects effects) {
  /** They wait, order memory or mask interrupts, and a step is never interrupted. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "prefetch|va_end|ia32_pause|__clear_cache|avr_(nop|sei|cli|wdr|sleep|delay_cycles)"
              + "|arm_(dmb|dsb|isb|nop|wfi|wfe|sev|yield)");

  /** The condition that {@code __builtin_expect} gives a hint about, or else the expression. */
  static IASTExpression withoutHint(IASTExpression expression) {
    IASTExpression inner = CdtSyntax.withoutBrackets(expression);
    if (inner instanceof IASTFunctionCallExpression call
        && CdtSyntax.calleeOf(call).equals("__builtin_expect")
        && call.getArguments().length == 2
        && call.getArguments()[0] instanceof IASTExpression first
        && call.getArguments()[1] instanceof IASTLiteralExpression) {
      IASTExpression hinted = CdtSyntax.withoutBrackets(first);
      if (CConditions.isBoolean(hinted) || CdtSyntax.isUnary(hinted, IASTUnaryExpression.op_not)) {
        return hinted;
      }
    }
    return inner;
  }

  /** Empty for the builtin form of a standard function. */
  Optional<CValue> lower(String fullName) {
    if (!fullName.startsWith(GnuBuiltinNames.PREFIX)) {
      return Optional.of(new AtomicBuiltins(this).lower(fullName));
    }
    String name = fullName.substring(GnuBuiltinNames.PREFIX.length());
    if (HARMLESS.matcher(name).matches()) {
      runFrom(0);
      return Optional.of(CExpressions.nothing(effects.code()));
    } else if (BitBuiltins.knows(name)) {
      return Optional.of(new BitBuiltins(context.model, effects).lower(name, values(1).get(0)));
    } else if (OverflowBuiltins.knows(name)) {
      return Optional.of(new OverflowBuiltins(this).lower(name));
    }
    return Optional.ofNullable(other(name));
  }

  private @Nullable CValue other(String name) {
    Code code = effects.code();
    DataModel model = context.model;
    return switch (name) {
      case "expect", "expect_with_probability" -> first(model.number(Rank.LONG, true));
      case "assume_aligned" -> first(new CType.Pointer(CType.Nothing.VOID, false));
      case "unreachable", "trap" -> {
        effects.add(code.fail(ErrorKind.ASSERTION, GnuBuiltinNames.PREFIX + name + " is reached"));
        yield CExpressions.nothing(code);
      }
      case "constant_p" -> truth(isConstant(argument(0, 1)));
      case "types_compatible_p" ->
          truth(new TypeCompatibility(model, code.at()).holds(typeNamed(0), typeNamed(1)));
      case "inf", "huge_val" -> real(model.doubleType(), Double.POSITIVE_INFINITY);
      case "inff", "huge_valf" -> real(model.number(Rank.FLOAT, true), Double.POSITIVE_INFINITY);
      case "nan" -> real(model.doubleType(), Double.NaN);
      case "nanf" -> real(model.number(Rank.FLOAT, true), Double.NaN);
      case "va_start" -> new VariadicArguments(context, effects).start(argument(0, 2));
      case "va_copy" ->
          new VariadicArguments(context, effects)
              .copy(argument(0, 2), context.expressions.value(argument(1, 2)));
      case "va_arg" -> new VariadicArguments(context, effects).next(argument(0, 2), typeNamed(1));
      default -> null;
    };
  }

  /** As gcc answers without optimising: only for what is constant as it is written. */
  private boolean isConstant(IASTExpression expression) {
    return CdtSyntax.isString(expression)
        || (context.typeOf(expression) instanceof CType.Arithmetic
            && context.unevaluated(() -> context.expressions.value(expression)).expr()
                instanceof Expr.Const);
  }

  private CValue first(CType type) {
    IASTExpression first = argument(0, Math.max(2, call.getArguments().length));
    runFrom(1);
    return CConversions.to(type, context.expressions.value(first), effects.code());
  }

  private void runFrom(int start) {
    for (int i = call.getArguments().length - 1; i >= start; i--) {
      effects.add(context.expressions.effect(argument(i, call.getArguments().length)));
    }
  }

  /** The preprocessor has made the type a null pointer to it. */
  private CType typeNamed(int index) {
    if (argument(index, 2) instanceof IASTCastExpression cast
        && context.types.of(cast.getTypeId()) instanceof CType.Pointer pointer) {
      return pointer.target();
    }
    throw context.refusal(call, "a type is needed here");
  }

  private CValue truth(boolean holds) {
    return Literals.of(context.model.intType(), holds ? 1 : 0, effects.code());
  }

  private CValue real(CType type, double value) {
    return CValue.of(type, effects.code().constant(type.machine(), type.machine().encode(value)));
  }

  private IASTExpression argument(int index, int count) {
    if (call.getArguments().length != count
        || !(call.getArguments()[index] instanceof IASTExpression argument)) {
      throw context.refusal(call, CdtSyntax.calleeOf(call) + " takes " + count + " arguments");
    }
    return argument;
  }

  /** The arguments, each evaluated once and for all. */
  List<CValue> values(int count) {
    argument(0, count);
    return context.calls.arguments(call, effects).stream()
        .map(v -> v.expr() instanceof Expr.Const ? v : v.with(effects.copy(v.expr())))
        .toList();
  }

  Ref pointedTo(CValue pointer) {
    if (pointer.type() instanceof CType.Pointer to) {
      return Addresses.pointedTo(pointer, to.target(), effects);
    }
    throw context.refusal(call, CdtSyntax.calleeOf(call) + " needs a pointer here");
  }

  static InputException unsupported(String name, Location at) {
    return new InputException(at, "the builtin " + name + " is not supported");
  }
}
