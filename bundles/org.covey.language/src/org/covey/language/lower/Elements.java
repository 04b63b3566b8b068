package org.covey.language.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Type;
import org.covey.language.model.ArrayLiteral;
import org.covey.language.model.Expression;
import org.covey.language.model.Index;
import org.covey.language.model.Literal;
import org.covey.language.model.Reference;

/** An array or a scalar, taken apart row by row. Its items are evaluated once, in order. */
record Elements(List<Integer> shape, List<Item> items) {
  /** One element, and the text to blame for it. */
  record Item(Value value, Expression syntax) {}

  static Elements of(Expression expression, ExprLowering expressions) {
    if (expression instanceof ArrayLiteral literal) {
      return ofLiteral(literal, expressions);
    }
    boolean isVariable =
        !expressions.isExtended(expression)
            && (expression instanceof Index
                || (expression instanceof Reference r
                    && !(expressions.meaningOf(r) instanceof Literal)));
    return isVariable
        ? ofVariable(IndexedAccess.to(expression, expressions), expression)
        : new Elements(List.of(), List.of(new Item(expressions.value(expression), expression)));
  }

  private static Elements ofLiteral(ArrayLiteral literal, ExprLowering expressions) {
    List<Item> items = new ArrayList<>();
    List<Integer> shape = new ArrayList<>(List.of(literal.getElements().size()));
    for (Expression element : literal.getElements()) {
      Elements row = of(element, expressions);
      if (items.isEmpty()) {
        shape.addAll(row.shape());
      } else if (!row.shape().equals(shape.subList(1, shape.size()))) {
        throw expressions.lowering().reject(element, "this row differs in size from the first");
      }
      items.addAll(row.items());
    }
    return new Elements(shape, items);
  }

  static Elements ofVariable(IndexedAccess access, Expression syntax) {
    if (access.shape().isEmpty()) {
      return new Elements(List.of(), List.of(new Item(access.read(), syntax)));
    }
    Code code = access.lowering().code(syntax);
    Local start = new Local("start", Type.I32);
    boolean isFixed = access.offset() instanceof Expr.Const;
    IndexedAccess fixed = isFixed ? access : access.withOffset(code.get(start));
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < access.holder().type().withShape(access.shape()).length(); i++) {
      Value value = fixed.element(i).read();
      if (i == 0 && !isFixed) {
        Expr first = code.after(code.assign(start, access.offset()), value.code());
        value = new Value(first, value.labels(), false);
      }
      items.add(new Item(value, syntax));
    }
    return new Elements(access.shape(), items);
  }

  /** The type of a declaration that gives only this value. */
  DataType type() {
    return DataType.of(widest()).withShape(shape);
  }

  Value widest() {
    Value widest = items.get(0).value();
    for (Item item : items) {
      Value other = item.value();
      if (other.isNumber() && widest.isNumber() && widest.type().isInteger()) {
        boolean fits = other.type().isInteger() && Numbers.fits(other, Numbers.settled(widest));
        widest = fits ? widest : other;
      }
    }
    return widest;
  }

  /** Checks that they fit a shape. One value fits any, as the value of every element. */
  void expect(List<Integer> wanted, Expression at, ProblemLog report) {
    if (!shape.isEmpty() && !shape.equals(wanted)) {
      throw report.reject(at, describe(wanted) + " is needed, but this is " + describe(shape));
    }
  }

  /** Their bits, where they must be known before the model runs. */
  long[] constants(DataType type, String holder, Lowering lowering) {
    long[] values = new long[type.length()];
    for (int i = 0; i < values.length; i++) {
      Item item = items.get(i % items.size());
      values[i] = lowering.conversions().constant(item.value(), type, holder, item.syntax());
    }
    return values;
  }

  private static String describe(List<Integer> shape) {
    return shape.isEmpty()
        ? "a single value"
        : shape.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(" by ", "an array of ", ""));
  }
}
