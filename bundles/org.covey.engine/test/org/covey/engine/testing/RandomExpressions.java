package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;

/** The expressions of one random procedure. */
final class RandomExpressions {
  final List<Local> locals;
  private final RandomMachines in;
  private final Procedure procedure;
  private final Supplier<Stmt> effects;

  RandomExpressions(RandomMachines in, Procedure procedure, Supplier<Stmt> effects) {
    this.in = in;
    this.procedure = procedure;
    this.effects = effects;
    locals = new ArrayList<>(procedure.parameters());
    locals.add(new Local("t", in.pick(in.types)));
  }

  Expr of(Type type, int depth) {
    Code code = new Code(in.line());
    if (depth <= 0) {
      return leaf(type);
    }
    if (type == Type.BOOL && in.chance(75)) {
      return test(depth, code);
    }
    int below = depth - 1;
    return switch (in.random.nextInt(12)) {
      case 0, 1 -> new Expr.Unary(unary(type), of(type, below), code.at());
      case 2, 3, 4, 5 -> binary(type, below, code);
      case 6 -> new Expr.Choose(of(Type.BOOL, below), of(type, below), of(type, below), code.at());
      case 7 -> new Expr.Cast(type, of(anyType(), below), code.at());
      case 8 -> code.cast(type, call(below));
      case 9 -> in.chance(50) ? code.after(effects.get(), of(type, below)) : leaf(type);
      default -> leaf(type);
    };
  }

  private Type anyType() {
    return in.pick(in.chance(70) ? in.types : List.of(Type.values()));
  }

  private Expr test(int depth, Code code) {
    int below = depth - 1;
    return switch (in.random.nextInt(10)) {
      case 0, 1 ->
          new Expr.Logic(in.chance(50), of(Type.BOOL, depth), of(Type.BOOL, below), code.at());
      case 2 ->
          new Expr.Decision("d" + code.at().line(), "a guard", of(Type.BOOL, depth), code.at());
      case 3 -> new Expr.Condition("a condition", of(Type.BOOL, below), code.at());
      default -> {
        Type type = in.pick(in.variables).type();
        Expr right = in.chance(60) ? code.constant(type, in.constant(type)) : of(type, below);
        yield new Expr.Compare(
            in.pick(List.of(Relation.values())), of(type, below), right, code.at());
      }
    };
  }

  private UnaryOp unary(Type type) {
    // Half the time the function is one that a solver can follow exactly.
    UnaryOp last = in.chance(50) ? UnaryOp.SQRT : UnaryOp.LOG10;
    return in.pick(
        Stream.of(UnaryOp.values())
            .filter(op -> op.accepts(type) && op.compareTo(last) <= 0)
            .toList());
  }

  private Expr binary(Type type, int depth, Code code) {
    BinaryOp op = in.pick(Stream.of(BinaryOp.values()).filter(o -> o.accepts(type)).toList());
    Expr right = of(type, depth);
    if (op.needsNonZero(type) && in.chance(80)) {
      right = code.binary(BinaryOp.OR, right, code.constant(type, 1 + in.random.nextInt(4)));
    }
    return new Expr.Binary(type, op, of(type, depth), right, code.at());
  }

  /** Calls a later helper, which makes no cycle. */
  Expr call(int depth) {
    List<Procedure> later =
        in.helpers.subList(in.helpers.indexOf(procedure) + 1, in.helpers.size());
    return later.isEmpty() ? leaf(in.pick(in.types)) : call(in.pick(later), depth);
  }

  Expr call(Procedure callee, int depth) {
    List<Expr> arguments = callee.parameters().stream().map(p -> of(p.type(), depth)).toList();
    return new Expr.Call(callee, arguments, in.line());
  }

  private Expr leaf(Type type) {
    Code code = new Code(in.line());
    if (in.chance(20)) {
      return code.constant(type, in.constant(type));
    }
    if (in.chance(20)) {
      return code.cast(type, code.get(in.pick(locals)));
    }
    List<Variable> fitting = in.variables.stream().filter(v -> v.type() == type).toList();
    return code.cast(type, element(in.pick(fitting.isEmpty() ? in.variables : fitting)));
  }

  Expr.Load element(Variable variable) {
    Code code = new Code(in.line());
    if (variable.length() == 1 || in.chance(30)) {
      return code.load(variable, code.int32(in.random.nextInt(variable.length())));
    }
    Type type = in.pick(Stream.of(Type.values()).filter(Type::isInteger).toList());
    Expr index = leaf(type);
    Expr mask = code.constant(type, Integer.highestOneBit(variable.length()) - 1);
    return code.load(variable, in.chance(90) ? code.binary(BinaryOp.AND, index, mask) : index);
  }
}
