package org.covey.target.readable;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;

/** Finds the model's {@code for} loops, and makes each a loop on {@link Helper#COUNT}. */
final class CountingLoops extends Rewriter {
  private final ProgramDraft draft;
  private final ExprBounds bounds;
  private final Map<Local, Double> passes;

  /** Notes under each counter the most passes that its loop can make. */
  CountingLoops(ProgramDraft draft, ExprBounds bounds, Map<Local, Double> passes) {
    this.draft = draft;
    this.bounds = bounds;
    this.passes = passes;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    return (stmt instanceof Stmt.Sequence sequence ? loopOf(sequence) : Optional.<Stmt>empty())
        .orElseGet(() -> super.stmt(stmt));
  }

  private Optional<Stmt> loopOf(Stmt.Sequence whole) {
    List<Stmt> steps = whole.statements();
    Code code = new Code(whole.at());
    if (!(steps.size() >= 2
        && steps.size() <= 3
        && StorageTypes.isInModel(whole.at())
        && steps.get(0) instanceof Stmt.Assign start
        && start.target() instanceof Expr.Get counter
        && steps.get(steps.size() - 1) instanceof Stmt.If guard
        && guard.condition() instanceof Expr.Compare test
        && guard.then() instanceof Stmt.Block done
        && done.body() instanceof Stmt.Loop loop
        && loop.body() instanceof Stmt.Sequence pass
        && pass.statements().size() == 3
        && test.equals(code.compare(Relation.LE, counter, test.right()))
        && pass.statements()
            .subList(1, 3)
            .equals(advance(counter, test.right(), done.label(), code)))) {
      return Optional.empty();
    }
    Expr last = steps.size() == 3 ? ((Stmt.Assign) steps.get(1)).value() : test.right();
    if (!noteBounds(counter.local(), bounds.of(start.value()), bounds.of(last))) {
      return Optional.empty();
    }
    List<Stmt> result = new ArrayList<>();
    boolean isQuiet = draft.helpers().isQuiet(start.value()) && draft.helpers().isQuiet(last);
    Expr from = isQuiet ? start.value() : held("first", start.value(), result);
    Expr to = held("last", last, result);
    Stmt head =
        code.when(
            code.not(draft.helpers().call(Helper.COUNT, code, counter, from, to)),
            code.exit(done.label()));
    result.add(
        code.block(done.label(), code.loop(code.sequence(head, stmt(pass.statements().get(0))))));
    return Optional.of(code.sequence(result));
  }

  private static List<Stmt> advance(Expr.Get counter, Expr end, Label done, Code code) {
    return List.of(
        code.when(code.compare(Relation.GE, counter, end), code.exit(done)),
        code.assign(counter, code.binary(BinaryOp.ADD, counter, code.constant(counter.type(), 1))));
  }

  /** False if the counter could overflow, although a step makes only so many passes. */
  private boolean noteBounds(Local counter, WholeRange first, WholeRange last) {
    BigInteger most =
        last.high()
            .min(first.high().add(BigInteger.valueOf(Limits.WORK_PER_STEP)))
            .max(first.low());
    if (!counter.type().holds(most.add(BigInteger.ONE))) {
      return false;
    }
    draft.counters().merge(counter, new WholeRange(first.low(), most), WholeRange::or);
    passes.merge(
        counter, Math.max(0, last.high().subtract(first.low()).doubleValue() + 1), Math::max);
    return true;
  }

  private static Expr held(String name, Expr value, List<Stmt> steps) {
    if (value instanceof Expr.Const) {
      return value;
    }
    Code code = new Code(value.at());
    Local local = new Local(name, value.type());
    steps.add(code.assign(local, value));
    return code.get(local);
  }
}
