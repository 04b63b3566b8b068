package org.covey.engine.smt;

import org.covey.engine.formula.Operator;
import org.covey.engine.formula.Term;

/** Which operators Z3 follows bit for bit. Of any other it knows only the range of its result. */
public enum Precision {
  /** All but the transcendental functions and the remainder of floats. */
  EXACT,
  /** Nor float arithmetic, nor wide products and quotients of two variables: those are slow. */
  ROUGH;

  private static final long NARROW = 1 << 8;

  public boolean follows(Term term) {
    Operator operator = term.operator();
    boolean isFloat = term.type().isFloat();
    if (operator instanceof Operator.Unary unary && isFloat) {
      return switch (unary.op()) {
        case NEGATE, ABS -> true;
        case FLOOR, CEIL, TRUNCATE, ROUND, SQRT -> this == EXACT;
        default -> false;
      };
    } else if (operator instanceof Operator.Binary binary) {
      return switch (binary.op()) {
        case ADD, SUBTRACT -> this == EXACT || !isFloat;
        case MULTIPLY, DIVIDE -> this == EXACT || isCheap(term);
        case REMAINDER -> !isFloat && (this == EXACT || isCheap(term));
        case POWER, ATAN2 -> false;
        default -> true;
      };
    } else if (operator instanceof Operator.Cast) {
      return this == EXACT || !(isFloat || term.operand(0).type().isFloat());
    }
    return true;
  }

  private static boolean isCheap(Term product) {
    return !product.type().isFloat()
        && product.operands().stream().anyMatch(operand -> operand.range().hasAtMost(NARROW));
  }
}
