package org.covey.c.lower;

import java.util.Map;
import org.covey.c.memory.AddressNumbers;
import org.covey.c.memory.CValue;
import org.covey.c.memory.PointerArithmetic;
import org.covey.c.memory.SideEffects;
import org.covey.c.type.CType;
import org.covey.c.type.Struct;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.jspecify.annotations.Nullable;

/** C's arithmetic and comparisons, on operands that are already lowered. */
record COperators(CContext context, Code code) {
  private static final Map<Integer, BinaryOp> ARITHMETIC =
      Map.of(
          IASTBinaryExpression.op_plus, BinaryOp.ADD,
          IASTBinaryExpression.op_minus, BinaryOp.SUBTRACT,
          IASTBinaryExpression.op_multiply, BinaryOp.MULTIPLY,
          IASTBinaryExpression.op_divide, BinaryOp.DIVIDE,
          IASTBinaryExpression.op_modulo, BinaryOp.REMAINDER,
          IASTBinaryExpression.op_binaryAnd, BinaryOp.AND,
          IASTBinaryExpression.op_binaryOr, BinaryOp.OR,
          IASTBinaryExpression.op_binaryXor, BinaryOp.XOR,
          IASTBinaryExpression.op_shiftLeft, BinaryOp.SHIFT_LEFT,
          IASTBinaryExpression.op_shiftRight, BinaryOp.SHIFT_RIGHT);
  private static final Map<Integer, Relation> RELATIONS =
      Map.of(
          IASTBinaryExpression.op_equals, Relation.EQ,
          IASTBinaryExpression.op_notequals, Relation.NE,
          IASTBinaryExpression.op_lessThan, Relation.LT,
          IASTBinaryExpression.op_lessEqual, Relation.LE,
          IASTBinaryExpression.op_greaterThan, Relation.GT,
          IASTBinaryExpression.op_greaterEqual, Relation.GE);

  static @Nullable BinaryOp arithmeticOf(IASTBinaryExpression expression) {
    return ARITHMETIC.get(expression.getOperator());
  }

  static @Nullable Relation relationOf(IASTBinaryExpression expression) {
    return RELATIONS.get(expression.getOperator());
  }

  CValue promoted(CValue value) {
    return CConversions.to(context.model.promoted(numberType(value)), value, code);
  }

  CValue unary(UnaryOp op, CValue operand) {
    CValue value = promoted(operand);
    if (!op.accepts(value.expr().type())) {
      throw new InputException(code.at(), "this operator needs an integer");
    }
    return new CValue(
        value.type(),
        CConversions.toPrecision(
            value.type(), Risks.WHERE_SIGNED.unary(code, op, value.expr()), code),
        AddressNumbers.blurred(value));
  }

  CValue binary(BinaryOp op, CValue left, CValue right) {
    if (left.type() instanceof CType.Pointer || right.type() instanceof CType.Pointer) {
      return onPointers(op, left, right);
    }
    boolean shift = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    CType common = context.model.common(numberType(left), numberType(right));
    if (!common.isInteger() && (op == BinaryOp.REMAINDER || !op.accepts(common.machine()))) {
      throw new InputException(code.at(), "this operator needs integers");
    }
    CType type = shift ? context.model.promoted(numberType(left)) : common;
    Expr a = CConversions.toPrecision(type, code.cast(type.machine(), left.expr()), code);
    Expr second =
        shift
            ? Risks.distance(code, type.machine(), right.expr())
            : code.cast(type.machine(), right.expr());
    Expr b = CConversions.toPrecision(type, second, code);
    if (shift
        && right.expr() instanceof Expr.Const c
        && (c.value() < 0 || c.value() >= a.type().bits())) {
      context.program.warn(
          code.at(),
          "shifting "
              + a.type().bits()
              + " bits by "
              + c.value()
              + " is undefined; Covey takes the distance modulo the width");
    }
    boolean mayTrap =
        op.needsNonZero(a.type())
            && a.type().isSigned()
            && mayBe(left.expr(), a, a.type().min())
            && !(b instanceof Expr.Const)
            && right.expr().type().isSigned();
    return new CValue(
        type,
        CConversions.toPrecision(
            type,
            mayTrap ? checkedDivision(op, a, b) : Risks.WHERE_SIGNED.binary(code, op, a, b),
            code),
        context.program.memory().numbers().after(op, left, right, code.at()));
  }

  private static boolean mayBe(Expr written, Expr converted, long value) {
    return converted instanceof Expr.Const c
        ? c.value() == value
        : written.type() == converted.type();
  }

  /** Dividing the least integer by -1 does not wrap: the processor traps. */
  private Expr checkedDivision(BinaryOp op, Expr dividend, Expr divisor) {
    SideEffects effects = new SideEffects(code.at());
    Expr a = effects.keep(dividend);
    Expr b = effects.keep(divisor);
    effects.failIf(
        code.and(
            code.compare(Relation.EQ, b, code.constant(b.type(), -1)),
            code.compare(Relation.EQ, a, code.constant(a.type(), a.type().min()))),
        ErrorKind.OVERFLOW,
        "the least integer is divided by -1");
    return effects.then(Risks.WHERE_SIGNED.binary(code, op, a, b));
  }

  private CValue onPointers(BinaryOp op, CValue left, CValue right) {
    if (op == BinaryOp.ADD && (left.type().isInteger() || right.type().isInteger())) {
      return left.type().isInteger()
          ? PointerArithmetic.moved(right, left.expr(), code)
          : PointerArithmetic.moved(left, right.expr(), code);
    }
    if (op == BinaryOp.SUBTRACT && right.type().isInteger()) {
      return PointerArithmetic.moved(
          left, code.unary(UnaryOp.NEGATE, code.cast(Type.I64, right.expr())), code);
    }
    if (op == BinaryOp.SUBTRACT
        && left.type() instanceof CType.Pointer
        && right.type() instanceof CType.Pointer) {
      CType type = context.model.ofWidth(context.model.pointerBits(), true);
      Expr distance = PointerArithmetic.difference(left, right, context.program.memory(), code);
      return CValue.of(type, code.cast(type.machine(), distance));
    }
    throw new InputException(code.at(), "this operator does not apply to pointers");
  }

  Expr compare(Relation relation, CValue left, CValue right) {
    CType type = commonType(left, right);
    if (type instanceof Struct) {
      throw new InputException(code.at(), "structs cannot be compared; compare their members");
    }
    if (type instanceof CType.Pointer) {
      return PointerArithmetic.compare(
          relation,
          CConversions.to(type, left, code),
          CConversions.to(type, right, code),
          context.program.memory(),
          code);
    }
    context.program.memory().numbers().checkComparable(left, right, code.at());
    boolean equality = relation == Relation.EQ || relation == Relation.NE;
    boolean hasBounds = hasBounds(left, equality) && hasBounds(right, equality);
    return new Code(hasBounds ? code.at() : Location.NONE)
        .compare(
            relation,
            CConversions.to(type, left, code).expr(),
            CConversions.to(type, right, code).expr());
  }

  /**
   * Pointers and enums have no neighbouring values, but an enum's constant may serve as a limit.
   */
  private static boolean hasBounds(CValue value, boolean equality) {
    return value.type() instanceof CType.Arithmetic number
        && value.targets().isEmpty()
        && (number.enumerators().isEmpty() || (!equality && value.expr() instanceof Expr.Const));
  }

  /** The type that two operands of a comparison or of {@code ?:} are brought to. */
  CType commonType(CValue left, CValue right) {
    if (left.type() instanceof CType.Arithmetic && right.type() instanceof CType.Arithmetic) {
      return context.model.common(numberType(left), numberType(right));
    }
    boolean vague =
        left.type() instanceof CType.Arithmetic
            || (left.type() instanceof CType.Pointer pointer
                && pointer.target().isVoid()
                && right.type() instanceof CType.Pointer);
    return vague ? right.type() : left.type();
  }

  private CType.Arithmetic numberType(CValue value) {
    if (value.type() instanceof CType.Arithmetic number) {
      return number;
    }
    throw new InputException(code.at(), "a number is needed here");
  }
}
