package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementSignals;

/**
 * Something that a run might do to a requirement, as a goal for the default engine.
 *
 * @param monitor of the requirement, or of a stricter one that has deadlines
 * @param happens reads the monitor's signals at the end of a step
 * @param patience for a question of lateness, the steps that a response may take
 */
record RequirementQuestion(
    Inquiry inquiry, Kind kind, RequirementMonitor monitor, Expr happens, long patience) {
  enum Kind {
    /** No later step could mend it. */
    VIOLATION,
    /** A response that has no deadline takes long. */
    LATENESS,
    TRIGGER
  }

  /** Also true where the model stops while it owes a response. */
  static RequirementQuestion violation(Inquiry inquiry, Variable stopping) {
    RequirementMonitor monitor = RequirementMonitor.of(inquiry.requirement, Set.of());
    RequirementSignals signals = monitor.signals();
    Code code = new Code(inquiry.requirement.at());
    Expr leftOwing = code.and(code.load(stopping), code.load(signals.owed()));
    Expr violated = code.load(signals.violated());
    Expr happens = signals.canOwe() ? code.or(violated, leftOwing) : violated;
    return new RequirementQuestion(inquiry, Kind.VIOLATION, monitor, happens, 0);
  }

  /** If no run does this, none leaves a response owed for ever. Empty if it cannot be monitored. */
  static Optional<RequirementQuestion> lateness(Inquiry inquiry, long patience) {
    Code code = new Code(inquiry.requirement.at());
    return Deadlines.imposed(PropertyCopier.copyOf(inquiry.requirement), patience)
        .map(strict -> RequirementMonitor.of(strict, Set.of()))
        .map(
            monitor -> {
              RequirementSignals signals = monitor.signals();
              Expr happens = code.or(code.load(signals.violated()), code.load(signals.owed()));
              return new RequirementQuestion(inquiry, Kind.LATENESS, monitor, happens, patience);
            });
  }

  static RequirementQuestion trigger(Inquiry inquiry) {
    RequirementMonitor monitor =
        RequirementMonitor.of(
            PropertyCopier.copyOf(inquiry.requirement), Set.of(RequirementMonitor.Detail.TRIGGER));
    Expr happens = new Code(inquiry.requirement.at()).load(monitor.signals().triggered());
    return new RequirementQuestion(inquiry, Kind.TRIGGER, monitor, happens, 0);
  }

  boolean isSameAs(RequirementQuestion other) {
    return inquiry.equals(other.inquiry) && kind == other.kind && patience == other.patience;
  }

  /** Whether its monitor remembers anything. */
  boolean hasStateBeyond(Set<Variable> model) {
    return monitor.asInvariant().procedures().values().stream()
        .flatMap(body -> Trees.find(body, Expr.Load.class).stream())
        .map(Expr.Load::variable)
        .anyMatch(variable -> variable.role().isState() && !model.contains(variable));
  }

  /** The machine whose goals are these questions, in their order. */
  static Machine posed(Machine machine, List<RequirementQuestion> questions) {
    Map<RequirementMonitor, Stmt> probes = new HashMap<>();
    List<Goal> goals = new ArrayList<>();
    for (RequirementQuestion question : questions) {
      Requirement requirement = question.inquiry.requirement;
      Code code = new Code(requirement.at());
      Goal goal =
          new Goal(
              "requirement:" + goals.size(), Criterion.DECISION, requirement.name(), code.at());
      goals.add(goal);
      probes.put(question.monitor, code.when(question.happens, code.probe(goal)));
    }
    List<RequirementMonitor> monitors = questions.stream().map(each -> each.monitor).toList();
    return MonitoredMachine.of(machine, monitors, false, probes::get).toBuilder()
        .goals(goals)
        .build();
  }
}
