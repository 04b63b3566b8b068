package org.covey.engine.formula;

import java.util.Map;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.engine.range.Range;

/** What each statement does to a {@link Flow}. */
final class StatementEncoder {
  private final Execution execution;
  private final Encoder encoder;
  private final Terms terms;
  private final Flow flow;
  private final ExpressionEncoder expressions;

  StatementEncoder(Execution execution, Encoder encoder, Flow flow, ExpressionEncoder expressions) {
    this.execution = execution;
    this.encoder = encoder;
    this.flow = flow;
    this.expressions = expressions;
    terms = encoder.terms;
  }

  void run(Stmt stmt) {
    if (flow.isDead()) {
      return;
    }
    terms.work().spend(1);
    if (stmt instanceof Stmt.Assign s) {
      assign(s);
    } else if (stmt instanceof Stmt.Evaluate s) {
      expressions.of(s.value());
    } else if (stmt instanceof Stmt.Sequence s) {
      s.statements().forEach(this::run);
    } else if (stmt instanceof Stmt.If s) {
      Term condition = expressions.of(s.condition());
      branch(
          condition,
          !encoder.bookkeeping.isAdded(s),
          () -> run(s.then()),
          () -> run(s.otherwise()));
    } else if (stmt instanceof Stmt.Switch s) {
      select(s);
    } else if (stmt instanceof Stmt.Block s) {
      flow.enclose(s.label(), () -> run(s.body()));
    } else if (stmt instanceof Stmt.Exit s) {
      flow.leave(s.label());
    } else if (stmt instanceof Stmt.Loop s) {
      execution.loop(s.body());
    } else if (stmt instanceof Stmt.Return s) {
      Term value = expressions.of(s.value());
      flow.frame = flow.frame.with(encoder.locals.ofResult(value.type()), value);
      flow.leave(Flow.RETURN);
    } else if (stmt instanceof Stmt.Probe s) {
      execution.hit(encoder.machine.indexOf(s.goal()));
    } else if (stmt instanceof Stmt.Print s) {
      s.values().forEach(expressions::of);
    } else {
      flow.leave(Flow.HALT);
    }
  }

  private void branch(Term condition, boolean forks, Runnable then, Runnable otherwise) {
    execution.branch(condition, forks, () -> done(then), () -> done(otherwise));
  }

  private Term done(Runnable action) {
    action.run();
    return terms.bool(true);
  }

  /** One case after another, not nested, since there may be thousands. */
  private void select(Stmt.Switch select) {
    Term value = expressions.of(select.value());
    if (value.isConstant()) {
      run(select.cases().getOrDefault((int) value.value(), select.otherwise()));
      return;
    }
    boolean forks = !encoder.bookkeeping.isAdded(select);
    Label end = new Label("switch");
    flow.enclose(
        end,
        () -> {
          for (Map.Entry<Integer, Stmt> entry : select.cases().entrySet()) {
            Runnable chosen =
                () -> {
                  run(entry.getValue());
                  flow.leave(end);
                };
            branch(terms.compare(Relation.EQ, value, entry.getKey()), forks, chosen, () -> {});
          }
          run(select.otherwise());
        });
  }

  private void assign(Stmt.Assign assign) {
    if (assign.target() instanceof Expr.Get get) {
      Term value = expressions.of(assign.value());
      flow.frame = flow.frame.with(encoder.locals.of(get.local()), value);
      return;
    }
    Expr.Load target = (Expr.Load) assign.target();
    Term index = expressions.index(target);
    Term value = expressions.of(assign.value());
    Range elements = ExpressionEncoder.elements(target.variable(), index);
    int first = encoder.machine.layout().slotOf(target.variable());
    for (long element = elements.low(); element <= elements.high(); element++) {
      int slot = first + (int) element;
      Term named = terms.compare(Relation.EQ, index, element);
      flow.memory = flow.memory.with(slot, terms.choose(named, value, flow.memory.get(slot)));
    }
  }
}
