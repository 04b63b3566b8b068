package org.covey.engine.equivalence;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.mutant.DifferenceCode;
import org.covey.core.source.Location;

/**
 * Two machines in one, whose first goal is a step in which they may differ. If no run covers it,
 * they behave alike; a run that does must still be confirmed by a {@link PairedRun}.
 *
 * <p>A {@link StateGuess} is taken for true at the start of each step, and checked at its end:
 * equal state is copied, and a run stops if its controls are not related. By induction that changes
 * no run until the check first fails, which covers the goal too. A proof then needs no lemma about
 * such state (speculative reduction: van Eijk, 2000; Mony and others, 2005).
 */
final class Miter {
  static final Code CODE = new Code(Location.NONE);
  static final Goal DOUBT =
      new Goal("difference", Criterion.STATEMENT, "difference", Location.NONE);

  private final MachinePair pair;
  private final Map<Port, Port> sources;
  private final ControlRelation controls;
  private final MiterHalf first;
  private final MiterHalf second;
  private final Machine machine;

  private Miter(MachinePair pair, StateGuess guess, boolean keepsGoals) {
    this.pair = pair;
    sources = guess.sources();
    controls = guess.controls();
    first = new MiterHalf(pair.first(), Set.of(), keepsGoals);
    second =
        new MiterHalf(
            pair.second(),
            sources.keySet().stream().map(Port::variable).collect(Collectors.toSet()),
            keepsGoals);
    machine = build();
  }

  /** Each machine keeps its own state. */
  static Miter of(MachinePair pair) {
    return new Miter(pair, StateGuess.NONE, false);
  }

  /** The same, with the goals of both machines after its own. */
  static Miter withGoals(MachinePair pair) {
    return new Miter(pair, StateGuess.NONE, true);
  }

  static Miter assuming(MachinePair pair, StateGuess guess) {
    return new Miter(pair, guess, false);
  }

  Machine machine() {
    return machine;
  }

  int slotInFirst(Port state) {
    return machine.layout().slotOf(first.copyOf(state.variable())) + state.element();
  }

  int slotInSecond(Port state) {
    return machine.layout().slotOf(second.copyOf(state.variable())) + state.element();
  }

  private Machine build() {
    Procedure reset = new Procedure("reset both");
    Procedure step = new Procedure("step both");
    Stream<Machine> both = Stream.of(pair.first().machine(), pair.second().machine());
    List<Claim> assumptions =
        both.flatMap(each -> each.specification().assumptions().stream()).distinct().toList();
    Machine.Builder builder =
        Machine.builder(pair.first().machine().name(), reset, step)
            .structure(
                new Structure(
                    Stream.concat(first.modes(), second.modes()).toList(), List.of(), List.of()))
            .specification(new Specification(assumptions, List.of(), List.of(), List.of()))
            .goals(List.of(DOUBT));
    pair.shared().forEach(builder::variable);
    first.addTo(builder);
    second.addTo(builder);
    List<Stmt> borrow = new ArrayList<>();
    sources.keySet().forEach(port -> borrow.add(CODE.assign(second.place(port), sourceOf(port))));
    return builder
        .define(reset, CODE.sequence(first.reset(), second.reset(), compare(List.of())))
        .define(
            step,
            CODE.sequence(
                first.feed(),
                second.feed(),
                CODE.sequence(borrow),
                first.checkAssumptions(),
                second.checkAssumptions(),
                stopUnless(controls.holds(first, second)),
                first.step(),
                second.step(),
                compare(pair.outputs())))
        .build();
  }

  private Expr sourceOf(Port borrowed) {
    return CODE.cast(
        borrowed.domain().type(), first.place(Objects.requireNonNull(sources.get(borrowed))));
  }

  private Stmt compare(List<OutputPair> outputs) {
    Expr hasOutputs = CODE.compare(Relation.NE, first.ending(), CODE.int32(MiterHalf.FAULTED));
    Stream<Expr> shown =
        outputs.stream()
            .map(
                each ->
                    each.differs().apply(first.output(each.first()), second.output(each.second())));
    Stream<Expr> kept =
        sources.keySet().stream()
            .map(port -> DifferenceCode.inAnyBit(sourceOf(port), second.place(port)));

    return CODE.sequence(
        doubtIf(CODE.compare(Relation.NE, first.ending(), second.ending())),
        CODE.when(hasOutputs, CODE.sequence(shown.map(Miter::doubtIf).toList())),
        stopUnless(first.isRunning()),
        doubtIf(CODE.not(controls.holds(first, second))),
        CODE.sequence(kept.map(Miter::doubtIf).toList()));
  }

  private static Stmt stopUnless(Expr condition) {
    return onlyIf(CODE.not(condition), new Stmt.Stop(Location.NONE));
  }

  static Stmt onlyIf(Expr condition, Stmt then) {
    return condition instanceof Expr.Const known && known.value() == 0
        ? CODE.nothing()
        : CODE.when(condition, then);
  }

  static Stmt doubtIf(Expr condition) {
    return onlyIf(condition, CODE.probe(DOUBT));
  }
}
