package org.covey.target.readable;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;

/**
 * Makes a chart's current event a parameter. The machine keeps it in a variable, which a broadcast
 * saves and puts back. It stays one if a procedure sets it for good, as one that calls another
 * chart does.
 */
final class EventPassing extends Rewriter {
  private final Variable variable;
  private final Local event;
  private final Map<Expr.Call, Expr> sent = new HashMap<>();

  private EventPassing(Variable variable) {
    this.variable = variable;
    event = new Local("event", variable.type());
  }

  /** Gives each new parameter, with the variable that it stands for. */
  static Map<Local, Variable> in(ProgramDraft draft) {
    Map<Local, Variable> events = new LinkedHashMap<>();
    for (Variable variable : draft.machine().layout().variables()) {
      EventPassing passing = new EventPassing(variable);
      if (ModelNotes.isEvent(variable) && passing.rewrite(draft)) {
        events.put(passing.event, variable);
      }
    }
    return events;
  }

  private boolean rewrite(ProgramDraft draft) {
    Map<Procedure, Stmt> bodies = new LinkedHashMap<>(draft.bodies());
    bodies.replaceAll((procedure, body) -> stmt(body));
    if (bodies.entrySet().stream()
        .anyMatch(
            each ->
                !draft.entries().contains(each.getKey())
                    && StatementLists.localsAssignedIn(each.getValue()).contains(event))) {
      return false;
    }
    draft.bodies().putAll(bodies);
    draft.addParameter(
        event,
        draft.callersOf(
            procedure -> StatementLists.localsIn(draft.body(procedure)).contains(event)),
        call -> sent.getOrDefault(call, new Expr.Get(event, call.at())));
    return true;
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    return place instanceof Expr.Load load && load.variable().equals(variable)
        ? new Expr.Get(event, load.at())
        : super.place(place);
  }

  /**
   * Where a tick is the only event that counts as one, the test for it reads better as equality.
   */
  @Override
  public Expr expr(Expr expr) {
    Expr rewritten = super.expr(expr);
    return rewritten instanceof Expr.Compare test
            && test.relation() == Relation.LE
            && isEvent(test.left())
            && test.right() instanceof Expr.Const c
            && c.value() == 0
        ? new Expr.Compare(Relation.EQ, test.left(), c, test.at())
        : rewritten;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    Stmt rewritten = super.stmt(stmt);
    if (rewritten instanceof Stmt.Sequence all
        && all.statements().size() == 4
        && all.statements().get(0) instanceof Stmt.Assign save
        && all.statements().get(1) instanceof Stmt.Assign set
        && all.statements().get(2) instanceof Stmt.Evaluate run
        && all.statements().get(3) instanceof Stmt.Assign restore
        && isEvent(save.value())
        && isEvent(set.target())
        && isEvent(restore.target())
        && restore.value().equals(save.target())
        && run.value() instanceof Expr.Call call) {
      sent.put(call, set.value());
      return run;
    }
    return rewritten;
  }

  private boolean isEvent(Expr expr) {
    return expr instanceof Expr.Get get && get.local().equals(event);
  }
}
