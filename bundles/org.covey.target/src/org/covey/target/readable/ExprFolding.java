package org.covey.target.readable;

import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/** Folds constants, and drops the checks and conversions that cannot change a value. */
public final class ExprFolding extends Rewriter {

  private final HelperCalls helpers;
  private final ExprBounds bounds;

  ExprFolding(HelperCalls helpers, ExprBounds bounds) {
    this.helpers = helpers;
    this.bounds = bounds;
  }

  /** The opposite, without a {@code !} where it can do without. */
  public static Expr negated(Expr condition) {
    Code code = new Code(condition.at());
    if (condition instanceof Expr.Unary not) {
      return not.operand();
    }
    // With a NaN, an order and its opposite are both false.
    return condition instanceof Expr.Compare e
            && (!e.left().type().isFloat()
                || e.relation() == Relation.EQ
                || e.relation() == Relation.NE)
        ? code.compare(e.relation().opposite(), e.left(), e.right())
        : code.not(condition);
  }

  @Override
  public Expr expr(Expr whole) {
    Expr expr = super.expr(whole);
    Code code = new Code(expr.at());
    return switch (expr.kind()) {
      case CONST, GET, LOAD, AFTER, DECISION, CONDITION -> expr;
      case UNARY -> unary((Expr.Unary) expr, code);
      case BINARY -> binary((Expr.Binary) expr, code);
      case COMPARE -> comparison((Expr.Compare) expr, code);
      case LOGIC -> logic((Expr.Logic) expr, code);
      case CHOOSE -> code.choose(expr.operand(0), expr.operand(1), expr.operand(2));
      case CAST ->
          code.cast(
              expr.type(), expr.type().isInteger() ? unwidened(expr.operand(0)) : expr.operand(0));
      case CALL -> helpers.helperOf(expr).map(helper -> helped(helper, expr, code)).orElse(expr);
    };
  }

  private Expr unwidened(Expr expr) {
    return expr instanceof Expr.Cast cast
            && cast.type().isInteger()
            && cast.operand().type().isInteger()
            && bounds.of(cast.operand()).fits(cast.type())
        ? cast.operand()
        : expr;
  }

  private Expr unary(Expr.Unary e, Code code) {
    if (e.op() == UnaryOp.ABS && e.type().isInteger() && bounds.of(e.operand()).isNatural()) {
      return e.operand();
    }
    return e.op() == UnaryOp.NOT ? negated(e.operand()) : code.unary(e.op(), e.operand());
  }

  private static Expr binary(Expr.Binary e, Code code) {
    if (e.left() instanceof Expr.Const a
        && e.right() instanceof Expr.Const b
        && !e.mayDivideByZero()) {
      return code.constant(e.type(), e.op().apply(e.type(), a.value(), b.value()));
    } else if (e.type().isInteger() && (e.op() == BinaryOp.ADD || e.op() == BinaryOp.MULTIPLY)) {
      long neutral = e.op() == BinaryOp.ADD ? 0 : 1;
      return is(e.left(), neutral) ? e.right() : is(e.right(), neutral) ? e.left() : e;
    }
    return e;
  }

  private static boolean is(Expr expr, long value) {
    return expr instanceof Expr.Const c && c.value() == value;
  }

  private Expr comparison(Expr.Compare e, Code code) {
    Optional<Boolean> truth = bounds.truthOf(e);
    if (truth.isPresent()) {
      return helpers.isQuiet(e) ? code.bool(truth.get()) : e;
    }
    Expr flag = e.left() instanceof Expr.Cast cast ? cast.operand() : e.left();
    if (flag.type() == Type.BOOL && e.right() instanceof Expr.Const c) {
      boolean ifTrue = e.relation().test(c.type(), Casts.apply(Type.BOOL, c.type(), 1), c.value());
      if (ifTrue != e.relation().test(c.type(), 0, c.value())) {
        return ifTrue ? flag : negated(flag);
      }
    }
    return code.compare(e.relation(), e.left(), e.right());
  }

  private Expr logic(Expr.Logic e, Code code) {
    if (e.right() instanceof Expr.Const c) {
      boolean settles = (c.value() != 0) != e.isAnd();
      if (!settles || helpers.isQuiet(e.left())) {
        return settles ? c : e.left();
      }
    }
    return e.isAnd() ? code.and(e.left(), e.right()) : code.or(e.left(), e.right());
  }

  private Expr helped(Helper helper, Expr call, Code code) {
    if (!call.type().isInteger()) {
      return call;
    }
    Expr x = call.operand(0);
    return switch (helper) {
      case IN_RANGE -> bounds.of(x).isWithin(bounds.of(call)) ? x : call;
      case NON_ZERO -> bounds.of(x).holds(0) ? call : x;
      case MODULO ->
          bounds.of(x).or(bounds.of(call.operand(1))).isNatural()
              ? code.binary(BinaryOp.REMAINDER, x, call.operand(1))
              : call;
      case MIN, MAX, SATURATE, SIGN, REPEAT, DESCEND, COUNT -> call;
    };
  }
}
