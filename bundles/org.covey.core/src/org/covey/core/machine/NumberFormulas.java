package org.covey.core.machine;

/**
 * The code of the built-in functions that are no operators. Operands have one type, and are read
 * more than once. Generated code knows these shapes, and calls them by their names again.
 */
public final class NumberFormulas {
  private NumberFormulas() {}

  public static Expr atMost(Code code, Expr value, Expr limit) {
    return code.choose(code.compare(Relation.GT, value, limit), limit, value);
  }

  public static Expr atLeast(Code code, Expr value, Expr limit) {
    return code.choose(code.compare(Relation.LT, value, limit), limit, value);
  }

  public static Expr saturate(Code code, Expr value, Expr low, Expr high) {
    return code.choose(code.compare(Relation.LT, value, low), low, atMost(code, value, high));
  }

  public static Expr sign(Code code, Expr value) {
    Expr zero = code.constant(value.type(), 0);
    return code.choose(
        code.compare(Relation.GT, value, zero),
        code.cast(value.type(), code.int32(1)),
        code.choose(
            code.compare(Relation.LT, value, zero),
            code.cast(value.type(), code.int32(-1)),
            value));
  }

  /** Gives the remainder of a division by b the sign of b. */
  public static Expr modulo(Code code, Expr rest, Expr b) {
    Expr zero = code.constant(b.type(), 0);
    Expr wrongSign =
        code.choose(
            code.compare(Relation.LT, b, zero),
            code.compare(Relation.GT, rest, zero),
            code.compare(Relation.LT, rest, zero));
    return code.choose(wrongSign, code.binary(BinaryOp.ADD, rest, b), rest);
  }
}
