package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;

/** The statements of one random procedure. */
final class RandomStatements {
  private final RandomMachines in;
  private final Procedure procedure;
  private final RandomExpressions expressions;
  private final List<Label> open = new ArrayList<>();

  RandomStatements(RandomMachines in, Procedure procedure) {
    this.in = in;
    this.procedure = procedure;
    expressions = new RandomExpressions(in, procedure, () -> in.chance(50) ? probe() : assign(0));
  }

  Stmt body(int length, int depth) {
    Code code = new Code(in.line());
    List<Stmt> parts = new ArrayList<>(List.of(several(length, depth)));
    if (in.helpers.contains(procedure) && in.chance(35)) {
      parts.add(recursion(code));
    }
    if (in.chance(80)) {
      parts.add(code.giveBack(expressions.of(procedure.result(), 1)));
    }
    return code.sequence(parts);
  }

  /** As a rule a counter ends it after a few calls. */
  private Stmt recursion(Code code) {
    Variable counter = Variable.of("calls", Role.SCRATCH, Domain.of(Type.I32), code.at());
    Expr limit = code.int32(in.chance(90) ? 1 + in.random.nextInt(3) : 250);
    Expr more = code.compare(Relation.LT, code.load(counter), limit);
    return code.when(
        code.and(more, expressions.of(Type.BOOL, 1)),
        code.sequence(
            code.assign(counter, code.binary(BinaryOp.ADD, code.load(counter), code.int32(1))),
            code.evaluate(expressions.call(in.pick(in.helpers), 1)),
            probe()));
  }

  private Stmt several(int length, int depth) {
    List<Stmt> parts = new ArrayList<>(List.of(probe()));
    for (int i = 0; i < length; i++) {
      parts.add(statement(depth));
    }
    return new Code(in.line()).sequence(parts);
  }

  private Stmt statement(int depth) {
    Code code = new Code(in.line());
    if (depth <= 0) {
      return assign(1);
    }
    return switch (in.random.nextInt(14)) {
      case 0, 1, 2, 3 -> code.when(expressions.of(Type.BOOL, 2), branch(depth), branch(depth));
      case 4 -> code.when(expressions.of(Type.BOOL, 2), code.sequence(probe(), jump(code)));
      case 5, 6 -> select(depth, code);
      case 7 -> block(depth, code);
      case 8 -> loop(depth, code);
      case 9 -> code.evaluate(expressions.call(1));
      case 10 -> new Stmt.Print("%g", List.of(expressions.of(in.pick(in.types), 1)), code.at());
      default -> assign(2);
    };
  }

  private Stmt branch(int depth) {
    return several(in.random.nextInt(3), depth - 1);
  }

  private Stmt jump(Code code) {
    if (!open.isEmpty() && in.chance(70)) {
      return code.exit(in.pick(open));
    }
    return switch (in.random.nextInt(5)) {
      case 0 -> code.fail("failed on line " + code.at().line());
      case 1 -> new Stmt.Stop(code.at());
      default -> code.giveBack(expressions.of(procedure.result(), 1));
    };
  }

  private Stmt select(int depth, Code code) {
    Expr value = expressions.of(Type.I32, in.random.nextInt(2));
    SortedMap<Integer, Stmt> cases = new TreeMap<>();
    for (int i = in.random.nextInt(4); i > 0; i--) {
      cases.put((int) in.constant(Type.I32), branch(depth));
    }
    return new Stmt.Switch(value, cases, branch(depth), code.at());
  }

  private Stmt block(int depth, Code code) {
    Label label = new Label("block");
    open.add(label);
    Stmt body = several(2, depth - 1);
    open.remove(label);
    return code.block(label, body);
  }

  private Stmt loop(int depth, Code code) {
    Label label = new Label("loop");
    Local passes = new Local("i", Type.I32);
    Expr limit =
        in.chance(50)
            ? code.int32(in.random.nextInt(4))
            : code.binary(
                BinaryOp.AND, expressions.of(Type.I32, 1), code.int32(in.chance(85) ? 3 : 127));
    open.add(label);
    expressions.locals.add(0, passes);
    Stmt body = several(2, Math.min(depth - 1, 1));
    expressions.locals.remove(passes);
    open.remove(label);
    Stmt pass =
        code.sequence(
            code.when(code.compare(Relation.GE, code.get(passes), limit), code.exit(label)),
            code.assign(passes, code.binary(BinaryOp.ADD, code.get(passes), code.int32(1))),
            body);
    return code.sequence(code.assign(passes, code.int32(0)), code.block(label, code.loop(pass)));
  }

  private Stmt assign(int depth) {
    Code code = new Code(in.line());
    if (in.chance(20)) {
      // Loop counters come first in the list and are left alone, so that loops end.
      Local local = expressions.locals.get(expressions.locals.size() - 1);
      return code.assign(local, expressions.of(local.type(), depth));
    }
    Variable variable =
        in.pick(
            in.variables.stream()
                .filter(v -> v.role().isState() || v.role() == Role.SCRATCH)
                .toList());
    Type type = variable.type();
    Expr.Load target = expressions.element(variable);
    Expr constant = code.constant(type, in.constant(type));
    if (in.chance(variable.role() == Role.MODE ? 70 : 20)) {
      return code.assign(target, constant);
    }
    if (type.isInteger() && in.chance(40)) {
      Expr more = code.binary(BinaryOp.ADD, target, code.constant(type, 1));
      Expr limit = code.constant(type, 2 + in.random.nextInt(20));
      Expr below = code.compare(in.chance(70) ? Relation.LT : Relation.NE, target, limit);
      return code.assign(target, code.choose(below, more, in.chance(50) ? target : constant));
    }
    Expr value = expressions.of(type, depth);
    if (in.small && type.isInteger() && in.chance(80)) {
      value = code.binary(BinaryOp.REMAINDER, value, code.constant(type, 2 + in.random.nextInt(6)));
    }
    return code.assign(target, value);
  }

  private Stmt probe() {
    Location at = in.line();
    return new Stmt.Probe(
        new Goal("g" + at.line(), Criterion.STATEMENT, "line " + at.line(), at), at);
  }
}
