package org.covey.language.chart;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.language.lower.ExprLowering;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.StmtLowering;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Flow;
import org.covey.language.model.State;
import org.covey.language.model.Statement;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;

/** What the parts of one chart's lowering share. */
final class ChartContext {
  /**
   * What can be done to a state or a chart.
   *
   * @param open makes it active and runs its entry actions; gives whether it is still active
   * @param fill enters its children, when no transition aims at one
   * @param run executes it for the current event
   * @param exit leaves it and its children; gives false if a broadcast cut that short
   */
  record Procedures(Procedure open, Procedure fill, Procedure run, Procedure exit) {}

  private final Chart chart;
  private final Lowering lowering;
  private final ActiveStates activity;
  private final ChartEvents events;
  private final Broadcasts broadcasts;
  private final Timers timers;
  private final Durations durations;
  private final Procedure wake;
  private final Map<Composite, Procedures> procedures = new HashMap<>();
  private final Map<Transition, Goal> goals = new HashMap<>();

  ChartContext(Chart chart, Lowering lowering, ActiveStates activity, ChartCalls calls) {
    this.chart = chart;
    this.lowering = lowering;
    this.activity = activity;
    events = new ChartEvents(chart, lowering, calls);
    durations = new Durations(chart, lowering, activity);
    wake =
        new Procedure("wake " + Paths.ownName(chart))
            .serving(Procedure.Duty.WAKE, Paths.qualified(chart));
    broadcasts = new Broadcasts(chart, lowering.names());
    timers = new Timers(lowering, events);
  }

  Chart chart() {
    return chart;
  }

  Lowering lowering() {
    return lowering;
  }

  ActiveStates activity() {
    return activity;
  }

  ChartEvents events() {
    return events;
  }

  Broadcasts broadcasts() {
    return broadcasts;
  }

  Timers timers() {
    return timers;
  }

  Durations durations() {
    return durations;
  }

  /** Enters the chart or runs it, for the current event. */
  Procedure wake() {
    return wake;
  }

  Procedures proceduresOf(Composite state) {
    return procedures.computeIfAbsent(
        state,
        key -> {
          String name = Paths.qualified(key);
          return new Procedures(
              new Procedure("enter " + name).serving(Procedure.Duty.ENTER, name),
              new Procedure("enter the children of " + name)
                  .serving(Procedure.Duty.ENTER_CHILDREN, name),
              new Procedure("run " + name).serving(Procedure.Duty.RUN, name),
              new Procedure("exit " + name).serving(Procedure.Duty.EXIT, name));
        });
  }

  Expr isActive(Composite state) {
    // A graphical function runs to its end, whatever it broadcasts.
    Code code = lowering.code(state);
    return state instanceof Flow ? code.bool(true) : activity.isActive(state, code);
  }

  Expr isInactive(Composite state) {
    return lowering.code(state).not(isActive(state));
  }

  Expr hasActiveChild(Composite state) {
    return activity.hasActiveChild(state, lowering.code(state));
  }

  /** Runs the statement, unless a broadcast has made the condition false. */
  Stmt ifStill(Expr condition, Stmt statement) {
    return broadcasts.exist() ? new Code(statement.at()).when(condition, statement) : statement;
  }

  /** Lowers expressions whose temporal operators count from the owner's entry. */
  ExprLowering expressions(Composite owner) {
    return new ExprLowering(
        lowering,
        owner instanceof Flow ? Map.of() : new TemporalOperators(owner, this).functions(),
        true);
  }

  /** Actions that return the value as soon as a broadcast has made the condition true. */
  Stmt actions(List<Statement> actions, EObject at, Composite owner, Expr interrupted, Expr value) {
    Code code = lowering.code(at);
    Stmt earlyReturn = code.when(interrupted, code.giveBack(value));
    return new StmtLowering(
            expressions(owner),
            (text, lowered) ->
                broadcasts.happenIn(text)
                    ? code.sequence(durations.after(lowered), earlyReturn)
                    : durations.after(lowered))
        .all(actions, at);
  }

  Goal goalOf(State state) {
    return new Goal(
        Paths.goalId(state),
        Criterion.STATE,
        Paths.inInstance(state, ": ", shortName(state)),
        lowering.source().locationOfName(state));
  }

  Goal goalOf(Transition transition) {
    return goals.computeIfAbsent(
        transition,
        key ->
            new Goal(
                Paths.goalId(key),
                Criterion.TRANSITION,
                Paths.inInstance(key, ": ", describe(key)),
                lowering.source().locationOf(key)));
  }

  private String describe(Transition transition) {
    String source =
        transition.getKind() == TransitionKind.DEFAULT
            ? "default"
            : shortName((Vertex) transition.eContainer())
                + (transition.getKind() == TransitionKind.INNER ? " inner" : "");
    return source
        + " -> "
        + shortName(transition.getTarget())
        + Triggers.describe(transition, lowering.source());
  }

  private String shortName(Vertex vertex) {
    return String.join(".", lowering.names().shortestPath(chart, vertex));
  }
}
