package org.covey.target.readable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;

/**
 * Has the code count its loops' passes and the depth of its recursion, so that it faults exactly
 * where the model passes its {@link Limits}. Code that cannot pass them counts nothing.
 */
final class StepLimits {
  private final ProgramDraft draft;
  private final HelperCalls helpers;
  private final Map<Local, Double> passes = new HashMap<>();
  private final Map<Procedure, Double> work = new HashMap<>();

  private StepLimits(ProgramDraft draft) {
    this.draft = draft;
    helpers = draft.helpers();
  }

  static void addTo(ProgramDraft draft) {
    StepLimits limits = new StepLimits(draft);
    draft.rewrite(
        (procedure, body) ->
            new CountingLoops(draft, new ExprBounds(draft, procedure, body), limits.passes)
                .stmt(body));
    if (draft.entries().stream().anyMatch(entry -> limits.workOf(entry) > Limits.WORK_PER_STEP)) {
      limits.countPasses();
      limits.countDepth();
    }
  }

  private double workOf(Procedure procedure) {
    if (draft.recursive().contains(procedure)) {
      return Double.POSITIVE_INFINITY;
    } else if (!work.containsKey(procedure) && draft.bodies().containsKey(procedure)) {
      work.put(procedure, workOf(draft.body(procedure)));
    }
    return work.getOrDefault(procedure, 0.0);
  }

  /** If it took every branch. */
  private double workOf(Node node) {
    double inside = Trees.children(node).stream().mapToDouble(this::workOf).sum();
    if (node instanceof Stmt.Loop loop) {
      double most = counterOf(loop).map(passes::get).orElse(Double.POSITIVE_INFINITY);
      return Math.max(1, most) * (1 + inside);
    }
    return inside + (node instanceof Expr.Call call ? workOf(call.procedure()) : 0);
  }

  private Optional<Local> counterOf(Stmt.Loop loop) {
    return loop.body() instanceof Stmt.Sequence pass
            && !pass.statements().isEmpty()
            && pass.statements().get(0) instanceof Stmt.If head
            && head.condition() instanceof Expr.Unary not
            && helpers.is(Helper.COUNT, not.operand())
        ? Optional.of(((Expr.Get) not.operand().operand(0)).local())
        : Optional.empty();
  }

  private void countPasses() {
    draft.rewrite(
        (procedure, body) ->
            new Rewriter() {
              @Override
              public Stmt stmt(Stmt stmt) {
                Stmt rewritten = super.stmt(stmt);
                return rewritten instanceof Stmt.Loop loop ? counting(loop, procedure) : rewritten;
              }
            }.stmt(body));
  }

  private Stmt counting(Stmt.Loop loop, Procedure procedure) {
    Code code = new Code(loop.at());
    Expr repeats = helpers.check(Helper.REPEAT, Limits.ENDLESS, code);
    if (loop.body() instanceof Stmt.If pass && pass.otherwise() instanceof Stmt.Exit) {
      // After a fault, every loop that it goes on to ends at once.
      return code.loop(
          code.when(code.and(repeats, pass.condition()), pass.then(), pass.otherwise()));
    }
    Stmt count = unless(repeats, procedure, code);
    List<Stmt> steps = StatementLists.of(loop.body());
    steps.add(counterOf(loop).isPresent() ? 1 : 0, count);
    return (procedure.duty() == Procedure.Duty.SEARCH
            ? JunctionLoops.of(loop, count)
            : Optional.<Stmt>empty())
        .orElse(code.loop(code.sequence(steps)));
  }

  private static Stmt unless(Expr check, Procedure procedure, Code code) {
    return code.when(code.not(check), code.giveBack(code.constant(procedure.result(), 0)));
  }

  /** Whatever leads to a recursive call takes the number of those that are under way. */
  private void countDepth() {
    Local depth = new Local("depth", Type.I32);
    draft.counters().put(depth, WholeRange.of(0, Limits.RECURSION_DEPTH + 1L));
    draft.rewrite(
        (procedure, body) -> {
          Code code = new Code(body.at());
          return draft.recursive().contains(procedure)
              ? code.sequence(
                  unless(
                      helpers.check(Helper.DESCEND, Limits.TOO_DEEP, code, code.get(depth)),
                      procedure,
                      code),
                  body)
              : body;
        });
    draft.addParameter(
        depth,
        draft.callersOf(draft.recursive()::contains),
        call -> {
          Code code = new Code(call.at());
          return draft.recursive().contains(call.procedure())
              ? code.binary(BinaryOp.ADD, code.get(depth), code.int32(1))
              : code.get(depth);
        });
    Rewriter outermost =
        StatementLists.substituting(Map.of(depth, new Code(Location.NONE).int32(0)));
    draft.entries().forEach(entry -> draft.bodies().put(entry, outermost.stmt(draft.body(entry))));
  }
}
