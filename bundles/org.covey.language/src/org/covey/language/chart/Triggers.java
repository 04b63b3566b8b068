package org.covey.language.chart;

import java.util.List;
import java.util.stream.Collectors;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Call;
import org.covey.language.model.Composite;
import org.covey.language.model.Expression;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionLabel;
import org.covey.language.source.Source;

/** Lowers what lets a transition pass, or an {@code on} action run. */
final class Triggers {
  private Triggers() {}

  /** Whether it passes whenever it is tried. */
  static boolean alwaysPasses(Transition transition) {
    TransitionLabel label = transition.getLabel();
    return label == null || (label.getTriggers().isEmpty() && label.getGuard() == null);
  }

  /** The label without its actions, after a colon; empty if there is nothing. */
  static String describe(Transition transition, Source source) {
    if (alwaysPasses(transition)) {
      return "";
    }
    TransitionLabel label = transition.getLabel();
    String triggers =
        label.getTriggers().stream().map(source::textOf).collect(Collectors.joining(" || "));
    String guard = label.getGuard() == null ? "" : " [" + source.textOf(label.getGuard()) + "]";
    return " : " + (triggers + guard).strip();
  }

  /** For a transition with a trigger or a guard. */
  static Expr passes(Transition transition, Composite owner, ChartContext chart) {
    TransitionLabel label = transition.getLabel();
    Code code = chart.lowering().code(label);
    Expr condition =
        label.getTriggers().isEmpty() ? code.bool(true) : any(label.getTriggers(), owner, chart);
    if (label.getGuard() != null) {
      Expr guard =
          ProblemLog.attempt(() -> chart.expressions(owner).conditions(label.getGuard()))
              .orElse(code.bool(false));
      condition = code.and(condition, guard);
    }
    Goal goal = chart.goalOf(transition);
    return new Expr.Decision(goal.id(), goal.label(), condition, code.at());
  }

  static Expr any(List<Expression> triggers, Composite owner, ChartContext chart) {
    Lowering lowering = chart.lowering();
    Expr any = lowering.code(owner).bool(false);
    for (Expression trigger : triggers) {
      Code code = lowering.code(trigger);
      TemporalOperators temporal = new TemporalOperators(owner, chart);
      Expr occurs =
          ProblemLog.attempt(
                  () ->
                      trigger instanceof Call call
                          ? temporal.trigger(call)
                          : temporal.occurs(trigger))
              .orElse(code.bool(false));
      any = code.or(any, new Expr.Condition(lowering.source().textOf(trigger), occurs, code.at()));
    }
    return any;
  }
}
