package org.covey.engine.prove;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ValuePhrases;
import org.jspecify.annotations.Nullable;

/**
 * Visits every reachable state in the interpreter, where they are few. It tells states apart only
 * by what the goals depend on, and tries one value of an input for each way that it can compare.
 */
final class ExplicitStateSearch implements ProofMethod {
  /** A state, and the run that first led to it. For the first of a run, the values are presets. */
  @SuppressWarnings("ArrayRecordComponent") // Visits are never compared.
  private record Visit(@Nullable Visit before, long[] values, long[] snapshot) {}

  private final ProofContext context;
  private final BitSet goals;
  private final Interpreter interpreter;
  private final int[] slots;
  private final List<long[]> inputs;
  private final Deque<long[]> presets;
  private final long stepCost;
  private final Set<LongBuffer> seen = new HashSet<>();
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final BitSet covered = new BitSet();
  private final Observer observer =
      new Observer() {
        @Override
        public void covered(int goal) {
          covered.set(goal);
        }
      };

  private ExplicitStateSearch(
      ProofContext context, BitSet goals, int[] slots, List<long[]> presets, List<long[]> inputs) {
    this.context = context;
    this.goals = goals;
    this.slots = slots;
    this.presets = new ArrayDeque<>(presets);
    this.inputs = inputs;
    interpreter = new Interpreter(context.system.machine);
    stepCost = context.system.stepCost();
  }

  /** One for each group of goals that depend on the same variables, if their inputs are few. */
  static List<ExplicitStateSearch> plan(ProofContext context) {
    TransitionSystem system = context.system;
    // Unknowns hide what the code that was cut reads.
    boolean sliced = system.step.cut().isFalse() && system.reset.cut().isFalse();
    Map<Set<Term>, BitSet> groups = new LinkedHashMap<>();
    for (int goal : context.recorder.open().stream().toArray()) {
      Set<Term> symbols = sliced ? system.slice(goal) : Set.of();
      groups.computeIfAbsent(symbols, key -> new BitSet()).set(goal);
    }
    List<ExplicitStateSearch> plans = new ArrayList<>();
    for (BitSet goals : groups.values()) {
      Set<Term> cone = system.cone(goals);
      List<Term> state =
          system.state.stream()
              .filter(symbol -> !sliced || (symbol.isFree() && cone.contains(symbol)))
              .toList();
      List<Term> initial =
          new ArrayList<>(
              List.of(system.reset.running(), system.reset.covers(goals, context.terms)));
      state.stream().map(system::initial).forEach(initial::add);
      List<Term> results = new ArrayList<>(state.stream().map(system::next).toList());
      results.addAll(initial);
      InputClasses choices =
          sliced
              ? new InputClasses(
                  Term.below(Stream.concat(cone.stream(), initial.stream()).toList()), results)
              : InputClasses.ALL;
      List<long[]> presets =
          choices.combinations(
              context.terms.symbols(system.machine.presets(), TermOperator.Symbol.PRESET),
              Tuning.EXHAUSTION_CHOICES);
      List<long[]> inputs =
          choices.combinations(
              context.terms.symbols(system.machine.inputs(), 1), Tuning.EXHAUSTION_CHOICES);
      if (!presets.isEmpty() && !inputs.isEmpty()) {
        int[] slots =
            sliced
                ? state.stream().mapToInt(system::slotOf).toArray()
                : IntStream.range(0, state.size()).toArray();
        plans.add(new ExplicitStateSearch(context, goals, slots, presets, inputs));
      }
    }
    return plans;
  }

  @Override
  public String name() {
    return "exhaustion";
  }

  @Override
  public long firstShare() {
    return Tuning.EXHAUSTION_WORK;
  }

  @Override
  public boolean concerns(int goal) {
    return goals.get(goal);
  }

  @Override
  public boolean run(long share) {
    for (; !presets.isEmpty(); presets.pop()) {
      context.work.spend(stepCost);
      arrive(null, presets.element(), interpreter.reset(presets.element(), observer));
    }
    for (; !pending.isEmpty(); pending.pop()) {
      if (seen.size() > Tuning.EXHAUSTION_STATES
          || (long) seen.size() * context.system.state.size() > Tuning.EXHAUSTION_SLOTS) {
        return false;
      }
      context.work.spend(stepCost * inputs.size());
      for (long[] values : inputs) {
        interpreter.restore(pending.element().snapshot);
        arrive(pending.element(), values, interpreter.step(values, observer));
      }
    }
    goals.and(context.recorder.open());
    for (int goal : goals.stream().toArray()) {
      context.recorder.proved(
          goal,
          slots.length == 0
              ? "No input leads to it, whatever the state"
              : "The variables that it depends on reach "
                  + ValuePhrases.count(seen.size(), "state")
                  + ", and no step from there leads to it",
          "exhaustion");
    }
    return false;
  }

  private void arrive(@Nullable Visit before, long[] values, Outcome outcome) {
    Visit visit = new Visit(before, values, interpreter.snapshot());
    if (outcome.isRunning()
        && seen.add(
            LongBuffer.wrap(
                Arrays.stream(slots).mapToLong(slot -> visit.snapshot[slot]).toArray()))) {
      pending.add(visit);
    }
    if (covered.intersects(goals)) {
      goals.andNot(covered);
      context.recorder.offer(runTo(visit));
    }
  }

  private static Stimulus runTo(Visit last) {
    Deque<Hold> holds = new ArrayDeque<>();
    Visit visit = last;
    for (; visit.before != null; visit = visit.before) {
      holds.push(new Hold(visit.values, 1));
    }
    return Stimulus.of(visit.values, List.copyOf(holds));
  }
}
