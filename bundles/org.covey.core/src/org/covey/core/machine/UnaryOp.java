package org.covey.core.machine;

/**
 * Operators with one operand. Integers wrap. A float function is {@link StrictMath}'s, computed in
 * double and then rounded to the operand's type.
 */
public enum UnaryOp {
  NOT,
  COMPLEMENT,
  NEGATE,
  ABS,
  FLOOR,
  CEIL,
  TRUNCATE,
  /** To the nearest whole number, halves away from zero. */
  ROUND,
  SQRT,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  SINH,
  COSH,
  TANH,
  EXP,
  LOG,
  LOG10;

  public boolean accepts(Type type) {
    return switch (this) {
      case NOT -> type == Type.BOOL;
      case COMPLEMENT -> type.isInteger();
      case NEGATE, ABS -> type != Type.BOOL;
      default -> type.isFloat();
    };
  }

  public long apply(Type type, long value) {
    if (type.isFloat()) {
      return type.encode(apply(type.decode(value)));
    }
    return type.wrap(
        switch (this) {
          case NOT, COMPLEMENT -> ~value;
          case NEGATE -> -value;
          case ABS -> type.isSigned() && value < 0 ? -value : value;
          default -> throw new IllegalArgumentException(this + " of " + type);
        });
  }

  public double apply(double x) {
    return switch (this) {
      case NEGATE -> -x;
      case ABS -> Math.abs(x);
      case FLOOR -> Math.floor(x);
      case CEIL -> Math.ceil(x);
      case TRUNCATE -> x < 0 ? Math.ceil(x) : Math.floor(x);
      case ROUND -> round(x);
      case SQRT -> Math.sqrt(x);
      case SIN -> StrictMath.sin(x);
      case COS -> StrictMath.cos(x);
      case TAN -> StrictMath.tan(x);
      case ASIN -> StrictMath.asin(x);
      case ACOS -> StrictMath.acos(x);
      case ATAN -> StrictMath.atan(x);
      case SINH -> StrictMath.sinh(x);
      case COSH -> StrictMath.cosh(x);
      case TANH -> StrictMath.tanh(x);
      case EXP -> StrictMath.exp(x);
      case LOG -> StrictMath.log(x);
      case LOG10 -> StrictMath.log10(x);
      case NOT, COMPLEMENT -> throw new IllegalArgumentException(this + " of a float");
    };
  }

  private static double round(double x) {
    // Adding a half first would round 0.49999999999999994 up.
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }
}
