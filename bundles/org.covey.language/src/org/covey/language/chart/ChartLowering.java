package org.covey.language.chart;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.DataType;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.lower.Settings;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Event;
import org.covey.language.model.Flow;
import org.covey.language.model.Junction;
import org.covey.language.model.Setting;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionLabel;
import org.covey.language.model.Vertex;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.Paths;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers a chart: its states, and when it wakes. */
final class ChartLowering {
  private static final String ENTER_AT_RESET = "enterAtReset";
  private static final String PERIOD = "period";
  private static final String RESTART = "restart";
  private static final String PAUSE = "pause";

  private final ChartContext context;
  private final Chart chart;
  private final Lowering lowering;
  private final ExitEntryCode exitEntry;
  private final Code code;

  ChartLowering(ChartContext context) {
    this.context = context;
    chart = context.chart();
    lowering = context.lowering();
    exitEntry = new ExitEntryCode(context);
    code = lowering.code(chart);
  }

  LoweredUnit lower() {
    Map<String, Setting> settings =
        Settings.of(
            chart.getSettings(),
            List.of(ENTER_AT_RESET, ChartCalls.OPTION, Hierarchy.EXPORTS),
            List.of(PERIOD, Settings.ENABLE, RESTART, PAUSE),
            lowering.report());
    Junctions junctions = new Junctions(chart);
    for (Flow flow : EcoreUtil2.getAllContentsOfType(chart, Flow.class)) {
      ProblemLog.attempt(() -> FlowFunctions.define(flow, context, exitEntry, junctions));
    }
    List<StateLowering> states =
        Hierarchy.withoutFlows(EcoreUtil2.eAllOfType(chart, Composite.class)).stream()
            .map(state -> new StateLowering(state, context, exitEntry, junctions))
            .toList();
    exitEntry.requireDefault(chart);
    checkIdleSegments();
    states.forEach(StateLowering::define);
    context.durations().define();
    boolean entersAtReset = settings.containsKey(ENTER_AT_RESET);
    Stmt start = entersAtReset ? exitEntry.enter(chart) : code.nothing();
    Stmt run =
        code.sequence(
            context.durations().countWakeUp(), code.run(context.proceduresOf(chart).run()));
    Stmt wake =
        entersAtReset ? run : code.when(context.isActive(chart), run, exitEntry.enter(chart));
    Stmt restart =
        settings.containsKey(RESTART)
            ? Settings.onlyIf(settings.get(RESTART), code.sequence(forgetAll(), start), lowering)
            : code.nothing();
    Stmt countStep =
        code.sequence(
            code.sequence(context.timers().countStep(context.activity())),
            context.durations().countStep());
    Stmt update =
        settings.containsKey(PAUSE)
            ? code.when(code.not(Settings.condition(settings.get(PAUSE), lowering)), countStep)
            : countStep;
    Setting period = settings.get(PERIOD);
    Setting enable = settings.get(Settings.ENABLE);
    if (settings.containsKey(ChartCalls.OPTION)) {
      if (period != null || !context.events().waking().isEmpty()) {
        throw lowering.reject(
            settings.get(ChartCalls.OPTION),
            "a called chart has no period, and no input or computed events");
      }
      lowering.define(
          context.wake(), Settings.onlyIf(enable, code.sequence(restart, wake), lowering));
      return new LoweredUnit(chart, start, code.nothing(), update, true);
    }
    lowering.define(context.wake(), wake);
    Stmt step =
        Settings.onlyIf(
            enable, code.sequence(restart, onEvents(code.run(context.wake()))), lowering);
    return new LoweredUnit(
        chart, start, period == null ? step : everyFewSteps(period, step), update, true);
  }

  /** No exit action runs. */
  private Stmt forgetAll() {
    List<Stmt> steps = new ArrayList<>(List.of(context.activity().clear(chart, code)));
    for (Data data :
        EcoreUtil2.getAllContentsOfType(chart, Data.class).stream()
            .flatMap(whole -> lowering.names().leavesOf(whole).stream())
            .map(Data.class::cast)
            .toList()) {
      if (data.getKind() == DataKind.LOCAL || data.getKind() == DataKind.OUTPUT) {
        Variable variable = lowering.storage().variableOf(data);
        for (int i = 0; i < variable.length(); i++) {
          steps.add(
              code.assign(
                  variable.shape().isEmpty()
                      ? code.load(variable)
                      : code.load(variable, code.int32(i)),
                  code.constant(variable.type(), variable.initial(i))));
        }
      }
    }
    return code.sequence(steps);
  }

  private Stmt onEvents(Stmt wake) {
    List<Stmt> steps = new ArrayList<>();
    for (Event event : context.events().waking()) {
      steps.add(
          code.when(
              code.load(lowering.storage().variableOf(event)),
              code.sequence(context.events().makeCurrent(event, code), wake)));
    }
    return steps.isEmpty() ? wake : code.sequence(steps);
  }

  private Stmt everyFewSteps(Setting period, Stmt wake) {
    ProblemLog report = lowering.report();
    if (!context.events().waking().isEmpty()) {
      throw report.reject(period, "events wake this chart, so it has no period");
    }

    long bits = lowering.conversions().constant(period.getValue(), DataType.of(Type.F64), PERIOD);
    BigDecimal base = lowering.periodFor(period);
    double ratio = Type.F64.decode(bits) / base.doubleValue();
    int steps = (int) Math.round(Math.min(ratio, Integer.MAX_VALUE));
    if (steps < 1 || Math.abs(ratio - steps) > TemporalOperators.SLACK) {
      throw report.reject(
          period.getValue(),
          "this must be a multiple of the model's period, " + base.toPlainString());
    }
    Variable phase =
        Variable.of(
            "steps since " + Paths.ownName(chart) + " woke",
            Variable.Role.TIMER,
            Domain.range(Type.I32, 0, steps - 1L),
            code.at());
    Expr next = code.binary(BinaryOp.ADD, code.load(phase), code.int32(1));
    return code.sequence(
        code.when(code.compare(Relation.EQ, code.load(phase), code.int32(0)), wake),
        code.assign(
            phase,
            code.choose(code.compare(Relation.LT, next, code.int32(steps)), next, code.int32(0))));
  }

  /** Text that no path would run is still checked. */
  private void checkIdleSegments() {
    List<Transition> transitions = EcoreUtil2.getAllContentsOfType(chart, Transition.class);
    Set<Vertex> reached = new HashSet<>();
    for (Transition transition : transitions) {
      if (transition.eContainer() instanceof Composite
          && !reached.contains(transition.getTarget())) {
        reached.addAll(Junctions.reachableFrom(transition.getTarget()));
      }
    }
    for (Junction junction : EcoreUtil2.getAllContentsOfType(chart, Junction.class)) {
      if (!reached.contains(junction)) {
        lowering.warn(junction, "no path from a state leads to " + junction.getName());
      }
    }
    for (Transition transition : transitions) {
      Vertex source = (Vertex) transition.eContainer();
      boolean isIdle = source instanceof Junction && !reached.contains(source);
      if (transition.getLabel() != null && (isIdle || transition.getTarget() instanceof Junction)) {
        checkLabel(transition, isIdle);
      }
    }
  }

  private void checkLabel(Transition transition, boolean whole) {
    TransitionLabel label = transition.getLabel();
    Composite owner = FlowGraph.stateAt((Vertex) transition.eContainer());
    Expr never = code.bool(false);
    if (whole) {
      context.actions(label.getConditionActions(), transition, owner, never, never);
      if (!Triggers.alwaysPasses(transition)) {
        Triggers.passes(transition, owner, context);
      }
    }
    context.actions(label.getTransitionActions(), transition, owner, never, never);
  }
}
