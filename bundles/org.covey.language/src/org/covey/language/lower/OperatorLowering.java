package org.covey.language.lower;

import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.eclipse.emf.ecore.EObject;

/** Types and lowers operators, given their operands. */
public final class OperatorLowering {
  private static final Map<String, BinaryOp> ARITHMETIC =
      Stream.of(BinaryOp.values()).collect(Collectors.toMap(BinaryOp::symbol, op -> op));

  private final Lowering lowering;

  public OperatorLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  Value unary(String symbol, Value operand, EObject at) {
    Code code = lowering.code(at);
    if (symbol.equals("-") && operand.untyped() && operand.type().isInteger()) {
      return whole(Numbers.exact(operand).negate(), at);
    }
    Type type = numberType(symbol, operand, operand, at);
    UnaryOp op = symbol.equals("-") ? UnaryOp.NEGATE : UnaryOp.COMPLEMENT;
    if (!op.accepts(type)) {
      throw lowering.reject(at, "'~' takes an integer");
    }
    return like(
        operand, operand, Risks.IN_ALL_INTEGERS.unary(code, op, code.cast(type, operand.code())));
  }

  /** Any operator but {@code &&} and {@code ||}. */
  public Value binary(String symbol, Value left, Value right, EObject at) {
    Code code = lowering.code(at);
    BinaryOp op = ARITHMETIC.get(symbol);
    if (op == null) {
      Relation relation = Relation.of(symbol);
      Type type =
          relation != Relation.EQ && relation != Relation.NE
              ? numberType(symbol, left, right, at)
              : isBoolAndBit(left, right) || isBoolAndBit(right, left)
                  ? Type.BOOL
                  : sharedType(left, right, at);
      return Value.of(
          code.compare(relation, code.cast(type, left.code()), code.cast(type, right.code())));
    }
    if (left.type() == Type.BOOL && right.type() == Type.BOOL && op.accepts(Type.BOOL)) {
      return Value.of(code.binary(op, left.code(), right.code()));
    }
    return arithmetic(symbol, op, left, right, at);
  }

  private boolean isBoolAndBit(Value flag, Value number) {
    return lowering.comparesBoolsWithBits()
        && flag.type() == Type.BOOL
        && number.untyped()
        && number.type().isInteger()
        && number.code() instanceof Expr.Const bit
        && (bit.value() == 0 || bit.value() == 1);
  }

  private Value arithmetic(String symbol, BinaryOp op, Value left, Value right, EObject at) {
    Code code = lowering.code(at);
    boolean shifts = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    Type type = numberType(symbol, left, shifts ? left : right, at);
    if (!op.accepts(type) || (shifts && !(right.isNumber() && right.type().isInteger()))) {
      throw lowering.reject(at, "'" + symbol + "' takes integers");
    }
    Expr a = code.cast(type, left.code());
    Expr b = shifts ? Risks.distance(code, type, right.code()) : code.cast(type, right.code());
    if (op.needsNonZero(type) && b instanceof Expr.Const zero && zero.value() == 0) {
      throw lowering.reject(at, "this divides by zero");
    }
    Expr result = Risks.IN_ALL_INTEGERS.binary(code, op, a, b);
    if (left.untyped() && right.untyped() && type.isInteger()) {
      if (!(result instanceof Expr.Const)) {
        throw lowering.reject(at, "the result does not fit in 64 bits");
      }
      if (op == BinaryOp.DIVIDE
          && Numbers.exact(left).remainder(Numbers.exact(right)).signum() != 0) {
        lowering.warn(at, "integer division drops the fraction; to keep it, write 2.0 for 2");
      }
    }
    return like(left, right, result);
  }

  public Value choose(Expr condition, Value ifTrue, Value ifFalse, EObject at) {
    Code code = lowering.code(at);
    Type type = sharedType(ifTrue, ifFalse, at);
    boolean untyped = ifTrue.untyped() && ifFalse.untyped();
    if (untyped && Numbers.settled(ifTrue) == Type.I32 && Numbers.settled(ifFalse) == Type.I32) {
      type = Type.I32;
    }
    Expr chosen =
        code.choose(condition, code.cast(type, ifTrue.code()), code.cast(type, ifFalse.code()));
    return new Value(chosen, ifTrue.labels(), untyped && chosen instanceof Expr.Const);
  }

  /** The result stays untyped while both operands are. */
  static Value like(Value left, Value right, Expr result) {
    return left.untyped() && right.untyped() ? Value.untyped(result) : Value.of(result);
  }

  private Value whole(BigInteger number, EObject at) {
    return Numbers.whole(number, lowering.code(at))
        .orElseThrow(() -> lowering.reject(at, "no integer type holds " + number));
  }

  private Type sharedType(Value left, Value right, EObject at) {
    if (left.isNumber() && right.isNumber()) {
      return numberType("==", left, right, at);
    }
    if (left.type() != right.type() || !Objects.equals(left.labels(), right.labels())) {
      throw lowering.reject(
          at, "one side is " + left.describe() + " and the other " + right.describe());
    }
    return left.type();
  }

  /** The type in which the operands of an operator or a function meet. */
  public Type numberType(String operation, Value left, Value right, EObject at) {
    Value odd = left.isNumber() ? right : left;
    if (!odd.isNumber()) {
      throw lowering.reject(
          at,
          "'%s' takes numbers, not %s; convert it with int32(...)"
              .formatted(operation, odd.describe()));
    }
    return Numbers.common(left, right)
        .orElseThrow(
            () ->
                lowering.reject(
                    at, "no type holds both a uint64 and a negative number; convert one"));
  }
}
