package org.covey.engine.prove.ranges;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.range.Arithmetic;
import org.covey.engine.range.Range;
import org.covey.engine.range.Relations;

/** Operators on values: forwards for the result's range, backwards for what a branch learns. */
final class Operations {
  private Operations() {}

  static Value unary(UnaryOp op, Value operand) {
    Range result = Arithmetic.unary(op, operand.range());
    if (op == UnaryOp.NOT || op == UnaryOp.NEGATE) {
      return Value.computed(
          result,
          operand.weight(),
          (box, range) -> operand.narrow(box, Arithmetic.unary(op, range)));
    }
    if (op != UnaryOp.ABS) {
      return Value.of(result);
    }
    return Value.computed(
        result,
        operand.weight(),
        (box, range) -> {
          Range negative = Arithmetic.unary(UnaryOp.NEGATE, range);
          return operand.narrow(
              box, operand.range().meet(range).join(operand.range().meet(negative)));
        });
  }

  static Value binary(BinaryOp op, Value left, Value right) {
    Value result = byIntervals(op, left, right);
    return result.range().isSingle()
        ? result
        : result.withForm(Linear.of(op, left, right, result.range()));
  }

  private static Value byIntervals(BinaryOp op, Value left, Value right) {
    Range a = left.range();
    Range b = right.range();
    if (op == BinaryOp.MULTIPLY && left.isCopyOf(right)) {
      Range size = Arithmetic.unary(UnaryOp.ABS, a);
      return Value.of(Arithmetic.binary(op, size, size));
    }
    Range result = Arithmetic.binary(op, a, b);
    int weight = left.weight() + right.weight();
    if (a.type() == Type.BOOL && op != BinaryOp.XOR) {
      Range both = Range.of(Type.BOOL, op == BinaryOp.AND ? 1 : 0);
      return Value.computed(
          result,
          weight,
          (box, range) -> range.equals(both) ? right.narrow(left.narrow(box, both), both) : box);
    }
    if (!a.type().isInteger() || (op != BinaryOp.ADD && op != BinaryOp.SUBTRACT)) {
      return Value.of(result);
    }
    // Sums that wrap can be undone by differences that wrap.
    boolean adds = op == BinaryOp.ADD;
    return Value.computed(
        result,
        weight,
        (box, range) ->
            right.narrow(
                left.narrow(
                    box, Arithmetic.binary(adds ? BinaryOp.SUBTRACT : BinaryOp.ADD, range, b)),
                Arithmetic.binary(BinaryOp.SUBTRACT, adds ? range : a, adds ? a : range)));
  }

  static Value compare(Relation relation, Value left, Value right) {
    Range a = left.range();
    Range b = right.range();
    if (left.isCopyOf(right) && !a.nan()) {
      return Value.of(Range.of(Type.BOOL, relation.test(a.type(), 0, 0) ? 1 : 0));
    }
    return Value.computed(
        a.compare(relation, b),
        left.weight() + right.weight(),
        (box, truth) -> {
          boolean outcome = truth.least() != 0;
          return right.narrow(
              left.narrow(box, a.where(relation, b, outcome)),
              b.where(Relations.mirrored(relation), a, outcome));
        });
  }

  static Value cast(Type type, Value operand) {
    Range from = operand.range();
    if (type == Type.BOOL) {
      return compare(Relation.NE, operand, Value.of(Range.of(from.type(), 0)));
    }
    Range result = Arithmetic.cast(type, from);
    return Arithmetic.keepsValue(type, from)
        ? operand.copy(
            result, (box, range) -> operand.narrow(box, Arithmetic.beforeCast(from, range)))
        : Value.of(result);
  }
}
