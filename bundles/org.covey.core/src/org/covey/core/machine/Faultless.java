package org.covey.core.machine;

import java.util.function.UnaryOperator;

/**
 * Runs a statement in place of each fault, which would hide what the run does later, and goes on
 * with a harmless divisor or index. The {@link Limits} of a step still end it.
 */
public class Faultless extends Rewriter {
  private final Code code;
  private final Stmt onFault;
  private boolean mayFault;

  public Faultless(Stmt onFault) {
    this.onFault = onFault;
    code = new Code(onFault.at());
  }

  /** Whether any of the code that was rewritten so far could fault. */
  public final boolean mayFault() {
    return mayFault;
  }

  private Stmt raise() {
    mayFault = true;
    return onFault;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    return switch (stmt.kind()) {
      case FAIL -> ((Stmt.Fail) stmt).isAssumption() ? stmt : raise();
      case ASSIGN, EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, EXIT, LOOP, RETURN, PROBE, PRINT, STOP ->
          super.stmt(stmt);
    };
  }

  @Override
  public Expr expr(Expr expr) {
    return switch (expr.kind()) {
      case BINARY -> binary((Expr.Binary) expr);
      case CONST,
          GET,
          LOAD,
          UNARY,
          COMPARE,
          LOGIC,
          CHOOSE,
          CAST,
          CALL,
          AFTER,
          DECISION,
          CONDITION ->
          super.expr(expr);
    };
  }

  private Expr binary(Expr.Binary e) {
    if (!e.op().needsNonZero(e.type())) {
      return super.expr(e);
    }
    Expr zero = code.constant(e.type(), 0);
    Expr divisor = checked(expr(e.right()), held -> code.compare(Relation.NE, held, zero), 1);
    return new Expr.Binary(e.type(), e.op(), expr(e.left()), divisor, e.at());
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    if (place instanceof Expr.Load load && load.fixedElement() < 0) {
      Expr length = code.constant(Type.U64, load.variable().length());
      Expr index =
          checked(
              expr(load.index()),
              held -> code.compare(Relation.LT, code.cast(Type.U64, held), length),
              0);
      return new Expr.Load(load.variable(), index, load.at());
    }
    return place;
  }

  private Expr checked(Expr value, UnaryOperator<Expr> isSound, long otherwise) {
    if (isSound.apply(value) instanceof Expr.Const sound && sound.value() != 0) {
      return value;
    }
    Local held = new Local("checked", value.type());
    Stmt replace =
        code.sequence(raise(), code.assign(held, code.constant(value.type(), otherwise)));
    return code.after(
        code.sequence(
            code.assign(held, value), code.when(code.not(isSound.apply(code.get(held))), replace)),
        code.get(held));
  }
}
