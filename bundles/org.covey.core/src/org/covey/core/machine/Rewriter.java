package org.covey.core.machine;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.source.Location;

/** Copies code. Subclasses override {@link #expr} or {@link #stmt} to change some of it. */
public class Rewriter {
  /** The expression with its operands rewritten. */
  public Expr expr(Expr expr) {
    Location at = expr.at();
    return switch (expr.kind()) {
      case CONST -> expr;
      case GET, LOAD -> place((Expr.Place) expr);
      case UNARY ->
          new Expr.Unary(((Expr.Unary) expr).op(), expr(expr.operand(0)), expr.risks(), at);
      case BINARY -> {
        Expr.Binary e = (Expr.Binary) expr;
        yield new Expr.Binary(e.type(), e.op(), expr(e.left()), expr(e.right()), e.risks(), at);
      }
      case COMPARE -> {
        Expr.Compare e = (Expr.Compare) expr;
        yield new Expr.Compare(e.relation(), expr(e.left()), expr(e.right()), at);
      }
      case LOGIC -> {
        Expr.Logic e = (Expr.Logic) expr;
        yield new Expr.Logic(e.isAnd(), expr(e.left()), expr(e.right()), at);
      }
      case CHOOSE ->
          new Expr.Choose(expr(expr.operand(0)), expr(expr.operand(1)), expr(expr.operand(2)), at);
      case CAST -> new Expr.Cast(expr.type(), expr(expr.operand(0)), expr.risks(), at);
      case CALL ->
          new Expr.Call(((Expr.Call) expr).procedure(), all(((Expr.Call) expr).arguments()), at);
      case AFTER -> new Expr.After(stmt(((Expr.After) expr).effect()), expr(expr.operand(1)), at);
      case DECISION -> {
        Expr.Decision e = (Expr.Decision) expr;
        yield new Expr.Decision(e.id(), e.label(), expr(e.condition()), at);
      }
      case CONDITION ->
          new Expr.Condition(((Expr.Condition) expr).text(), expr(expr.operand(0)), at);
    };
  }

  /** Sees every place, read or assigned. */
  public Expr.Place place(Expr.Place place) {
    return switch (place.storage()) {
      case LOCAL -> place;
      case VARIABLE ->
          new Expr.Load(((Expr.Load) place).variable(), expr(place.operand(0)), place.at());
    };
  }

  /** The statement with its parts rewritten. */
  public Stmt stmt(Stmt stmt) {
    Location at = stmt.at();
    return switch (stmt.kind()) {
      case EXIT, PROBE, FAIL, STOP -> stmt;
      case ASSIGN -> {
        Stmt.Assign s = (Stmt.Assign) stmt;
        yield new Stmt.Assign(place(s.target()), expr(s.value()), at);
      }
      case EVALUATE -> new Stmt.Evaluate(expr(((Stmt.Evaluate) stmt).value()), at);
      case SEQUENCE ->
          new Stmt.Sequence(
              ((Stmt.Sequence) stmt).statements().stream().map(this::stmt).toList(), at);
      case IF -> {
        Stmt.If s = (Stmt.If) stmt;
        yield new Stmt.If(expr(s.condition()), stmt(s.then()), stmt(s.otherwise()), at);
      }
      case SWITCH -> {
        Stmt.Switch s = (Stmt.Switch) stmt;
        Expr value = expr(s.value());
        SortedMap<Integer, Stmt> cases = new TreeMap<>();
        s.cases().forEach((key, body) -> cases.put(key, stmt(body)));
        yield new Stmt.Switch(value, cases, stmt(s.otherwise()), at);
      }
      case BLOCK ->
          new Stmt.Block(((Stmt.Block) stmt).label(), stmt(((Stmt.Block) stmt).body()), at);
      case LOOP -> new Stmt.Loop(stmt(((Stmt.Loop) stmt).body()), at);
      case RETURN -> new Stmt.Return(expr(((Stmt.Return) stmt).value()), at);
      case PRINT ->
          new Stmt.Print(((Stmt.Print) stmt).format(), all(((Stmt.Print) stmt).values()), at);
    };
  }

  private List<Expr> all(List<Expr> exprs) {
    return exprs.stream().map(this::expr).toList();
  }
}
