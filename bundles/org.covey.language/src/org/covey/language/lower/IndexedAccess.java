package org.covey.language.lower;

import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.model.Expression;
import org.covey.language.model.Index;
import org.covey.language.model.Instance;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.eclipse.emf.ecore.EObject;

/**
 * A declaration with some of its indices applied.
 *
 * @param shape the dimensions that are left
 * @param offset of the first element meant
 */
record IndexedAccess(
    Lowering lowering, EObject at, StorageSlot holder, List<Integer> shape, Expr offset) {

  static IndexedAccess to(Named declaration, EObject at, Lowering lowering) {
    if (declaration instanceof Instance || !lowering.names().partsOf(declaration).isEmpty()) {
      String example =
          lowering.names().membersOf(declaration).stream()
              .map(Named::getName)
              .findFirst()
              .orElse("output");
      throw lowering.reject(
          at,
          "%s has several values; name one, as in %<s.%s"
              .formatted(declaration.getName(), example));
    }
    StorageSlot holder = lowering.storage().holderOf(declaration);
    return new IndexedAccess(
        lowering, at, holder, holder.type().shape(), lowering.code(at).int32(0));
  }

  static IndexedAccess to(Expression expression, ExprLowering expressions) {
    Lowering lowering = expressions.lowering();
    if (expression instanceof Index index) {
      return to(index.getArray(), expressions).indexedBy(index, expressions);
    }
    if (expression instanceof Reference reference) {
      Named meaning = expressions.meaningOf(reference);
      if (!(meaning instanceof Literal)) {
        return to(meaning, reference, lowering);
      }
    }
    throw lowering.reject(expression, "this is not a variable");
  }

  private IndexedAccess indexedBy(Index index, ExprLowering expressions) {
    if (shape.isEmpty()) {
      throw lowering.reject(index, holder.name() + " has no such dimension to index");
    }
    Value position = expressions.value(index.getIndex());
    if (!position.isNumber() || !position.type().isInteger()) {
      throw lowering.reject(
          index.getIndex(), "an index must be an integer, not " + position.describe());
    }
    Code code = lowering.code(index);
    List<Integer> rest = shape.subList(1, shape.size());
    Expr step = checked(code.cast(Type.I64, position.code()), index);
    if (!rest.isEmpty()) {
      step =
          code.binary(BinaryOp.MULTIPLY, step, code.int32(holder.type().withShape(rest).length()));
    }
    boolean isFirst = shape.size() == holder.type().shape().size();
    return new IndexedAccess(
        lowering, index, holder, rest, isFirst ? step : code.binary(BinaryOp.ADD, offset, step));
  }

  /** Each index is checked alone, or one past the end of a row would read the next row. */
  private Expr checked(Expr position, Index index) {
    Code code = lowering.code(index);
    int size = shape.get(0);
    String outside = "the index is outside " + holder.name() + ", which has 0.." + (size - 1);
    if (position instanceof Expr.Const constant) {
      if (constant.value() < 0 || constant.value() >= size) {
        throw lowering.reject(index.getIndex(), outside);
      }
      return code.cast(Type.I32, position);
    }
    Local held = new Local("index", Type.I64);
    Expr isOutside =
        code.or(
            code.compare(Relation.LT, code.get(held), code.constant(Type.I64, 0)),
            code.compare(Relation.GE, code.get(held), code.constant(Type.I64, size)));
    return code.after(
        code.sequence(
            code.assign(held, position), code.when(isOutside, code.fail(ErrorKind.INDEX, outside))),
        code.cast(Type.I32, code.get(held)));
  }

  IndexedAccess withOffset(Expr evaluated) {
    return new IndexedAccess(lowering, at, holder, shape, evaluated);
  }

  /** One of the elements, counted row by row. The offset must have no effects. */
  IndexedAccess element(int position) {
    Code code = lowering.code(at);
    return new IndexedAccess(
        lowering, at, holder, List.of(), code.binary(BinaryOp.ADD, offset, code.int32(position)));
  }

  Value read() {
    if (!shape.isEmpty()) {
      throw lowering.reject(
          at, holder.name() + " is an array, but a single value is needed; index it");
    }
    Code code = lowering.code(at);
    if (holder.home() instanceof Expr.Const constant) {
      return new Value(
          new Expr.Const(constant.type(), constant.value(), holder.name(), code.at()),
          holder.type().domain().labels(),
          holder.untyped());
    }
    Expr.Place place = place();
    if (place instanceof Expr.Load load
        && load.variable().role() == Variable.Role.CONSTANT
        && offset instanceof Expr.Const element) {
      long value = load.variable().initial((int) element.value());
      return Value.of(code.constant(load.type(), value), holder.type());
    }
    return Value.of(place, holder.type());
  }

  Expr.Place place() {
    Code code = lowering.code(at);
    return holder.home() instanceof Expr.Load load
        ? code.load(load.variable(), offset)
        : code.get(((Expr.Get) holder.home()).local());
  }
}
