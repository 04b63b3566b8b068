package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.formula.RunDecoder;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.range.Range;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Property-directed reachability (Bradley, 2011; Eén, Mishchenko and Brayton, 2011) for one goal.
 * It works back from the states that cover the goal and learns lemmas that exclude them, until some
 * of the lemmas uphold each other. Those are invariants, and serve the other goals too.
 *
 * <p>At first it looks at no variable. Where a way to the goal fails on the machine, it takes in
 * those that were in the way (localisation: Kurshan, 1994). Where the way back comes to the same
 * conditions with other numbers, it jumps over all such rounds, so a timer's length costs nothing.
 */
final class Pdr implements ProofMethod {
  private enum Answer {
    BLOCKED,
    /** A way to the goal was false, and will not be found again. */
    REFINED,
    /** It was true, or false for a reason that this precision cannot see. */
    FAILED
  }

  private final ProofContext context;
  private final TransitionSystem system;
  private final int goal;
  private final PdrFrames frames;
  private final Set<Term> visible = new HashSet<>();
  private final Set<Term> assumed = new HashSet<>();
  private final Set<List<Set<?>>> falseJumps = new HashSet<>();
  private Precision precision = Precision.ROUGH;
  private int invariantsTried = -1;
  private int top = 1;

  Pdr(ProofContext context, int goal) {
    this.context = context;
    this.goal = goal;
    system = context.system;
    frames = new PdrFrames(context);
  }

  /** Whether the literal speaks only of variables with few values. */
  static boolean isControl(Term literal, TransitionSystem system) {
    return system.dependencies.of(literal).stream()
        .allMatch(
            symbol ->
                symbol.range().hasAtMost(Tuning.CONTROL_VALUES)
                    || TransitionSystem.portOf(symbol).variable().role() == Role.MODE);
  }

  @Override
  public String name() {
    return "PDR";
  }

  @Override
  public long firstShare() {
    return Tuning.PDR_WORK;
  }

  @Override
  public int weight() {
    return Tuning.PDR_WEIGHT;
  }

  @Override
  public boolean concerns(int other) {
    return other == goal;
  }

  @Override
  public boolean run(long share) {
    context.samples.refresh();
    if (context.resetMayCover(goal)) {
      return false;
    }
    assumed.clear();
    try (TermSolver solver = context.searcher(precision)) {
      while (top <= Tuning.PDR_LEVELS && context.recorder.isOpen(goal) && !proves()) {
        context.invariants.within(system.slice(goal)).stream()
            .filter(
                invariant ->
                    context.invariants.speaksOf(invariant, visible) && assumed.add(invariant))
            .forEach(solver::assume);
        Answer answer = blockGoal(solver);
        if (answer == Answer.FAILED) {
          // The way to the goal may exist only because arithmetic was rough.
          boolean again =
              precision == Precision.ROUGH
                  && context.recorder.isOpen(goal)
                  && ProofContext.isWorthExact(system.cone(goal), Tuning.RUN_SLOW_OPERATORS);
          precision = Precision.EXACT;
          invariantsTried = -1;
          return again;
        } else if (answer == Answer.BLOCKED) {
          frames.propagate(solver, top + 1);
          List<Term> found = context.keepInductive(solver, frames.at(top + 1), frames.running);
          found.forEach(invariant -> context.invariants.propose(invariant, name(), precision));
          frames.remove(found);
          top++;
        }
      }
    }
    return false;
  }

  /** Whether the invariants, which other goals add to as well, are now enough. */
  private boolean proves() {
    if (invariantsTried == context.invariants.size()) {
      return false;
    }
    try (TermSolver solver = context.searcher(precision)) {
      boolean proved =
          OneStepProof.prove(
              context, goal, solver, precision, context.invariants.within(system.slice(goal)));
      invariantsTried = context.invariants.size();
      return proved;
    }
  }

  private Answer blockGoal(TermSolver solver) {
    Term covers = system.covers(goal);
    Answer answer = Answer.BLOCKED;
    while (answer == Answer.BLOCKED
        && solver.canHold(Stream.concat(frames.at(top).stream(), Stream.of(covers)).toList())) {
      answer = block(solver, obligation(solver, List.of(covers), null), top);
    }
    return answer;
  }

  private Answer block(TermSolver solver, Obligation obligation, int level) {
    List<Term> cube = obligation.literals;

    Valuation start = frames.startIn(solver, cube);
    StateSamples.Sample reached =
        start != null ? context.samples.after(start) : context.samples.in(cube);
    if (reached != null) {
      return refine(new ObligationRun(system, reached, obligation));
    } else if (level == 0 || start != null) {
      return Answer.FAILED;
    }
    while (frames.canEnter(solver, cube, level)) {
      List<Term> targets =
          Stream.concat(cube.stream().map(system::next), Stream.of(frames.running)).toList();
      Answer answer = block(solver, obligation(solver, targets, obligation), level - 1);
      if (answer != Answer.BLOCKED) {
        return answer;
      }
    }
    frames.block(solver, cube, level, top);
    return Answer.BLOCKED;
  }

  private Obligation obligation(TermSolver solver, List<Term> targets, @Nullable Obligation next) {
    Valuation example = solver.example();
    Map<Boolean, List<Term>> literals =
        ModelBasedProjection.of(system, solver, example, targets).stream()
            .collect(
                Collectors.partitioningBy(
                    literal -> visible.containsAll(system.dependencies.of(literal))));
    Cube whole = Cube.of(literals.getOrDefault(true, List.of()), example, system);
    List<Term> hidden = literals.getOrDefault(false, List.of());
    Cube cube = whole;
    for (LinearBound guard : whole.guards(next == null ? null : next.cube)) {
      Cube fewer = cube.without(guard);
      cube =
          precision == Precision.ROUGH && leadsOn(solver, example, fewer, hidden, targets)
              ? fewer
              : cube;
    }
    Obligation plain =
        new Obligation(
            cube,
            cube.literals(system),
            hidden,
            RunDecoder.holds(system.machine, system.terms, example, 1).get(0).inputs(),
            next,
            null);
    return falseJumps.contains(cube.shape()) ? plain : plain.jumped(system, example);
  }

  /**
   * Whether the example's inputs lead from all of the cube to the targets. That a counter has not
   * yet saturated is seldom needed, and would tie the cube to one moment.
   */
  private boolean leadsOn(
      TermSolver solver, Valuation example, Cube cube, List<Term> hidden, List<Term> targets) {
    List<Term> conditions = new ArrayList<>(hidden);
    example
        .chosen()
        .forEach(
            (term, value) -> {
              if (!TransitionSystem.isState(term)) {
                conditions.add(system.terms.within(term, Range.of(term.type(), value)));
              }
            });
    conditions.addAll(cube.literals(system));
    conditions.add(system.terms.not(system.terms.all(targets)));
    return !solver.canHold(conditions);
  }

  private Answer refine(ObligationRun run) {

    if (run.reachesGoal(goal)) {
      run.stimulus().ifPresent(context.recorder::offer);
    }
    if (!context.recorder.isOpen(goal)) {
      return Answer.FAILED;
    } else if (!run.overlooked.isEmpty()) {
      run.overlooked.stream().filter(visible::add).forEach(frames::reveal);
      return Answer.REFINED;
    } else if (run.reachesGoal(goal)) {
      return Answer.FAILED;
    } else if (run.ended && !frames.running.equals(system.step.running())) {
      frames.running = system.step.running();
      return Answer.REFINED;
    }
    return falseJumps.addAll(run.jumps) ? Answer.REFINED : Answer.FAILED;
  }
}
