package org.covey.engine.prove.ranges;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.range.Range;
import org.covey.engine.range.RangeArithmetic;

/** Operators on values: forwards for the result's range, backwards for what a branch learns. */
final class RangeTransfer {
  private RangeTransfer() {}

  static RangeValue unary(UnaryOp op, RangeValue operand) {
    Range result = RangeArithmetic.unary(op, operand.range());
    if (op == UnaryOp.NOT || op == UnaryOp.NEGATE) {
      return RangeValue.computed(
          result,
          operand.weight(),
          (box, range) -> operand.narrow(box, RangeArithmetic.unary(op, range)));
    }
    if (op != UnaryOp.ABS) {
      return RangeValue.of(result);
    }
    return RangeValue.computed(
        result,
        operand.weight(),
        (box, range) -> {
          Range negative = RangeArithmetic.unary(UnaryOp.NEGATE, range);
          return operand.narrow(
              box, operand.range().meet(range).join(operand.range().meet(negative)));
        });
  }

  static RangeValue binary(BinaryOp op, RangeValue left, RangeValue right) {
    RangeValue result = byIntervals(op, left, right);
    return result.range().isSingle()
        ? result
        : result.withForm(LinearForm.of(op, left, right, result.range()));
  }

  private static RangeValue byIntervals(BinaryOp op, RangeValue left, RangeValue right) {
    Range a = left.range();
    Range b = right.range();
    if (op == BinaryOp.MULTIPLY && left.isCopyOf(right)) {
      Range size = RangeArithmetic.unary(UnaryOp.ABS, a);
      return RangeValue.of(RangeArithmetic.binary(op, size, size));
    }
    Range result = RangeArithmetic.binary(op, a, b);
    int weight = left.weight() + right.weight();
    if (a.type() == Type.BOOL && op != BinaryOp.XOR) {
      Range both = Range.of(Type.BOOL, op == BinaryOp.AND ? 1 : 0);
      return RangeValue.computed(
          result,
          weight,
          (box, range) -> range.equals(both) ? right.narrow(left.narrow(box, both), both) : box);
    }
    if (!a.type().isInteger() || (op != BinaryOp.ADD && op != BinaryOp.SUBTRACT)) {
      return RangeValue.of(result);
    }
    // Sums that wrap can be undone by differences that wrap.
    boolean adds = op == BinaryOp.ADD;
    return RangeValue.computed(
        result,
        weight,
        (box, range) ->
            right.narrow(
                left.narrow(
                    box, RangeArithmetic.binary(adds ? BinaryOp.SUBTRACT : BinaryOp.ADD, range, b)),
                RangeArithmetic.binary(BinaryOp.SUBTRACT, adds ? range : a, adds ? a : range)));
  }

  static RangeValue compare(Relation relation, RangeValue left, RangeValue right) {
    Range a = left.range();
    Range b = right.range();
    if (left.isCopyOf(right) && !a.nan()) {
      return RangeValue.of(Range.of(Type.BOOL, relation.test(a.type(), 0, 0) ? 1 : 0));
    }
    return RangeValue.computed(
        a.compare(relation, b),
        left.weight() + right.weight(),
        (box, truth) -> {
          boolean outcome = truth.least() != 0;
          return right.narrow(
              left.narrow(box, a.where(relation, b, outcome)),
              b.where(relation.mirrored(), a, outcome));
        });
  }

  static RangeValue cast(Type type, RangeValue operand) {
    Range from = operand.range();
    if (type == Type.BOOL) {
      return compare(Relation.NE, operand, RangeValue.of(Range.of(from.type(), 0)));
    }
    Range result = RangeArithmetic.cast(type, from);
    return RangeArithmetic.keepsValue(type, from)
        ? operand.copy(
            result, (box, range) -> operand.narrow(box, RangeArithmetic.beforeCast(from, range)))
        : RangeValue.of(result);
  }
}
