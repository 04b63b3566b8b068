package org.covey.simulink.diagram;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;

/** When each subsystem and each sample time runs. */
public final class Sites {
  private final Signals signals;
  private final Site top;
  private final Map<Block, Optional<Site>> systems = new HashMap<>();
  private final Map<Block, Term> conditions = new HashMap<>();
  private final Map<Rate, Term> hits = new HashMap<>();

  Sites(Signals signals, Site top) {
    this.signals = signals;
    this.top = top;
  }

  public Site top() {
    return top;
  }

  /** The subsystem's blocks become the body of a function. */
  void enter(Block system, Site function) {
    systems.put(system, Optional.of(function));
  }

  /** Where the blocks inside the system go. */
  public Site inside(Block system) {
    if (system.isRoot()) {
      return top;
    } else if (!systems.containsKey(system)) {
      Optional<Site> site = signals.findings().attempt(system.path(), () -> open(system));
      systems.putIfAbsent(system, site);
    }
    return systems.getOrDefault(system, Optional.empty()).orElseThrow(Refusal::alreadyReported);
  }

  /** Whether a conditional subsystem's own condition holds. */
  public Term conditionOf(Block system) {
    inside(system);
    return conditions.getOrDefault(system, Term.truth(true));
  }

  private Site open(Block system) {
    system.require("Variant", "off");
    system.innerWorkspace();
    Site outer = inside(system.parent());
    Site site = Timing.own(system).map(rate -> at(rate, outer)).orElse(outer);
    if (system.child("EnablePort").isPresent()) {
      Block port = system.child("EnablePort").get();
      Term enabled = Terms.any(signals.control(system, "enable").map(Sites::isPositive).items());
      site = resuming(system, site, enabled, port.text("StatesWhenEnabling", "held"));
    } else if (system.child("ActionPort").isPresent()) {
      Block port = system.child("ActionPort").get();
      site =
          resuming(
              system,
              site,
              signals.control(system, "ifaction").scalar(),
              port.text("InitializeStates", "held"));
    }
    Optional<Block> trigger = system.child("TriggerPort");
    return trigger.isEmpty() ? site : site.triggeredBy(fires(system, trigger.get(), outer));
  }

  private static Term isPositive(Term signal) {
    Term number = Conversion.integral(Conversion.number(signal));
    return number.kind().equals(Kinds.BOOL)
        ? number
        : Terms.compare(Relation.GT, number, Term.integer(0));
  }

  private Site resuming(Block system, Site outer, Term condition, String states) {
    Term runs = outer.name(system.name() + " runs", condition);
    conditions.put(system, runs);
    if (!states.equals("reset")) {
      return outer.when(runs);
    }
    Term ran = outer.remember(system.name() + " ran", Term.truth(false), () -> runs);
    return outer.when(runs).restartingOn(Terms.not(ran));
  }

  private Term fires(Block system, Block port, Site outer) {
    port.require("ShowOutputPort", "off");
    String type = port.text("TriggerType", "rising");
    if (type.equals("function-call")) {
      port.require("StatesWhenEnabling", "held", "inherit");
      return signals.calls(system).scalar();
    }
    return outer.name(
        system.name() + " fires",
        Terms.any(
            signals
                .control(system, "trigger")
                .map(signal -> Edges.of(system.name(), signal, type, outer))
                .items()));
  }

  /** The site, but only at the rate's hits. */
  public Site at(Rate rate, Site site) {
    if (rate.isContinuous() || site.isTriggered()) {
      return site;
    }
    Timing timing = signals.timing();
    int period = timing.steps(rate.period());
    if (period == 1) {
      return timing.hasContinuousStates() ? site.when(Term.truth(true)) : site;
    }
    Term offset = Term.integer(timing.steps(rate.offset()));
    Term hit =
        hits.computeIfAbsent(
            rate,
            key ->
                top.name(
                    "every " + key.period().toPlainString(),
                    Terms.compare(Relation.EQ, counter("phase", period, 0, top), offset)));
    return site.enable().text().contains(hit.text() + " ") || site.enable().equals(hit)
        ? site
        : site.when(hit);
  }

  /**
   * Counts the steps in which the site runs from the first value, and then from 0 again at the
   * period.
   */
  public static Term counter(String hint, int period, int first, Site site) {
    Term[] count = new Term[1];
    count[0] =
        site.remember(
            hint,
            Term.integer(first),
            () ->
                Terms.binary(
                    BinaryOp.REMAINDER,
                    Terms.binary(BinaryOp.ADD, count[0], Term.integer(1)),
                    Term.integer(period)));
    return count[0];
  }
}
