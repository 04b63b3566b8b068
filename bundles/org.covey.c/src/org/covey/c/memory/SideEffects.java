package org.covey.c.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.source.Location;

/** Collects the statements that must run before a value is taken. */
public final class SideEffects {
  private static final String TEMPORARY = "(value)";

  private final Code code;
  private final List<Stmt> statements = new ArrayList<>();

  public SideEffects(Location at) {
    code = new Code(at);
  }

  /** Whether the expression is so plain that it may be evaluated any number of times. */
  public static boolean isPlain(Expr expr) {
    return expr instanceof Expr.Const
        || expr instanceof Expr.Get
        || (expr instanceof Expr.Cast cast && isPlain(cast.operand()));
  }

  public static boolean isTemporary(Expr.Place place) {
    return place instanceof Expr.Get get && get.local().name().equals(TEMPORARY);
  }

  public Code code() {
    return code;
  }

  public Location at() {
    return code.at();
  }

  public void add(Stmt statement) {
    statements.add(statement);
  }

  /** Runs the expression for its effects alone. */
  public void run(Expr expr) {
    if (expr instanceof Expr.After after) {
      add(after.effect());
      run(after.value());
    } else if (!isPlain(expr)) {
      add(code.evaluate(expr));
    }
  }

  /** Evaluates the expression now, unless it is plain, and returns a plain one for its value. */
  public Expr keep(Expr expr) {
    if (expr instanceof Expr.After after) {
      add(after.effect());
      return keep(after.value());
    }
    return isPlain(expr) ? expr : copy(expr);
  }

  public CValue keep(CValue value) {
    return value.with(keep(value.expr()));
  }

  public Expr.Get copy(Expr expr) {
    Local temporary = new Local(TEMPORARY, expr.type());
    add(code.assign(temporary, expr));
    return code.get(temporary);
  }

  public void failIf(Expr condition, ErrorKind error, String message) {
    if (!(condition instanceof Expr.Const c && c.value() == 0)) {
      add(code.when(condition, code.fail(error, message)));
    }
  }

  /** Runs the body for each index from zero up to the count. */
  public void repeat(Expr count, BiConsumer<Expr, SideEffects> body) {
    int mostUnrolled = 8;
    if (count instanceof Expr.Const c && c.value() <= mostUnrolled) {
      for (int i = 0; i < c.value(); i++) {
        body.accept(code.int32(i), this);
      }
      return;
    }
    Expr end = keep(count);
    Expr.Get index = copy(code.int32(0));
    Label done = new Label("done");
    SideEffects pass = new SideEffects(at());
    pass.add(code.when(code.compare(Relation.GE, index, end), code.exit(done)));
    body.accept(index, pass);
    pass.add(code.assign(index, code.binary(BinaryOp.ADD, index, code.int32(1))));
    add(code.block(done, code.loop(pass.statement())));
  }

  public Stmt statement() {
    return code.sequence(statements);
  }

  public Expr then(Expr value) {
    return statements.isEmpty() ? value : code.after(statement(), value);
  }

  public CValue then(CValue value) {
    return value.with(then(value.expr()));
  }
}
