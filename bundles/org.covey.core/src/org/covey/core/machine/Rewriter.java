package org.covey.core.machine;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Copies code. Subclasses override {@link #expr} or {@link #stmt} to change some of it. */
public class Rewriter {
  /** The expression with its operands rewritten. */
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.Place e) {
      return place(e);
    } else if (expr instanceof Expr.Unary e) {
      return new Expr.Unary(e.op(), expr(e.operand()), e.at());
    } else if (expr instanceof Expr.Binary e) {
      return new Expr.Binary(e.type(), e.op(), expr(e.left()), expr(e.right()), e.at());
    } else if (expr instanceof Expr.Compare e) {
      return new Expr.Compare(e.relation(), expr(e.left()), expr(e.right()), e.at());
    } else if (expr instanceof Expr.Logic e) {
      return new Expr.Logic(e.isAnd(), expr(e.left()), expr(e.right()), e.at());
    } else if (expr instanceof Expr.Choose e) {
      return new Expr.Choose(expr(e.condition()), expr(e.ifTrue()), expr(e.ifFalse()), e.at());
    } else if (expr instanceof Expr.Cast e) {
      return new Expr.Cast(e.type(), expr(e.operand()), e.at());
    } else if (expr instanceof Expr.Call e) {
      return new Expr.Call(e.procedure(), all(e.arguments()), e.at());
    } else if (expr instanceof Expr.After e) {
      return new Expr.After(stmt(e.effect()), expr(e.value()), e.at());
    } else if (expr instanceof Expr.Decision e) {
      return new Expr.Decision(e.id(), e.label(), expr(e.condition()), e.at());
    } else if (expr instanceof Expr.Condition e) {
      return new Expr.Condition(e.text(), expr(e.code()), e.at());
    }
    return expr;
  }

  /** Sees every place, read or assigned. */
  public Expr.Place place(Expr.Place place) {
    return place instanceof Expr.Load e
        ? new Expr.Load(e.variable(), expr(e.index()), e.at())
        : place;
  }

  /** The statement with its parts rewritten. */
  public Stmt stmt(Stmt stmt) {
    if (stmt instanceof Stmt.Assign s) {
      return new Stmt.Assign(place(s.target()), expr(s.value()), s.at());
    } else if (stmt instanceof Stmt.Evaluate s) {
      return new Stmt.Evaluate(expr(s.value()), s.at());
    } else if (stmt instanceof Stmt.Sequence s) {
      return new Stmt.Sequence(s.statements().stream().map(this::stmt).toList(), s.at());
    } else if (stmt instanceof Stmt.If s) {
      return new Stmt.If(expr(s.condition()), stmt(s.then()), stmt(s.otherwise()), s.at());
    } else if (stmt instanceof Stmt.Switch s) {
      Expr value = expr(s.value());
      SortedMap<Integer, Stmt> cases = new TreeMap<>();
      s.cases().forEach((key, body) -> cases.put(key, stmt(body)));
      return new Stmt.Switch(value, cases, stmt(s.otherwise()), s.at());
    } else if (stmt instanceof Stmt.Block s) {
      return new Stmt.Block(s.label(), stmt(s.body()), s.at());
    } else if (stmt instanceof Stmt.Loop s) {
      return new Stmt.Loop(stmt(s.body()), s.at());
    } else if (stmt instanceof Stmt.Return s) {
      return new Stmt.Return(expr(s.value()), s.at());
    } else if (stmt instanceof Stmt.Print s) {
      return new Stmt.Print(s.format(), all(s.values()), s.at());
    }
    return stmt;
  }

  private List<Expr> all(List<Expr> exprs) {
    return exprs.stream().map(this::expr).toList();
  }
}
