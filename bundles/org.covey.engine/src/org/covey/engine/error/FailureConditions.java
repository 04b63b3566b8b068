package org.covey.engine.error;

import java.math.BigInteger;
import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/** When an operation goes wrong, as code that cannot fault. It may read the operands repeatedly. */
record FailureConditions(Code code) {
  /** A product of 64-bit integers that is below this as a double surely fits. */
  private static final double SAFE_PRODUCT = 0x1p62;

  Expr of(ErrorKind risk, Expr operation, List<Expr> operands) {
    Expr first = operands.get(0);
    if (operation instanceof Expr.Cast) {
      return isOutside(first, operation.type());
    } else if (operation instanceof Expr.Unary unary) {
      return risk == ErrorKind.DOMAIN
          ? isOutsideDomain(unary.op(), first)
          : negationOverflows(first);
    }
    Expr second = operands.get(1);
    return switch (risk) {
      case DIVISION -> is(second, Relation.EQ, 0);
      case SHIFT ->
          isOutside(second, BigInteger.ZERO, BigInteger.valueOf(first.type().bits() - 1L));
      case DOMAIN -> hasNoPower(first, second);
      case OVERFLOW -> overflows(((Expr.Binary) operation).op(), first, second);
      case INDEX, POINTER, CONVERSION, RANGE, ASSERTION, UNSET, LOOP, RECURSION, FAULT ->
          throw new IllegalArgumentException(risk + " of an operator");
    };
  }

  private Expr isOutsideDomain(UnaryOp function, Expr x) {
    if (function == UnaryOp.ASIN || function == UnaryOp.ACOS) {
      return code.or(is(x, Relation.LT, -1), is(x, Relation.GT, 1));
    }
    return is(x, function == UnaryOp.SQRT ? Relation.LT : Relation.LE, 0);
  }

  private Expr hasNoPower(Expr x, Expr y) {
    Expr isFraction = code.compare(Relation.LT, code.unary(UnaryOp.FLOOR, y), y);
    return code.or(
        code.and(isFraction, is(x, Relation.LT, 0)),
        code.and(is(y, Relation.LT, 0), is(x, Relation.EQ, 0)));
  }

  private Expr negationOverflows(Expr x) {
    return x.type().isSigned() ? is(x, Relation.EQ, x.type().min()) : is(x, Relation.NE, 0);
  }

  private Expr overflows(BinaryOp op, Expr a, Expr b) {
    Type type = a.type();
    if (op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER) {
      return code.and(is(b, Relation.EQ, -1), is(a, Relation.EQ, type.min()));
    } else if (op == BinaryOp.SHIFT_LEFT) {
      Expr most = code.binary(BinaryOp.SHIFT_RIGHT, number(type, type.max()), b);
      Expr isDefined = code.not(of(ErrorKind.SHIFT, code.binary(op, a, b), List.of(a, b)));
      return code.and(
          isDefined, code.or(is(a, Relation.LT, 0), code.compare(Relation.GT, a, most)));
    } else if (b instanceof Expr.Const known) {
      return overflowsWith(op, a, type.exact(known.value()));
    } else if (a instanceof Expr.Const known && op != BinaryOp.SUBTRACT) {
      return overflowsWith(op, b, type.exact(known.value()));
    } else if (type.bits() < Long.SIZE) {
      Type wide = op == BinaryOp.MULTIPLY && !type.isSigned() ? Type.U64 : Type.I64;
      return isOutside(code.binary(op, code.cast(wide, a), code.cast(wide, b)), type);
    }
    return op == BinaryOp.MULTIPLY ? wideProductOverflows(a, b) : wideSumOverflows(op, a, b);
  }

  /** Bounds on the operand itself are what a search and a proof do best with. */
  private Expr overflowsWith(BinaryOp op, Expr x, BigInteger constant) {
    BigInteger least = x.type().exact(x.type().min());
    BigInteger most = x.type().exact(x.type().max());
    if (op != BinaryOp.MULTIPLY) {
      BigInteger added = op == BinaryOp.ADD ? constant : constant.negate();
      return isOutside(x, least.subtract(added), most.subtract(added));
    } else if (constant.signum() == 0) {
      return code.bool(false);
    }
    BigInteger one = least.divide(constant);
    BigInteger other = most.divide(constant);
    return isOutside(x, one.min(other), one.max(other));
  }

  private Expr wideSumOverflows(BinaryOp op, Expr a, Expr b) {
    Type type = a.type();
    boolean adds = op == BinaryOp.ADD;
    BinaryOp inverse = adds ? BinaryOp.SUBTRACT : BinaryOp.ADD;
    Expr above = code.compare(Relation.GT, a, code.binary(inverse, number(type, type.max()), b));
    Expr below = code.compare(Relation.LT, a, code.binary(inverse, number(type, type.min()), b));
    if (!type.isSigned()) {
      return adds ? above : below;
    }
    return code.choose(is(b, Relation.GE, 0), adds ? above : below, adds ? below : above);
  }

  private Expr wideProductOverflows(Expr a, Expr b) {
    Type type = a.type();
    Expr rough = code.binary(BinaryOp.MULTIPLY, code.cast(Type.F64, a), code.cast(Type.F64, b));
    Expr isLarge =
        code.compare(Relation.GE, code.unary(UnaryOp.ABS, rough), code.real(SAFE_PRODUCT));
    // A large product has no factor of zero.
    Expr back = code.binary(BinaryOp.DIVIDE, code.binary(BinaryOp.MULTIPLY, a, b), b);
    Expr differs = code.compare(Relation.NE, back, a);
    return code.and(
        isLarge, type.isSigned() ? code.or(differs, overflows(BinaryOp.DIVIDE, a, b)) : differs);
  }

  /** Whether the integer type lacks the number, less any fraction. It lacks a NaN. */
  private Expr isOutside(Expr x, Type type) {
    BigInteger least = type.exact(type.min());
    BigInteger most = type.exact(type.max());
    if (!x.type().isFloat()) {
      return isOutside(x, least, most);
    }
    Expr real = code.cast(Type.F64, x);
    // One less than the least 64-bit integer is no double.
    double below = Math.min(least.doubleValue() - 1, Math.nextDown(least.doubleValue()));
    return code.not(
        code.and(
            code.compare(Relation.GT, real, code.real(below)),
            code.compare(Relation.LT, real, code.real(most.add(BigInteger.ONE).doubleValue()))));
  }

  /** The bounds hold some value of the integer's type between them. */
  Expr isOutside(Expr x, BigInteger least, BigInteger most) {
    Type type = x.type();
    Expr above =
        most.compareTo(type.exact(type.max())) < 0
            ? is(x, Relation.GT, most.longValue())
            : code.bool(false);
    if (least.compareTo(type.exact(type.min())) <= 0) {
      return above;
    }
    return code.or(above, is(x, Relation.LT, least.longValue()));
  }

  private Expr is(Expr x, Relation relation, long value) {
    return code.compare(relation, x, number(x.type(), value));
  }

  private Expr number(Type type, long value) {
    return code.constant(type, type.isFloat() ? type.encode((double) value) : value);
  }
}
