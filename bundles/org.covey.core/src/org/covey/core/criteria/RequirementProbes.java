package org.covey.core.criteria;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementSignals;
import org.covey.core.source.NaturalOrder;
import org.jspecify.annotations.Nullable;

/**
 * The goals of one formal requirement. Each is covered only once the obligation that goes with it
 * has been judged, so that reduction cannot cut a test off between a trigger and its deadline.
 */
final class RequirementProbes {
  private static final long FOR_EVER = Long.MAX_VALUE;

  private final Requirement requirement;
  private final RequirementMonitor monitor;
  private final RequirementSignals signals;
  private final Code code;
  private final List<Temporal> obligations;
  private final long reach;

  /** Violated where the requirement would be if its response came a step later; may be absent. */
  private final @Nullable RequirementMonitor delayed;

  private RequirementProbes(Requirement requirement) {
    this.requirement = requirement;
    monitor = RequirementMonitor.of(requirement, Set.of(RequirementMonitor.Detail.GOALS));
    signals = monitor.signals();
    code = new Code(requirement.at());
    TemporalProperty property = requirement.property().orElseThrow();
    Temporal formula = property.formula();
    // A leading always only says that every step may be a trigger.
    Temporal body = isEndlessAlways(formula) ? ((Temporal.Release) formula).right() : formula;
    obligations = body.parts().filter(Temporal.Future.class::isInstance).toList();
    reach = reachOf(body);
    delayed = isEndlessAlways(formula) && obligations.isEmpty() ? delayed(property, body) : null;
  }

  /** A brake that is pressed while nothing is engaged triggers "disengage", but shows nothing. */
  private @Nullable RequirementMonitor delayed(TemporalProperty property, Temporal body) {
    List<Temporal.Atom> ofTrigger = property.idle().atoms();
    if (ofTrigger.isEmpty() || ofTrigger.containsAll(body.atoms())) {
      return null;
    }
    Temporal late =
        body.withAtoms(atom -> ofTrigger.contains(atom) ? atom : Temporal.previous(atom));
    Temporal formula =
        Temporal.always(
            TimeWindow.ALL, Temporal.implies(Temporal.previous(Temporal.Atom.TRUE), late));
    // It runs just before the requirement's own monitor, whose code remembers what the atoms need.
    TemporalProperty borrowed =
        new TemporalProperty(
            formula,
            property.idle(),
            property.cause(),
            code.nothing(),
            code.nothing(),
            property.procedures());
    return RequirementMonitor.of(
        new Requirement(
            requirement.name(), "", "", requirement.at(), Map.of(), Optional.of(borrowed)),
        Set.of());
  }

  static boolean fit(Machine machine) {
    return machine.specification().stated().stream().anyMatch(Requirement::isFormal);
  }

  /** The machine with the monitors of its requirements, whose goals follow those that it has. */
  static Machine addTo(Machine machine) {
    List<RequirementMonitor> monitors = new ArrayList<>();
    Map<RequirementMonitor, Stmt> probes = new HashMap<>();
    machine.specification().stated().stream()
        .filter(Requirement::isFormal)
        .sorted(Comparator.comparing(Requirement::name, NaturalOrder.NAMES))
        .map(RequirementProbes::new)
        .forEach(
            each -> {
              Optional.ofNullable(each.delayed).ifPresent(monitors::add);
              monitors.add(each.monitor);
              probes.put(each.monitor, each.probes());
            });
    return monitors.isEmpty()
        ? machine
        : MonitoredMachine.of(
            machine, monitors, true, each -> probes.getOrDefault(each, ProbeCode.CODE.nothing()));
  }

  private static boolean isEndlessAlways(Temporal part) {
    return part instanceof Temporal.Release always
        && always.left().equals(Temporal.Atom.FALSE)
        && !always.window().isBounded();
  }

  /** How many steps after a trigger the last bounded window closes. */
  private static long reachOf(Temporal part) {
    long own =
        part instanceof Temporal.Future future && future.window().isBounded()
            ? future.window().high()
            : 0;
    long below = part.operands().stream().mapToLong(RequirementProbes::reachOf).max().orElse(0);
    return Math.min(FOR_EVER / 4, Math.min(FOR_EVER / 4, own) + below);
  }

  private Stmt probes() {
    Expr triggered = code.load(signals.triggered());
    List<Stmt> probes =
        new ArrayList<>(List.of(goal("triggered", " is triggered", triggered, reach)));
    for (RequirementSignals.Mark mark : signals.conditions()) {
      probes.add(goal("by:" + mark.key(), " is " + mark.label(), code.load(mark.hit()), reach));
    }
    if (!obligations.isEmpty()) {
      // A response that is there already meets a deadline, and shows little.
      boolean endsByEvent =
          obligations.stream()
              .anyMatch(
                  each -> !((Temporal.Future) each).window().isBounded() && !isEndlessAlways(each));
      probes.add(
          goal(
              "awaited",
              " is triggered, and judged in a later step",
              code.and(triggered, code.load(signals.pending())),
              endsByEvent ? FOR_EVER : Math.max(reach, 1)));
    }
    if (delayed != null) {
      Expr justInTime =
          code.and(
              code.load(delayed.signals().violated()), code.not(code.load(signals.violated())));
      probes.add(
          goal(
              "prompt",
              " is at a time bound: the response comes just as it is triggered",
              justInTime,
              0));
    }
    for (RequirementSignals.Mark mark : signals.bounds()) {
      probes.add(
          goal(mark.key(), " is at a time bound: " + mark.label(), code.load(mark.hit()), reach));
    }
    return obligations.isEmpty() ? code.sequence(probes) : untilViolated(probes);
  }

  /** The signals of a monitor that looks ahead mean nothing after a violation. */
  private Stmt untilViolated(List<Stmt> probes) {
    Variable broken = variable("broken", Domain.of(Type.BOOL));
    return code.when(
        code.not(code.load(broken)),
        code.sequence(code.sequence(probes), code.assign(broken, code.load(signals.violated()))));
  }

  /**
   * Covered after a hit, as soon as no obligation is open or one fails, and at the latest when the
   * wait is over: later triggers may keep one open for ever.
   */
  private Stmt goal(String key, String words, Expr hit, long wait) {
    Stmt probe =
        code.probe(
            new Goal(
                Criterion.REQUIREMENT + ":" + requirement.name() + ":" + key,
                Criterion.REQUIREMENT,
                requirement.name() + words,
                requirement.at()));
    if (wait == 0) {
      return code.when(hit, probe);
    }
    // It counts the steps since the hit, that one included; 0 is before it.
    Variable age = variable(key, Domain.range(Type.I64, 0, wait == FOR_EVER ? 1 : wait));
    Expr zero = code.constant(Type.I64, 0);
    Expr one = code.constant(Type.I64, 1);
    Expr isJudged = code.or(code.not(code.load(signals.pending())), code.load(signals.violated()));
    if (wait != FOR_EVER) {
      isJudged =
          code.or(
              isJudged, code.compare(Relation.GE, code.load(age), code.constant(Type.I64, wait)));
    }
    return code.when(
        code.or(hit, code.compare(Relation.NE, code.load(age), zero)),
        code.when(
            isJudged,
            code.sequence(probe, code.assign(age, zero)),
            code.assign(
                age, wait == FOR_EVER ? one : code.binary(BinaryOp.ADD, code.load(age), one))));
  }

  private Variable variable(String purpose, Domain domain) {
    Variable.Role role = domain.type() == Type.BOOL ? Variable.Role.DATA : Variable.Role.TIMER;
    return Variable.of("$" + requirement.name() + " " + purpose, role, domain, requirement.at());
  }
}
