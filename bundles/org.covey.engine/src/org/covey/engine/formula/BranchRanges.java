package org.covey.engine.formula;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.engine.range.Range;
import org.covey.engine.range.RangeArithmetic;

/** The range of one side of a choice, given its comparison. It shows that a clamp clamps. */
final class BranchRanges {
  private static final int DEEPEST = 4;

  private final Term left;
  private final Term right;
  private final Relation relation;
  private final boolean outcome;

  private BranchRanges(Term comparison, Relation relation, boolean outcome) {
    left = comparison.operand(0);
    right = comparison.operand(1);
    this.relation = relation;
    this.outcome = outcome;
  }

  /** Holds the term's value whenever the condition has the outcome. */
  static Range of(Term condition, boolean outcome, Term term) {
    return term.type() != Type.BOOL && condition.operator() instanceof TermOperator.Compare compare
        ? new BranchRanges(condition, compare.relation(), outcome).of(term, DEEPEST)
        : term.range();
  }

  private Range of(Term term, int depth) {
    Range whole = term.range();
    if (term.equals(left)) {
      return whole.where(relation, right.range(), outcome);
    } else if (term.equals(right)) {
      return whole.where(relation.mirrored(), left.range(), outcome);
    } else if (depth == 0 || (isOlder(term, left) && isOlder(term, right))) {
      return whole;
    }
    return whole.meet(
        switch (term.operator().kind()) {
          case CHOOSE -> of(term.operand(1), depth - 1).join(of(term.operand(2), depth - 1));
          case CAST -> RangeArithmetic.cast(term.type(), of(term.operand(0), depth - 1));
          case UNARY ->
              RangeArithmetic.unary(
                  ((TermOperator.Unary) term.operator()).op(), of(term.operand(0), depth - 1));
          case BINARY -> binary(term, depth);
          case CONSTANT, SYMBOL, UNKNOWN, COMPARE -> whole;
        });
  }

  /** Whether the term cannot be computed from the operand. */
  private static boolean isOlder(Term term, Term operand) {
    return operand.isConstant() || term.compareTo(operand) < 0;
  }

  private Range binary(Term term, int depth) {
    BinaryOp op = ((TermOperator.Binary) term.operator()).op();
    // A term's division by zero is not the machine's.
    return op.needsNonZero(term.type())
        ? term.range()
        : RangeArithmetic.binary(
            op, of(term.operand(0), depth - 1), of(term.operand(1), depth - 1));
  }
}
