package org.covey.target.readable;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;

/**
 * Moves statements out of expressions, and holds an operand in a local wherever the order of
 * evaluation matters. What is left means the same in any order, and C promises none.
 */
final class Sequencing {
  private final EffectIndex effects;
  private final HelperCalls helpers;
  private final ExprBounds bounds;

  Sequencing(EffectIndex effects, HelperCalls helpers, ExprBounds bounds) {
    this.effects = effects;
    this.helpers = helpers;
    this.bounds = bounds;
  }

  Stmt stmt(Stmt stmt) {
    List<Stmt> steps = new ArrayList<>();
    List<Expr> head = operands(StatementLists.headOf(stmt), steps);
    if (stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Load target
        && !isWritable(target.variable(), head.get(0))) {
      head = List.of(held(head.get(0), steps), head.get(1));
    }
    steps.add(StatementLists.mapParts(StatementLists.withHead(stmt, head), this::stmt));
    return new Code(stmt.at()).sequence(steps);
  }

  /** Adds to the steps what must run first. */
  private Expr expr(Expr expr, List<Stmt> steps) {
    return switch (expr.kind()) {
      case CONST, GET -> expr;
      case AFTER -> {
        steps.add(stmt(((Expr.After) expr).effect()));
        yield expr(expr.operand(1), steps);
      }
      case LOGIC -> logic((Expr.Logic) expr, steps);
      case CHOOSE -> choice((Expr.Choose) expr, steps);
      case LOAD -> {
        Variable array = ((Expr.Load) expr).variable();
        Expr index = expr(expr.operand(0), steps);
        yield new Expr.Load(
            array, isWritable(array, index) ? index : held(index, steps), expr.at());
      }
      case COMPARE -> comparison((Expr.Compare) strict(expr, steps), steps);
      case UNARY, BINARY, CAST, CALL, DECISION, CONDITION -> strict(expr, steps);
    };
  }

  /** An index that does not fall apart by dimension is evaluated once for each. */
  private boolean isWritable(Variable array, Expr index) {
    return helpers.isQuiet(index) || Subscripts.split(array, index, bounds).isPresent();
  }

  private Expr strict(Expr expr, List<Stmt> steps) {
    Iterator<Expr> operands =
        operands(Trees.children(expr).stream().map(Expr.class::cast).toList(), steps).iterator();
    return new Rewriter() {
      Expr top() {
        return super.expr(expr);
      }

      @Override
      public Expr expr(Expr operand) {
        return operands.next();
      }
    }.top();
  }

  private List<Expr> operands(List<Expr> operands, List<Stmt> steps) {
    boolean mayMatter = operands.size() > 1 && !operands.stream().allMatch(helpers::isQuiet);
    List<Expr> results = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Expr result = expr(operands.get(i), steps);
      if (mayMatter && !(result instanceof Expr.Const)) {
        EffectIndex.Touched own = effects.of(result);
        if (operands.stream()
            .skip(i + 1L)
            .anyMatch(later -> effects.of(later).conflictsWith(own))) {
          result = held(result, steps);
        }
      }
      results.add(result);
    }
    return results;
  }

  private static Expr held(Expr value, List<Stmt> steps) {
    Code code = new Code(value.at());
    Local local = new Local("operand", value.type());
    steps.add(code.assign(local, value));
    return code.get(local);
  }

  private Expr logic(Expr.Logic e, List<Stmt> steps) {
    Expr left = expr(e.left(), steps);
    List<Stmt> later = new ArrayList<>();
    Expr right = expr(e.right(), later);
    if (later.isEmpty()) {
      return new Expr.Logic(e.isAnd(), left, right, e.at());
    }
    Code code = new Code(e.at());
    Expr.Get holds = code.get(new Local("holds", Type.BOOL));
    later.add(code.assign(holds, right));
    steps.add(code.assign(holds, left));
    steps.add(code.when(e.isAnd() ? holds : code.not(holds), code.sequence(later)));
    return holds;
  }

  private Expr choice(Expr.Choose e, List<Stmt> steps) {
    Expr condition = expr(e.condition(), steps);
    List<Stmt> then = new ArrayList<>();
    List<Stmt> otherwise = new ArrayList<>();
    Expr ifTrue = expr(e.ifTrue(), then);
    Expr ifFalse = expr(e.ifFalse(), otherwise);
    if (then.isEmpty() && otherwise.isEmpty()) {
      return new Expr.Choose(condition, ifTrue, ifFalse, e.at());
    }
    Code code = new Code(e.at());
    Expr.Get chosen = code.get(new Local("chosen", e.type()));
    then.add(code.assign(chosen, ifTrue));
    otherwise.add(code.assign(chosen, ifFalse));
    steps.add(code.when(condition, code.sequence(then), code.sequence(otherwise)));
    return chosen;
  }

  /** Compilers warn of a comparison whose result they can tell, or that looks like a slip. */
  private Expr comparison(Expr.Compare e, List<Stmt> steps) {
    if (e.left().type().isFloat()) {
      return e;
    }
    Code code = new Code(e.at());
    Optional<Boolean> truth = bounds.truthOf(e);
    if (truth.isPresent()) {
      if (!helpers.isQuiet(e)) {
        steps.add(code.evaluate(e));
      }
      return code.bool(truth.get());
    }
    boolean holdsLeft =
        isOdd(e.left(), e.right()) || leavesOf(e.left()).equals(leavesOf(e.right()));
    Expr left = holdsLeft ? held(e.left(), steps) : e.left();
    return code.compare(
        e.relation(), left, isOdd(e.right(), e.left()) ? held(e.right(), steps) : e.right());
  }

  /** A complement, or bits that a constant can never equal. */
  private static boolean isOdd(Expr side, Expr other) {
    if (side instanceof Expr.Cast cast) {
      return isOdd(cast.operand(), other);
    } else if (side instanceof Expr.Binary bits && other instanceof Expr.Const wanted) {
      Expr mask = bits.left() instanceof Expr.Const ? bits.left() : bits.right();
      return mask instanceof Expr.Const c
          && (bits.op() == BinaryOp.AND || bits.op() == BinaryOp.OR)
          && bits.op().apply(bits.type(), c.value(), wanted.value()) != wanted.value();
    }
    return side instanceof Expr.Unary unary && unary.op() == UnaryOp.COMPLEMENT;
  }

  private static Multiset<Object> leavesOf(Expr expr) {
    Multiset<Object> leaves = HashMultiset.create(StatementLists.localsIn(expr));
    Trees.find(expr, Expr.Load.class).forEach(load -> leaves.add(load.variable()));
    Trees.find(expr, Expr.Const.class).forEach(constant -> leaves.add(constant.value()));
    leaves.addAll(Trees.calleesOf(expr));
    return leaves;
  }
}
