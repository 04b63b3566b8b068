package org.covey.core.machine;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Builds the operations that the user wrote, marked with the errors that they risk. The marks tell
 * them from the arithmetic that a front end adds, and change nothing in how they run.
 */
public enum Risks {
  /** Unsigned integers are meant to wrap, and a signed one must not lose bits in a shift. */
  WHERE_SIGNED,
  /** No integer is meant to wrap, but a shift just moves bits. */
  IN_ALL_INTEGERS;

  private static final Set<UnaryOp> PARTIAL =
      EnumSet.of(UnaryOp.SQRT, UnaryOp.LOG, UnaryOp.LOG10, UnaryOp.ASIN, UnaryOp.ACOS);

  public Expr unary(Code code, UnaryOp op, Expr operand) {
    Expr plain = code.unary(op, operand);
    boolean negates = op == UnaryOp.NEGATE || (op == UnaryOp.ABS && operand.type().isSigned());
    if (plain instanceof Expr.Const) {
      return plain;
    } else if (negates && mustFit(operand.type())) {
      return new Expr.Unary(op, operand, Set.of(ErrorKind.OVERFLOW), code.at());
    }
    return PARTIAL.contains(op)
        ? new Expr.Unary(op, operand, Set.of(ErrorKind.DOMAIN), code.at())
        : plain;
  }

  public Expr binary(Code code, BinaryOp op, Expr left, Expr right) {
    Expr plain = code.binary(op, left, right);
    if (plain instanceof Expr.Const) {
      return plain;
    }
    Set<ErrorKind> risks = EnumSet.noneOf(ErrorKind.class);
    if (mayOverflow(op, left, right)) {
      risks.add(ErrorKind.OVERFLOW);
    }
    riskOfRight(op, right).ifPresent(risks::add);
    return new Expr.Binary(left.type(), op, left, right, Set.copyOf(risks), code.at());
  }

  private boolean mayOverflow(BinaryOp op, Expr left, Expr right) {
    Type type = left.type();
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY -> mustFit(type);
      case DIVIDE -> type.isSigned() && mayBe(left, type.min()) && mayBe(right, -1);
      // C leaves a remainder undefined if the quotient overflows.
      case REMAINDER -> this == WHERE_SIGNED && mayOverflow(BinaryOp.DIVIDE, left, right);
      case SHIFT_LEFT -> this == WHERE_SIGNED && type.isSigned();
      case AND, OR, XOR, SHIFT_RIGHT, POWER, ATAN2 -> false;
    };
  }

  private static boolean mayBe(Expr operand, long value) {
    if (operand instanceof Expr.Cast cast && keepsAll(cast.operand().type(), cast.type())) {
      return cast.operand().type().holds(BigInteger.valueOf(value));
    }
    return !(operand instanceof Expr.Const known) || known.value() == value;
  }

  /** None if the right operand is a constant that suits the operator. */
  private static Optional<ErrorKind> riskOfRight(BinaryOp op, Expr right) {
    double known = right instanceof Expr.Const c ? c.type().decode(c.value()) : Double.NaN;
    return switch (op) {
      case DIVIDE, REMAINDER -> unless(Math.abs(known) > 0, ErrorKind.DIVISION);
      case SHIFT_LEFT, SHIFT_RIGHT ->
          unless(known >= 0 && known < right.type().bits(), ErrorKind.SHIFT);
      case POWER -> unless(known >= 0 && known == Math.rint(known), ErrorKind.DOMAIN);
      case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, ATAN2 -> Optional.empty();
    };
  }

  private static Optional<ErrorKind> unless(boolean isSafe, ErrorKind risk) {
    return isSafe ? Optional.empty() : Optional.of(risk);
  }

  /** A conversion that is meant to keep the number, less any fraction. */
  public Expr conversion(Code code, Type type, Expr operand) {
    boolean isRisky = operand.type().isFloat() ? type.isInteger() : mustFit(type);
    return isRisky ? cast(code, type, operand, ErrorKind.CONVERSION) : code.cast(type, operand);
  }

  /** A shift's distance, in the type of what is shifted. Narrowing could hide a wrong one. */
  public static Expr distance(Code code, Type type, Expr operand) {
    return operand.type().bits() > type.bits()
        ? cast(code, type, operand, ErrorKind.SHIFT)
        : code.cast(type, operand);
  }

  private static Expr cast(Code code, Type type, Expr operand, ErrorKind risk) {
    return operand instanceof Expr.Const || keepsAll(operand.type(), type)
        ? code.cast(type, operand)
        : new Expr.Cast(type, operand, Set.of(risk), code.at());
  }

  private static boolean keepsAll(Type from, Type to) {
    return !from.isFloat()
        && !to.isFloat()
        && to.holds(from.exact(from.min()))
        && to.holds(from.exact(from.max()));
  }

  private boolean mustFit(Type type) {
    return this == WHERE_SIGNED ? type.isSigned() : type.isInteger();
  }
}
