package org.covey.core.monitor;

import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/**
 * Compiles {@code since} for a window that starts in the past. It keeps the stretches of time in
 * which the formula will hold, and joins those that touch, so a wide window needs few.
 */
final class IntervalQueue {
  private static final int MOST_FOR_STEPS = 2048;

  /** A log's rows may be a nanosecond apart, so only the log can tell whether these are enough. */
  private static final int MOST_FOR_A_LOG = 1 << 16;

  private final MonitorCode out;
  private final Code code;
  private final TimeWindow window;
  private final int capacity;
  private final Variable now;
  private final Variable starts;
  private final Variable ends;
  private final Variable head;
  private final Variable size;

  IntervalQueue(MonitorCode out, TimeWindow window, boolean heldBeforeStart) {
    this.out = out;
    this.window = window;
    code = out.code();
    long needed = window.high() / (window.high() - window.low() + (window.inSteps() ? 2 : 1)) + 2;
    if (window.inSteps() && needed > MOST_FOR_STEPS + 2) {
      throw out.refusal(
          "a window from %d to %d steps needs a buffer of %d entries, and the limit is %d; start it at 0, or widen it"
              .formatted(window.low(), window.high(), needed, MOST_FOR_STEPS));
    }
    capacity = (int) Math.min(needed, MOST_FOR_A_LOG);
    now = out.variable("clock", Variable.Role.TIMER, Domain.range(Type.I64, 0, Long.MAX_VALUE));
    starts = out.state("starts", Type.I64).withShape(List.of(capacity));
    ends = out.state("ends", Type.I64).withShape(List.of(capacity)).withInitial(window.high());
    head = out.state("head", Type.I32);
    size = out.state("size", Type.I32).withInitial(heldBeforeStart ? 1 : 0);
  }

  Expr since(Expr left, Expr right) {
    Expr stays = out.held(left);
    Expr happens = out.held(right);
    Expr length = out.held(out.stepLength(window, Type.I64));
    Expr isOver = code.compare(Relation.LE, code.load(ends, slot(code.int32(0))), code.load(now));
    Label done = new Label("expired");
    out.addToCommit(
        code.sequence(
            code.when(code.not(stays), code.assign(size, code.int32(0))),
            code.when(happens, append(length)),
            code.assign(now, plus(code.load(now), length)),
            code.block(
                done,
                code.loop(
                    code.sequence(
                        code.when(code.not(code.and(isFilled(), isOver)), code.exit(done)),
                        code.assign(head, slot(code.int32(1))),
                        code.assign(size, plus(code.load(size), code.int32(-1))))))));
    Expr hasBegun =
        code.compare(Relation.LE, code.load(starts, slot(code.int32(0))), code.load(now));
    return out.and(code.and(isFilled(), hasBegun), left);
  }

  private Stmt append(Expr length) {
    Expr start = plus(code.load(now), code.constant(Type.I64, window.low()));
    Expr end = plus(plus(code.load(now), length), code.constant(Type.I64, window.high()));
    Expr last = slot(plus(code.load(size), code.int32(-1)));
    Stmt push =
        code.sequence(
            code.when(
                code.compare(Relation.EQ, code.load(size), code.int32(capacity)),
                code.fail("more than " + capacity + " changes fall into one time window")),
            code.assign(code.load(starts, slot(code.load(size))), start),
            code.assign(size, plus(code.load(size), code.int32(1))));
    Expr joins = code.and(isFilled(), code.compare(Relation.GE, code.load(ends, last), start));
    return code.sequence(code.when(code.not(joins), push), code.assign(code.load(ends, last), end));
  }

  private Expr isFilled() {
    return code.compare(Relation.GT, code.load(size), code.int32(0));
  }

  private Expr slot(Expr offset) {
    return code.binary(BinaryOp.REMAINDER, plus(code.load(head), offset), code.int32(capacity));
  }

  private Expr plus(Expr a, Expr b) {
    return code.binary(BinaryOp.ADD, a, b);
  }
}
