package org.covey.c.lower;

import org.covey.c.memory.AddressNumbers;
import org.covey.c.memory.CValue;
import org.covey.c.memory.PointsToSet;
import org.covey.c.memory.SideEffects;
import org.covey.c.type.CType;
import org.covey.c.type.DataModel;
import org.covey.c.type.Struct;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;

/** Converts values as an assignment or a cast does. */
final class CConversions {
  private CConversions() {}

  static CValue to(CType type, CValue value, Code code) {
    CType from = value.type();
    if (type instanceof CType.Unsupported unsupported) {
      throw new InputException(code.at(), unsupported.reason());
    } else if (type instanceof CType.Arithmetic && type.machine() == Type.BOOL) {
      return CValue.of(type, truth(value, code));
    } else if (type instanceof CType.Arithmetic && from instanceof CType.Arithmetic) {
      CValue number =
          type.isInteger() ? value : AddressNumbers.plain(value, "this float", code.at());
      Expr converted = toPrecision(type, number(type.machine(), number.expr(), code), code);
      return new CValue(type, converted, number.targets());
    } else if (type instanceof CType.Pointer && isZero(value)) {
      return new CValue(type, code.constant(Type.I64, 0), PointsToSet.NULL);
    } else if ((type instanceof CType.Pointer || type instanceof Struct)
        && type.isStoredLike(from)) {
      return value.as(type);
    } else if (type instanceof CType.Pointer && from.isInteger()) {
      throw new InputException(code.at(), "an integer is used as an address without a cast");
    }
    throw new InputException(
        code.at(),
        from instanceof CType.Pointer && type.isInteger()
            ? "an address is used as an integer without a cast"
            : "this value does not have the type that is needed here");
  }

  /** gcc computes with a bit-field that is wider than an int in just that many bits. */
  static Expr toPrecision(CType type, Expr value, Code code) {
    Type machine = value.type();
    if (!(type instanceof CType.Arithmetic number) || number.precision() == machine.bits()) {
      return value;
    }
    Type unsigned = DataModel.integer(machine.bits(), false).machine();
    int spare = machine.bits() - number.precision();
    Expr raised =
        code.binary(
            BinaryOp.SHIFT_LEFT, code.cast(unsigned, value), code.constant(unsigned, spare));
    // The copy keeps these shifts from being taken for operators of the user's.
    SideEffects effects = new SideEffects(code.at());
    return effects.then(
        effects.keep(
            code.binary(
                BinaryOp.SHIFT_RIGHT, code.cast(machine, raised), code.constant(machine, spare))));
  }

  private static boolean isZero(CValue value) {
    return value.type().isInteger() && value.expr() instanceof Expr.Const c && c.value() == 0;
  }

  /** Whether a number or a pointer is not zero. */
  static Expr truth(CValue value, Code code) {
    if (!(value.type() instanceof CType.Arithmetic || value.type() instanceof CType.Pointer)) {
      throw new InputException(code.at(), "a number or a pointer is needed here");
    }
    Expr expr = value.expr();
    if (expr instanceof Expr.Cast cast && cast.operand().type() == Type.BOOL) {
      return cast.operand();
    }
    // The user wrote no comparison, so this one stands nowhere and has no boundary.
    return expr.type() == Type.BOOL
        ? expr
        : new Code(Location.NONE).compare(Relation.NE, expr, code.constant(expr.type(), 0));
  }

  /**
   * C leaves a float that does not fit its integer type undefined. This gives what x86-64 does,
   * where gcc saturates a constant and the processor gives the least integer.
   */
  static Expr number(Type type, Expr value, Code code) {
    if (!value.type().isFloat() || !type.isInteger() || value instanceof Expr.Const) {
      return Risks.WHERE_SIGNED.conversion(code, type, value);
    }
    SideEffects effects = new SideEffects(code.at());
    Expr real = effects.keep(value);
    // It only stands for the user's conversion, which the code below cannot be told from.
    effects.add(code.evaluate(Risks.WHERE_SIGNED.conversion(code, type, real)));
    if (type != Type.U64) {
      Type wide = type == Type.U32 || type == Type.I64 ? Type.I64 : Type.I32;
      return effects.then(code.cast(type, truncated(wide, real, code)));
    }
    Expr half = power(real.type(), Type.I64, code);
    Expr rest = effects.keep(code.binary(BinaryOp.SUBTRACT, real, half));
    Expr sign = code.constant(Type.I64, Long.MIN_VALUE);
    Expr upper = code.binary(BinaryOp.XOR, truncated(Type.I64, rest, code), sign);
    Expr isUpper = code.compare(Relation.GE, real, half);
    return effects.then(
        code.cast(type, code.choose(isUpper, upper, truncated(Type.I64, real, code))));
  }

  private static Expr truncated(Type type, Expr real, Code code) {
    Expr fits = code.compare(Relation.LT, real, power(real.type(), type, code));
    return code.choose(fits, code.cast(type, real), code.constant(type, type.min()));
  }

  /** The first float that is too large for the signed type. */
  private static Expr power(Type real, Type signed, Code code) {
    return code.constant(real, real.encode(-signed.decode(signed.min())));
  }
}
