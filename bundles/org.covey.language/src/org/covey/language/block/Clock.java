package org.covey.language.block;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;

/** The model's time: a count of steps, so that no rounding adds up. */
final class Clock {
  private final Code code;
  private final Variable steps;
  private final Variable withinStep;
  private boolean isRead;

  Clock(Lowering lowering) {
    code = lowering.code(lowering.source().model());
    steps =
        Variable.of(
            "steps", Variable.Role.TIMER, Domain.range(Type.I64, 0, Long.MAX_VALUE), code.at());
    withinStep =
        Variable.of("time within the step", Variable.Role.SCRATCH, Domain.of(Type.F64), code.at());
  }

  /** Above zero only while the solver looks ahead. */
  Variable withinStep() {
    return withinStep;
  }

  Value lowerTime(Invocation call) {
    isRead = true;
    Code here = call.takes().code();
    Expr period = here.real(call.lowering().periodFor(call.syntax()).doubleValue());
    Expr start = here.binary(BinaryOp.MULTIPLY, here.cast(Type.F64, here.load(steps)), period);
    return Value.of(here.binary(BinaryOp.ADD, start, here.load(withinStep)));
  }

  Stmt advance() {
    return isRead
        ? code.assign(
            steps, code.binary(BinaryOp.ADD, code.load(steps), code.constant(Type.I64, 1)))
        : code.nothing();
  }
}
