package org.covey.target.readable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/** Takes the machine's one index into an array apart again, into one for each dimension. */
public final class Subscripts {
  private Subscripts() {}

  public static List<Expr> of(Expr.Load load, ExprBounds bounds) {
    return split(load.variable(), load.index(), bounds)
        .orElseGet(() -> digits(load.variable(), load.index()));
  }

  /** By the terms of the sum, each of which is then evaluated once. */
  static Optional<List<Expr>> split(Variable array, Expr index, ExprBounds bounds) {
    List<Integer> shape = array.shape();
    if (shape.size() < 2) {
      return Optional.of(shape.isEmpty() ? List.of() : List.of(index));
    } else if (index.type() != Type.I32) {
      return Optional.empty();
    }
    Code code = new Code(index.at());
    List<Expr> subscripts = new ArrayList<>(Collections.nCopies(shape.size(), code.int32(0)));
    for (Expr term : termsOf(index)) {
      List<Expr> parts = partsOf(term, array);
      for (int i = 0; i < shape.size(); i++) {
        subscripts.set(i, sum(subscripts.get(i), parts.get(i), code));
      }
    }
    for (int i = 0; i < shape.size(); i++) {
      if (!bounds.of(subscripts.get(i)).isWithin(WholeRange.of(0, shape.get(i) - 1L))) {
        return Optional.empty();
      }
    }
    return Optional.of(subscripts);
  }

  private static List<Expr> termsOf(Expr index) {
    return index instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD
        ? Stream.concat(termsOf(sum.left()).stream(), termsOf(sum.right()).stream()).toList()
        : List.of(index);
  }

  private static List<Expr> partsOf(Expr term, Variable array) {
    if (term instanceof Expr.Const) {
      return digits(array, term);
    }
    int dimensions = array.shape().size();
    List<Expr> parts =
        new ArrayList<>(Collections.nCopies(dimensions, new Code(term.at()).int32(0)));
    for (int i = 0; i < dimensions - 1; i++) {
      if (term instanceof Expr.Binary product
          && product.op() == BinaryOp.MULTIPLY
          && product.right() instanceof Expr.Const factor
          && factor.value() == strideOf(array, i)) {
        parts.set(i, product.left());
        return parts;
      }
    }
    parts.set(dimensions - 1, term);
    return parts;
  }

  private static Expr sum(Expr a, Expr b, Code code) {
    return isZero(a) ? b : isZero(b) ? a : code.binary(BinaryOp.ADD, a, b);
  }

  private static boolean isZero(Expr expr) {
    return expr instanceof Expr.Const c && c.value() == 0;
  }

  private static List<Expr> digits(Variable array, Expr index) {
    Code code = new Code(index.at());
    List<Expr> digits = new ArrayList<>();
    for (int i = 0; i < array.shape().size(); i++) {
      int stride = strideOf(array, i);
      Expr rows =
          stride == 1
              ? index
              : code.binary(BinaryOp.DIVIDE, index, code.constant(index.type(), stride));
      digits.add(
          i == 0
              ? rows
              : code.binary(
                  BinaryOp.REMAINDER, rows, code.constant(index.type(), array.shape().get(i))));
    }
    return digits;
  }

  private static int strideOf(Variable array, int dimension) {
    return array.shape().stream().skip(dimension + 1L).reduce(1, Math::multiplyExact);
  }
}
