package org.covey.core.feedback;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * Adds code that hears each term of each decision, with Korel's branch distance: {@code a - b} for
 * {@code a < b} and {@code a <= b}, {@code b - a} for the opposites, {@code |a - b|} for {@code a
 * == b} and its negative for {@code a != b}. Any other term is 0 when true and 1 when false.
 *
 * <p>A negation counts as part of the terms under it. A term that {@code &&} or {@code ||} would
 * skip is evaluated too, unless that could have an effect or a fault.
 */
public abstract class TermRewriter extends Rewriter {
  /** The code to add to one decision. The expressions that it is given have no effects. */
  public interface Hooks {
    Stmt begin();

    Stmt term(Expr value, Expr distance);

    Stmt end(Expr result);
  }

  protected abstract Hooks hooksFor(Expr.Decision decision, Code code);

  @Override
  public Expr expr(Expr expr) {
    if (!(expr instanceof Expr.Decision decision)) {
      return super.expr(expr);
    }
    Code code = new Code(decision.at());
    Hooks hooks = hooksFor(decision, code);
    List<Stmt> effects = new ArrayList<>(List.of(hooks.begin()));
    Expr result = keep(terms(decision.condition(), false, hooks, code), effects, code);
    effects.add(hooks.end(result));
    return code.after(code.sequence(effects), result);
  }

  /** Gives the test's value, or its opposite if it is negated. */
  private Expr terms(Expr test, boolean negated, Hooks hooks, Code code) {
    if (test instanceof Expr.Unary e) {
      return terms(e.operand(), !negated, hooks, code);
    } else if (test instanceof Expr.Logic e) {
      boolean isAnd = e.isAnd() != negated;
      Expr left = terms(e.left(), negated, hooks, code);
      Expr right = terms(e.right(), negated, hooks, code);
      return Trees.isHarmless(e.right())
          ? code.binary(isAnd ? BinaryOp.AND : BinaryOp.OR, left, right)
          : new Expr.Logic(isAnd, left, right, e.at());
    } else if (test instanceof Expr.After e) {
      return code.after(stmt(e.effect()), terms(e.value(), negated, hooks, code));
    }
    List<Stmt> effects = new ArrayList<>();
    Expr value = term(test, negated, hooks, effects, code);
    return code.after(code.sequence(effects), value);
  }

  private Expr term(Expr test, boolean negated, Hooks hooks, List<Stmt> effects, Code code) {
    if (test instanceof Expr.Condition e) {
      return term(e.code(), negated, hooks, effects, code);
    }
    Expr value;
    Expr distance;
    if (test instanceof Expr.Compare e) {
      Expr left = keep(expr(e.left()), effects, code);
      Expr right = keep(expr(e.right()), effects, code);
      value = code.compare(e.relation(), left, right);
      distance =
          distance(e.relation(), code.cast(Type.F64, left), code.cast(Type.F64, right), code);
      distance = negated ? code.unary(UnaryOp.NEGATE, distance) : distance;
    } else {
      value = keep(expr(test), effects, code);
      distance = code.cast(Type.F64, negated ? value : code.not(value));
    }
    value = negated ? code.not(value) : value;
    effects.add(hooks.term(value, distance));
    return value;
  }

  private static Expr distance(Relation relation, Expr a, Expr b, Code code) {
    Expr difference = code.binary(BinaryOp.SUBTRACT, a, b);
    return switch (relation) {
      case LT, LE -> difference;
      case GT, GE -> code.unary(UnaryOp.NEGATE, difference);
      case EQ -> code.unary(UnaryOp.ABS, difference);
      case NE -> code.unary(UnaryOp.NEGATE, code.unary(UnaryOp.ABS, difference));
    };
  }

  private static Expr keep(Expr value, List<Stmt> effects, Code code) {
    Local local = new Local("term", value.type());
    effects.add(code.assign(local, value));
    return code.get(local);
  }
}
