package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * Makes the code for a condition's margin: how far its numbers are from changing its truth, above
 * zero if it holds and below if not. One with no such distance has an infinite margin.
 */
record Margins(Code code) {
  /** The size of a margin on the very bound, which must still have a sign. */
  static final double LEAST = 1e-300;

  /** Whether it holds or fails as a whole, so that being near counts for little. */
  static boolean isEquation(Expr condition) {
    return Trees.find(condition, Expr.Compare.class).stream().allMatch(Margins::equates);
  }

  static boolean equates(Expr.Compare compare) {
    return compare.relation() == Relation.EQ || compare.relation() == Relation.NE;
  }

  Expr of(Expr condition) {
    return switch (condition.kind()) {
      case COMPARE -> comparison((Expr.Compare) condition);
      case UNARY -> code.unary(UnaryOp.NEGATE, of(condition.operand(0)));
      case LOGIC -> junction((Expr.Logic) condition);
      case CHOOSE ->
          code.choose(condition.operand(0), of(condition.operand(1)), of(condition.operand(2)));
      case DECISION, CONDITION -> of(condition.operand(0));
      case AFTER -> code.after(((Expr.After) condition).effect(), of(condition.operand(1)));
      case CONST, GET, LOAD, BINARY, CAST, CALL -> flat(condition);
    };
  }

  private Expr flat(Expr condition) {
    return code.choose(
        condition, code.real(Double.POSITIVE_INFINITY), code.real(Double.NEGATIVE_INFINITY));
  }

  private Expr junction(Expr.Logic logic) {
    List<Stmt> first = new ArrayList<>();
    Expr left = held(of(logic.left()), first);
    Expr right = held(of(logic.right()), first);
    Expr takesLeft = code.compare(logic.isAnd() ? Relation.LT : Relation.GT, left, right);
    return code.after(code.sequence(first), code.choose(takesLeft, left, right));
  }

  private Expr comparison(Expr.Compare compare) {
    if (compare.left().type() == Type.BOOL) {
      return flat(compare);
    }
    List<Stmt> first = new ArrayList<>();
    Expr left = held(compare.left(), first);
    Expr right = held(compare.right(), first);
    Expr difference =
        code.binary(BinaryOp.SUBTRACT, code.cast(Type.F64, left), code.cast(Type.F64, right));
    Expr gap = held(code.unary(UnaryOp.ABS, difference), first);
    Expr endless = code.real(Double.POSITIVE_INFINITY);
    Expr close = code.compare(Relation.LE, gap, code.real(LEAST));
    Expr onBound = code.choose(close, equates(compare) ? endless : code.real(LEAST), endless);
    Expr size =
        held(code.choose(code.compare(Relation.GT, gap, code.real(LEAST)), gap, onBound), first);
    Expr holds = code.compare(compare.relation(), left, right);
    return code.after(
        code.sequence(first), code.choose(holds, size, code.unary(UnaryOp.NEGATE, size)));
  }

  private Expr held(Expr value, List<Stmt> first) {
    Local local = new Local("margin", value.type());
    first.add(code.assign(local, value));
    return code.get(local);
  }
}
