package org.covey.language.lower;

import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Risks;
import org.covey.core.machine.Type;
import org.covey.language.model.Expression;
import org.eclipse.emf.ecore.EObject;

/** Fits values to declared types. */
public final class TypeFitting {
  private final Lowering lowering;

  TypeFitting(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The value as the holder stores it; code that fails if it is outside the holder's range. */
  public Expr store(Value value, DataType type, String holder, EObject at) {
    Expr converted = convert(value, type, holder, at);
    if (!type.ranged()) {
      return converted;
    }
    // Narrowing first could wrap a value into the range.
    Type wide =
        type.type().isFloat() || value.type().isFloat()
            ? type.type()
            : Numbers.common(value, Value.of(converted)).orElse(type.type());
    Code code = lowering.code(at);
    Expr checked = Risks.IN_ALL_INTEGERS.conversion(code, wide, value.code());
    Domain range = type.domain();
    if (checked instanceof Expr.Const
        && inRange(code, checked, range) instanceof Expr.Const c
        && c.value() != 0) {
      return converted;
    }
    Local held = new Local(holder, wide);
    // A range of one value is how a model asserts something.
    ErrorKind kind = range.low() == range.high() ? ErrorKind.ASSERTION : ErrorKind.RANGE;
    return code.after(
        code.sequence(
            code.assign(held, checked),
            code.when(
                code.not(inRange(code, code.get(held), range)),
                code.fail(kind, holder + " leaves its range " + range))),
        code.cast(type.type(), code.get(held)));
  }

  private static Expr inRange(Code code, Expr value, Domain range) {
    Expr low = code.cast(value.type(), code.constant(range.type(), range.low()));
    Expr high = code.cast(value.type(), code.constant(range.type(), range.high()));
    return code.and(code.compare(Relation.GE, value, low), code.compare(Relation.LE, value, high));
  }

  /** The bits of an expression that stands nowhere special and must be constant. */
  public long constant(Expression written, DataType type, String holder) {
    return constant(lowering.expressions().value(written), type, holder, written);
  }

  /** The bits of a value that must be known before the model runs. */
  public long constant(Value value, DataType type, String holder, EObject at) {
    if (!(convert(value, type, holder, at) instanceof Expr.Const constant)) {
      throw lowering.reject(at, "this must be a constant");
    }
    if (!(store(value, type, holder, at) instanceof Expr.Const)) {
      throw lowering.reject(at, "this is outside " + type.domain());
    }
    return constant.value();
  }

  private Expr convert(Value value, DataType type, String holder, EObject at) {
    Type target = type.type();
    String mismatch = holder + " is " + type.describe() + ", but this is " + value.describe();
    boolean isWhole = value.untyped() && value.type().isInteger();
    if (!value.labels().equals(type.domain().labels())) {
      throw lowering.reject(at, mismatch);
    }
    if (target == Type.BOOL && value.isNumber() && !(isWhole && Numbers.fits(value, target))) {
      throw lowering.reject(at, mismatch + "; compare it, as in x != 0");
    }
    if ((value.type() == Type.BOOL && target != Type.BOOL)
        || (value.type().isFloat() && target.isInteger())) {
      throw lowering.reject(
          at,
          "%s is %s, but this is %s; convert it with %s(...)"
              .formatted(
                  holder,
                  type.describe(),
                  DataType.describe(value.type(), value.labels()),
                  BuiltinNames.nameOf(target)));
    }
    if (isWhole && target.isInteger() && !Numbers.fits(value, target)) {
      throw lowering.reject(at, type.describe() + " does not hold " + Numbers.exact(value));
    }
    return Risks.IN_ALL_INTEGERS.conversion(lowering.code(at), target, value.code());
  }
}
