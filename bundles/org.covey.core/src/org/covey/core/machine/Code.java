package org.covey.core.machine;

import java.util.List;
import org.covey.core.source.Location;

/** Builds code that stands for one place in the source. Operations on constants are folded. */
public record Code(Location at) {
  public Expr.Const constant(Type type, long value) {
    return new Expr.Const(type, value, at);
  }

  public Expr.Const bool(boolean value) {
    return constant(Type.BOOL, value ? 1 : 0);
  }

  public Expr.Const int32(int value) {
    return constant(Type.I32, value);
  }

  public Expr.Const real(double value) {
    return constant(Type.F64, Type.F64.encode(value));
  }

  public Expr.Get get(Local local) {
    return new Expr.Get(local, at);
  }

  public Expr.Load load(Variable scalar) {
    return load(scalar, int32(0));
  }

  public Expr.Load load(Variable array, Expr index) {
    return new Expr.Load(array, index, at);
  }

  public Expr unary(UnaryOp op, Expr operand) {
    Expr result = new Expr.Unary(op, operand, at);
    return operand instanceof Expr.Const c
        ? constant(c.type(), op.apply(c.type(), c.value()))
        : result;
  }

  public Expr not(Expr operand) {
    return unary(UnaryOp.NOT, operand);
  }

  public Expr binary(BinaryOp op, Expr left, Expr right) {
    Type type = left.type();
    Expr result = new Expr.Binary(type, op, left, right, at);
    // Faults and overflows stay in the code, so that a run reports them.
    return left instanceof Expr.Const a
            && right instanceof Expr.Const b
            && !(op.needsNonZero(type) && b.value() == 0)
            && !op.overflows(type, a.value(), b.value())
        ? constant(type, op.apply(type, a.value(), b.value()))
        : result;
  }

  public Expr compare(Relation relation, Expr left, Expr right) {
    Expr result = new Expr.Compare(relation, left, right, at);
    return left instanceof Expr.Const a && right instanceof Expr.Const b
        ? bool(relation.test(a.type(), a.value(), b.value()))
        : result;
  }

  public Expr and(Expr left, Expr right) {
    if (left instanceof Expr.Const c) {
      return c.value() != 0 ? right : left;
    }
    return new Expr.Logic(true, left, right, at);
  }

  public Expr or(Expr left, Expr right) {
    if (left instanceof Expr.Const c) {
      return c.value() != 0 ? left : right;
    }
    return new Expr.Logic(false, left, right, at);
  }

  public Expr choose(Expr condition, Expr ifTrue, Expr ifFalse) {
    if (condition instanceof Expr.Const c) {
      return c.value() != 0 ? ifTrue : ifFalse;
    }
    return new Expr.Choose(condition, ifTrue, ifFalse, at);
  }

  public Expr cast(Type type, Expr operand) {
    if (operand.type() == type) {
      return operand;
    }
    if (operand instanceof Expr.Const c) {
      long value = Casts.apply(c.type(), type, c.value());
      boolean keepsName =
          !c.name().isEmpty()
              && (type.isFloat() || type.decode(value) == c.type().decode(c.value()));
      return new Expr.Const(type, value, keepsName ? c.name() : "", at);
    }
    return new Expr.Cast(type, operand, at);
  }

  public Expr call(Procedure procedure, Expr... arguments) {
    return new Expr.Call(procedure, List.of(arguments), at);
  }

  public Expr after(Stmt effect, Expr value) {
    return new Expr.After(effect, value, at);
  }

  public Stmt assign(Expr.Place target, Expr value) {
    return new Stmt.Assign(target, value, at);
  }

  public Stmt assign(Variable scalar, Expr value) {
    return assign(load(scalar), value);
  }

  public Stmt assign(Local local, Expr value) {
    return assign(get(local), value);
  }

  public Stmt evaluate(Expr value) {
    return new Stmt.Evaluate(value, at);
  }

  public Stmt run(Procedure procedure, Expr... arguments) {
    return evaluate(call(procedure, arguments));
  }

  public Stmt nothing() {
    return sequence(List.of());
  }

  public Stmt sequence(Stmt... statements) {
    return sequence(List.of(statements));
  }

  public Stmt sequence(List<Stmt> statements) {
    return statements.size() == 1 ? statements.get(0) : new Stmt.Sequence(statements, at);
  }

  public Stmt when(Expr condition, Stmt then) {
    return when(condition, then, nothing());
  }

  public Stmt when(Expr condition, Stmt then, Stmt otherwise) {
    return new Stmt.If(condition, then, otherwise, at);
  }

  public Stmt block(Label label, Stmt body) {
    return new Stmt.Block(label, body, at);
  }

  public Stmt exit(Label label) {
    return new Stmt.Exit(label, at);
  }

  public Stmt loop(Stmt body) {
    return new Stmt.Loop(body, at);
  }

  public Stmt giveBack(Expr value) {
    return new Stmt.Return(value, at);
  }

  public Stmt probe(Goal goal) {
    return new Stmt.Probe(goal, at);
  }

  public Stmt fail(String message) {
    return new Stmt.Fail(message, at);
  }

  public Stmt fail(ErrorKind error, String message) {
    return new Stmt.Fail(message, false, error, at);
  }
}
