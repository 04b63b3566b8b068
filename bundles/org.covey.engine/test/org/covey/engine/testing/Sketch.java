package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;

/** Writes a small machine over 32-bit integers in a few lines. Its code is all on line 7. */
public final class Sketch {
  public static final Code CODE = new Code(Location.of("sketch", 7, 1));

  private final List<Variable> variables = new ArrayList<>();

  public Expr.Load input(int low, int high) {
    return add(Variable.of("input", Role.INPUT, Domain.range(Type.I32, low, high), CODE.at()));
  }

  public Expr.Load state() {
    return add(Variable.of("state", Role.DATA, Domain.of(Type.I32), CODE.at()));
  }

  public Expr.Load preset(int low, int high) {
    Domain domain = Domain.range(Type.I32, low, high);
    return add(Variable.of("preset", Role.DATA, domain, CODE.at()).withFreeStart());
  }

  private Expr.Load add(Variable variable) {
    variables.add(variable);
    return CODE.load(variable);
  }

  public static Expr is(Expr value, String relation, int constant) {
    return CODE.compare(Relation.of(relation), value, CODE.int32(constant));
  }

  public static Expr apply(Expr value, BinaryOp op, int constant) {
    return CODE.binary(op, value, CODE.int32(constant));
  }

  public static Stmt set(Expr.Load place, int value) {
    return CODE.assign(place, CODE.int32(value));
  }

  public static Stmt increment(Expr.Load place) {
    return CODE.assign(place, apply(place, BinaryOp.ADD, 1));
  }

  public static Stmt when(Expr condition, Stmt... then) {
    return CODE.when(condition, CODE.sequence(then));
  }

  public static Goal goal(String name) {
    return new Goal(name, Criterion.STATEMENT, name, CODE.at());
  }

  public static Stmt probe(String name) {
    return CODE.probe(goal(name));
  }

  public Machine machine(Stmt... statements) {
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Machine.Builder builder = Machine.builder("sketch", reset, step);
    variables.forEach(builder::variable);
    return builder.define(reset, CODE.nothing()).define(step, CODE.sequence(statements)).build();
  }

  /** One goal, after the input has stayed within 400..420 for so many steps. */
  public static Machine timer(int steps) {
    Sketch sketch = new Sketch();
    Expr.Load level = sketch.input(0, 1000);
    Expr.Load ticks = sketch.state();
    Expr inside = CODE.and(is(level, ">=", 400), is(level, "<=", 420));
    return sketch.machine(
        CODE.when(inside, increment(ticks), set(ticks, 0)),
        when(is(ticks, "==", steps), probe("expired")));
  }
}
