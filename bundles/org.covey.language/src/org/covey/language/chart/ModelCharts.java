package org.covey.language.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Structure;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Chart;
import org.covey.language.model.Event;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.Paths;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers a model's charts, with Stateflow's semantics. */
public final class ModelCharts {
  private final Lowering lowering;
  private final ActiveStates activity = new ActiveStates();
  private final Map<Chart, ChartContext> contexts = new LinkedHashMap<>();
  private final List<Structure.Mode> modes = new ArrayList<>();
  private final List<Structure.Edge> edges = new ArrayList<>();

  /** Makes {@code in} and {@code send} known, which functions and blocks may use too. */
  public ModelCharts(Lowering lowering) {
    this.lowering = lowering;
    ChartCalls calls = new ChartCalls(lowering);
    for (Chart chart : EcoreUtil2.typeSelect(lowering.source().members(), Chart.class)) {
      activity.add(chart, lowering.code(chart));
      contexts.put(chart, new ChartContext(chart, lowering, activity, calls));
    }
    lowering.builtins().put("in", activity::lowerIn);
    lowering.builtins().put("send", this::send);
    lowering.testStatesWith(activity::isActive);
    lowering.testEventsWith(
        reference -> {
          ChartContext chart =
              Objects.requireNonNull(
                  contexts.get(EcoreUtil2.getContainerOfType(reference, Chart.class)));
          return chart
              .events()
              .isCurrent(
                  (Event) lowering.expressions().meaningOf(reference), lowering.code(reference));
        });
  }

  private Value send(Invocation call) {
    Optional<Chart> receiver =
        ChartCalls.receiver(call.syntax(), call.takes(List.of("event", "state"), 1).named("event"));
    if (receiver.isPresent()) {
      return ChartCalls.send(call, Objects.requireNonNull(contexts.get(receiver.get())));
    }
    ChartContext chart = contexts.get(EcoreUtil2.getContainerOfType(call.syntax(), Chart.class));
    if (chart == null) {
      throw call.reject(
          "events are sent within a chart; move this into the chart, or give the chart the option 'called'");
    }
    return Broadcasts.send(call, chart);
  }

  public LoweredUnit lower(Chart chart) {
    ChartContext context = Objects.requireNonNull(contexts.get(chart));
    if (!ChartChecks.hold(context)) {
      return LoweredUnit.of(chart, lowering.code(chart).nothing());
    }
    for (State state :
        Hierarchy.withoutFlows(EcoreUtil2.getAllContentsOfType(chart, State.class))) {
      ActiveStates.Mark mark = activity.markOf(state);
      modes.add(
          new Structure.Mode(
              Paths.qualified(state), context.goalOf(state), mark.variable(), mark.value()));
    }
    for (Transition transition : EcoreUtil2.getAllContentsOfType(chart, Transition.class)) {
      edges.add(
          new Structure.Edge(
              context.goalOf(transition),
              Paths.qualified(transition),
              Paths.qualified(transition.getTarget())));
    }
    return new ChartLowering(context).lower();
  }

  public List<Structure.Mode> modes() {
    return modes;
  }

  public List<Structure.Edge> edges() {
    return edges;
  }

  /** Of the charts lowered so far: states, then transitions. */
  public List<Goal> goals() {
    List<Goal> goals = new ArrayList<>();
    modes.forEach(mode -> goals.add(mode.goal()));
    edges.forEach(edge -> goals.add(edge.goal()));
    return goals;
  }
}
