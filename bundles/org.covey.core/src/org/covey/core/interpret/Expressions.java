package org.covey.core.interpret;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;

/** What each expression gives. */
final class Expressions {
  interface Value {
    long in(long[] frame);
  }

  private final Program program;
  private final Routine routine;
  private final Statements statements;

  Expressions(Program program, Routine routine, Statements statements) {
    this.program = program;
    this.routine = routine;
    this.statements = statements;
  }

  Value of(Expr expr) {
    if (expr instanceof Expr.Const e) {
      return frame -> e.value();
    } else if (expr instanceof Expr.Get e) {
      int place = routine.placeOf(e.local());
      return frame -> frame[place];
    } else if (expr instanceof Expr.Load e) {
      Value slot = slotOf(e);
      long[] memory = program.memory;
      return frame -> memory[(int) slot.in(frame)];
    } else if (expr instanceof Expr.Unary e) {
      return unary(e);
    } else if (expr instanceof Expr.Binary e) {
      return binary(e);
    } else if (expr instanceof Expr.Compare e) {
      Type type = e.left().type();
      Value left = of(e.left());
      Value right = of(e.right());
      return frame -> e.relation().test(type, left.in(frame), right.in(frame)) ? 1 : 0;
    } else if (expr instanceof Expr.Logic e) {
      long settled = e.isAnd() ? 0 : 1;
      Value left = of(e.left());
      Value right = of(e.right());
      return frame -> left.in(frame) == settled ? settled : right.in(frame);
    } else if (expr instanceof Expr.Choose e) {
      Value condition = of(e.condition());
      Value ifTrue = of(e.ifTrue());
      Value ifFalse = of(e.ifFalse());
      return frame -> condition.in(frame) != 0 ? ifTrue.in(frame) : ifFalse.in(frame);
    } else if (expr instanceof Expr.Cast e) {
      Type from = e.operand().type();
      Value operand = of(e.operand());
      return frame -> Casts.apply(from, e.type(), operand.in(frame));
    } else if (expr instanceof Expr.Call e) {
      return call(e);
    } else if (expr instanceof Expr.After e) {
      return after(e);
    } else if (expr instanceof Expr.Decision e) {
      return of(e.condition());
    }
    return of(((Expr.Condition) expr).code());
  }

  Value slotOf(Expr.Load load) {
    Variable variable = load.variable();
    int first = program.machine.layout().slotOf(variable);
    int length = variable.length();
    if (load.index() instanceof Expr.Const c && c.value() >= 0 && c.value() < length) {
      long slot = first + c.value();
      return frame -> slot;
    }
    Value index = of(load.index());
    return frame -> {
      long element = index.in(frame);
      if (element < 0 || element >= length) {
        throw Halt.fault(load.at(), "the index is outside " + variable.name());
      }
      return first + element;
    };
  }

  private Value unary(Expr.Unary unary) {
    Type type = unary.type();
    UnaryOp op = unary.op();
    boolean mayOverflow = type.isSigned() && op != UnaryOp.COMPLEMENT;
    Value operand = of(unary.operand());
    return frame -> {
      long value = operand.in(frame);
      if (mayOverflow && value == type.min()) {
        program.observer.overflowed(unary.at());
      }
      return op.apply(type, value);
    };
  }

  private Value binary(Expr.Binary binary) {
    Type type = binary.type();
    BinaryOp op = binary.op();
    boolean divides = op.needsNonZero(type);
    Value left = of(binary.left());
    Value right = of(binary.right());
    return frame -> {
      long a = left.in(frame);
      long b = right.in(frame);
      if (divides && b == 0) {
        throw Halt.fault(binary.at(), "division by zero");
      }
      if (op.overflows(type, a, b)) {
        program.observer.overflowed(binary.at());
      }
      return op.apply(type, a, b);
    };
  }

  private Value call(Expr.Call call) {
    Routine callee = program.routine(call.procedure());
    boolean recursive = program.machine.isRecursive(call.procedure());
    Value[] arguments = call.arguments().stream().map(this::of).toArray(Value[]::new);
    return frame -> {
      long[] inner = callee.newFrame();
      for (int i = 0; i < arguments.length; i++) {
        inner[Routine.FIRST_PARAMETER + i] = arguments[i].in(frame);
      }
      return recursive ? program.runRecursive(callee, inner, call.at()) : callee.run(inner);
    };
  }

  private Value after(Expr.After after) {
    Statements.Action effect = statements.of(after.effect());
    Value value = of(after.value());
    return frame -> {
      if (effect.run(frame) != Statements.NEXT) {
        throw new IllegalStateException(after.at() + ": a jump left an expression");
      }
      return value.in(frame);
    };
  }
}
