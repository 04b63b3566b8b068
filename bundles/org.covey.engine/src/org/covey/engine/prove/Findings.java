package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.suite.Stimulus;
import org.covey.engine.formula.Operator;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.range.Range;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.Ledger;
import org.covey.engine.wording.Phrases;
import org.covey.engine.wording.TermText;
import org.jspecify.annotations.Nullable;

/**
 * Enters results in the ledger, and gives each proof its method and the ranges that it rests on.
 */
final class Findings {
  private static final long WORDING_WORK = 1_500_000;

  final Machine machine;
  private final Work work;
  private final RangeAnalysis ranges;
  private final Ledger ledger;
  private final Phrases phrases;
  private final TermText text;
  private @Nullable TransitionSystem unbounded;
  private boolean triedUnbounded;

  Findings(Ledger ledger, Work work, RangeAnalysis ranges) {
    this.ledger = ledger;
    this.work = work;
    this.ranges = ranges;
    machine = ledger.machine();
    phrases = new Phrases(machine);
    text = new TermText(phrases, symbol -> symbol.port().name());
  }

  BitSet open() {
    return ledger.open();
  }

  boolean isOpen(int goal) {
    return open().get(goal);
  }

  List<Stimulus> tests() {
    return ledger.candidates().stream().map(Candidate::stimulus).toList();
  }

  void offer(Stimulus stimulus) {
    ledger.offer(stimulus);
    work.spend(stimulus.steps());
  }

  /** For example {@code 'a < b' and 'b < a'}. */
  String quote(List<Term> conditions) {
    return Phrases.list(
        conditions.stream().map(term -> "'" + text.of(term).text() + "'").distinct().toList());
  }

  /** For a proof that took the state to be within the ranges found for it. */
  void provedWithinRanges(int goal, String why, String method) {
    List<String> known =
        portsOf(system -> system.covers(goal).support(), List.of()).stream()
            .filter(port -> port.variable().role().isState() && isBounded(ranges.rangeOf(port)))
            .map(port -> phrases.range(port.name(), port.variable(), ranges.rangeOf(port)))
            .toList();
    proved(goal, known.isEmpty() ? why : why + ". Between steps " + Phrases.list(known), method);
  }

  void proved(int goal, String why, String method) {
    List<Port> chosen =
        Stream.concat(machine.inputs().stream(), machine.presets().stream()).toList();
    List<String> assumed =
        portsOf(system -> withPresets(system, goal), chosen).stream()
            .filter(port -> port.variable().role().isInput() || port.variable().startsFree())
            .filter(port -> !port.domain().isEnumeration())
            .filter(port -> port.domain().type().isFloat() || isBounded(Range.of(port.domain())))
            .map(Findings::assumption)
            .distinct()
            .toList();
    ledger.proved(
        goal,
        why
            + ". Proved by "
            + method
            + (assumed.isEmpty() ? "" : ", for " + Phrases.list(assumed))
            + ".");
  }

  private static String assumption(Port port) {
    Variable variable = port.variable();
    String name = (variable.startsFree() ? "initial " : "") + variable.name();
    return port.domain().equals(Domain.of(variable.type()))
        ? "any finite " + name
        : name + " in " + port.domain();
  }

  private static Collection<Term> withPresets(TransitionSystem system, int goal) {
    Set<Term> cone = system.cone(goal);
    List<Term> initial =
        new ArrayList<>(List.of(system.reset.running(), system.reset.covers(goal, system.terms)));
    cone.stream().filter(TransitionSystem::isState).map(system::initial).forEach(initial::add);
    cone.addAll(Term.below(initial));
    return cone;
  }

  private static boolean isBounded(Range range) {
    return !range.equals(Range.all(range.type()))
        && !range.withNan(true).equals(Range.all(range.type()));
  }

  /** Ranges fold terms away, so what a goal depends on is read off a system without them. */
  private List<Port> portsOf(
      Function<TransitionSystem, Collection<Term>> selection, List<Port> otherwise) {
    if (!triedUnbounded) {
      triedUnbounded = true;
      Work apart = new Work();
      unbounded =
          apart
              .attempt(
                  WORDING_WORK,
                  () ->
                      new TransitionSystem(
                          machine, new Terms(apart), port -> Range.all(port.variable().type())))
              .filter(system -> system.step.cut().isFalse() && system.reset.cut().isFalse())
              .orElse(null);
    }
    if (unbounded == null) {
      return otherwise;
    }
    return selection.apply(unbounded).stream()
        .filter(term -> term.operator() instanceof Operator.Symbol)
        .map(TransitionSystem::portOf)
        .distinct()
        .sorted(Comparator.comparingInt(machine.layout()::slotOf))
        .toList();
  }
}
