package org.covey.engine.prove;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.StepFormula;
import org.covey.engine.formula.Substitution;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.range.Range;

/** A machine as two formulas: what reset leaves, and what a step makes of any state in ranges. */
final class TransitionSystem {
  final Machine machine;
  final Terms terms;
  final StepFormula reset;
  final StepFormula step;
  final List<Term> state = new ArrayList<>();
  final Dependencies dependencies = new Dependencies(this);
  private final Set<Term> balanced = new HashSet<>();
  private final Set<Term> sums = new HashSet<>();
  private final Map<Map.Entry<Term, Type>, CounterShift.Shift> shifts = new HashMap<>();
  private final long stepCost;
  private final Encoder encoder;
  private final Substitution afterReset;
  private final Substitution afterStep;

  /** The function must give, for each input and element of the state, a range that it keeps to. */
  TransitionSystem(Machine machine, Terms terms, Function<Port, Range> ranges) {
    this.machine = machine;
    int before = terms.size();
    this.terms = terms;
    for (Variable variable : machine.layout().variables()) {
      if (variable.role().isState()) {
        Port.of(variable)
            .forEach(
                port ->
                    state.add(terms.symbol(port, TermOperator.Symbol.STATE, ranges.apply(port))));
      }
    }
    encoder = new Encoder(machine, terms);
    reset = encoder.reset();
    step =
        encoder.step(
            state,
            machine.inputs().stream()
                .map(port -> terms.symbol(port, 1, ranges.apply(port)))
                .toList());
    stepCost = 2L + (terms.size() - before) / 200 + state.size() / 50;
    afterReset = new Substitution(terms, symbol -> reset.state().get(slotOf(symbol)));
    afterStep = new Substitution(terms, symbol -> step.state().get(slotOf(symbol)));
  }

  static TransitionSystem within(RangeAnalysis ranges, Machine machine, Terms terms) {
    return new TransitionSystem(
        machine,
        terms,
        port -> port.variable().role().isState() ? ranges.rangeOf(port) : Range.of(port.domain()));
  }

  static boolean isState(Term term) {
    return term.operator() instanceof TermOperator.Symbol symbol
        && symbol.step() == TermOperator.Symbol.STATE;
  }

  static Port portOf(Term symbol) {
    return ((TermOperator.Symbol) symbol.operator()).port();
  }

  int slotOf(Term symbol) {
    return machine.layout().slotOf(portOf(symbol));
  }

  Optional<String> nameOf(Term computed) {
    return encoder.nameOf(computed);
  }

  Term symbolOf(Port port) {
    return state.get(machine.layout().slotOf(port));
  }

  /** What a term over the state is after reset. */
  Term initial(Term term) {
    return afterReset.of(term);
  }

  /** What a term over the state is after a step. */
  Term next(Term term) {
    return afterStep.of(term);
  }

  /** Writes what a step makes of a sum so that it is plain when the step leaves it alone. */
  void balance(Term sum) {
    if (balanced.add(sum)) {
      afterStep.define(
          sum, terms.choose(SumCancellation.equal(terms, sum, next(sum)), sum, next(sum)));
    }
  }

  /** A sum of multiples, written so that it is plain by how much a step's counting moves it. */
  Term sum(Type type, SortedMap<Term, BigInteger> factors) {
    Term sum = combined(type, factors, UnaryOperator.identity());
    if (!sum.operands().isEmpty() && !sums.contains(sum)) {
      List<Term> counts =
          factors.keySet().stream().map(term -> shift(term, type).condition()).toList();
      Term amount =
          terms.cast(type, combined(Type.I64, factors, term -> shift(term, type).amount()));
      afterStep.define(
          sum, terms.choose(terms.all(counts), terms.binary(BinaryOp.ADD, sum, amount), next(sum)));
      sums.add(sum);
    }
    return sum;
  }

  private CounterShift.Shift shift(Term counter, Type type) {
    return shifts.computeIfAbsent(
        Map.entry(counter, type),
        key -> CounterShift.of(terms, counter, next(counter), type.bits()));
  }

  private Term combined(Type type, SortedMap<Term, BigInteger> factors, UnaryOperator<Term> value) {
    Term sum = null;
    for (Term term :
        factors.keySet().stream()
            .sorted(
                Comparator.comparing(
                    each -> factors.getOrDefault(each, BigInteger.ONE).signum() < 0))
            .toList()) {
      BigInteger factor = factors.getOrDefault(term, BigInteger.ONE);
      long size = type.wrap((sum == null ? factor : factor.abs()).longValue());
      Term product =
          terms.binary(
              BinaryOp.MULTIPLY, terms.cast(type, value.apply(term)), terms.constant(type, size));
      sum =
          sum == null
              ? product
              : terms.binary(factor.signum() > 0 ? BinaryOp.ADD : BinaryOp.SUBTRACT, sum, product);
    }
    return Objects.requireNonNull(sum);
  }

  /** The values of terms over the state, in a snapshot. */
  Valuation valuesOf(long[] snapshot) {
    return new Valuation(Map.of(), term -> isState(term) ? snapshot[slotOf(term)] : null);
  }

  /** The work of one step in the interpreter. */
  long stepCost() {
    return stepCost;
  }

  Term covers(int goal) {
    return step.covers(goal, terms);
  }

  /** The symbols that the goal depends on over any number of steps, with those that end a run. */
  Set<Term> slice(int goal) {
    return dependencies.slice(List.of(step.running(), covers(goal)));
  }

  Set<Term> slice(BitSet goals) {
    List<Term> roots = new ArrayList<>(List.of(step.running()));
    goals.stream().forEach(goal -> roots.add(covers(goal)));
    return dependencies.slice(roots);
  }

  /** All terms that the goals depend on over any number of steps, with those that end a run. */
  Set<Term> cone(BitSet goals) {
    Deque<Term> pending = new ArrayDeque<>(List.of(step.running()));
    goals.stream().forEach(goal -> pending.add(covers(goal)));
    Set<Term> cone = new LinkedHashSet<>();
    while (!pending.isEmpty()) {
      pending
          .pop()
          .visit(
              cone::contains,
              term -> {
                cone.add(term);
                if (isState(term)) {
                  pending.add(next(term));
                }
              });
    }
    terms.work().spend(cone.size() / 2);
    return cone;
  }

  Set<Term> cone(int goal) {
    BitSet one = new BitSet();
    one.set(goal);
    return cone(one);
  }
}
