package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.engine.formula.RunDecoder;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;

/** Proves the goals that no step covers from any state that the invariants allow. */
final class OneStepProof implements ProofMethod {
  private static final int SHARES_PER_GOAL = 4;
  private static final int LONGEST_TO_SHORTEN = 12;

  private final ProofContext context;
  private final Precision precision;
  private final BitSet possible = new BitSet();
  private int next;

  OneStepProof(ProofContext context, Precision precision) {
    this.context = context;
    this.precision = precision;
  }

  @Override
  public String name() {
    return "one-step analysis";
  }

  @Override
  public long firstShare() {
    return precision == Precision.ROUGH ? Tuning.ROUGH_STEP_WORK : Tuning.EXACT_STEP_WORK;
  }

  private BitSet pending() {
    BitSet pending = context.recorder.open();
    pending.andNot(possible);
    return pending;
  }

  @Override
  public boolean run(long share) {
    for (int goal :
        pending().stream().filter(each -> context.system.covers(each).isFalse()).toArray()) {
      if (!context.resetMayCover(goal)) {
        context.recorder.provedWithinRanges(goal, ProofRecorder.CONTRADICTION, name());
      }
    }
    BitSet pending = pending();
    // It goes on where it left off, so that a few hard goals do not starve the rest.
    int[] goals =
        IntStream.concat(
                pending.stream().filter(goal -> goal >= next),
                pending.stream().filter(goal -> goal < next))
            .toArray();
    List<Term> invariants = context.invariants.within(context.system.slice(pending));
    try (TermSolver shared = context.searcher(Precision.ROUGH)) {
      for (int goal : goals) {
        context.work.spend(1);
        next = goal + 1;
        if (pending().get(goal)) {
          context.work.attempt(
              Math.max(share / SHARES_PER_GOAL, share / goals.length),
              () -> decide(goal, shared, invariants));
        }
      }
    }
    return !pending().isEmpty();
  }

  private boolean decide(int goal, TermSolver shared, List<Term> invariants) {
    Term covers = context.system.covers(goal);
    if (context.resetMayCover(goal)) {
      possible.set(goal);
    } else if (!shared.canHold(question(context, goal, invariants))) {
      possible.set(goal, !enter(context, goal, shared, Precision.ROUGH));
    } else if (precision == Precision.ROUGH) {
      Valuation example = shared.example();
      possible.set(goal);
      pending().stream()
          .filter(other -> example.holds(context.system.covers(other)))
          .forEach(possible::set);
      // Where the state plays no part, as in many tables, the example is a test.
      context.recorder.offer(
          RunDecoder.fromReset(context.system.machine, context.terms, example, 1));
    } else if (!exactly(shared.example()).holds(covers)
        && ProofContext.isWorthExact(Term.below(List.of(covers)), Tuning.STEP_SLOW_OPERATORS)) {
      // Exact arithmetic is too slow to carry into the questions about other goals.
      try (TermSolver own = context.searcher(precision)) {
        possible.set(
            goal,
            !prove(
                context,
                goal,
                own,
                precision,
                context.invariants.within(context.system.slice(goal))));
      }
    } else {
      possible.set(goal);
    }
    return true;
  }

  /** The same values of the symbols, with every operator's true result. */
  private static Valuation exactly(Valuation example) {
    Map<Term, Long> symbols = new HashMap<>(example.chosen());
    symbols.keySet().removeIf(term -> !term.isFree());
    return new Valuation(symbols);
  }

  private static List<Term> question(ProofContext context, int goal, List<Term> invariants) {
    return Stream.concat(invariants.stream(), context.system.covers(goal).conjuncts().stream())
        .toList();
  }

  /** Enters a proof that names the conditions and invariants which clash, if some do. */
  static boolean prove(
      ProofContext context,
      int goal,
      TermSolver solver,
      Precision precision,
      List<Term> invariants) {
    return !context.resetMayCover(goal)
        && !solver.canHold(question(context, goal, invariants))
        && enter(context, goal, solver, precision);
  }

  /** The solver has just found that the goal's question cannot hold. */
  private static boolean enter(
      ProofContext context, int goal, TermSolver solver, Precision precision) {
    Set<Term> needs = Set.copyOf(context.system.covers(goal).conjuncts());
    Supplier<Boolean> confirmed =
        () -> {
          List<Term> core = shortest(context, solver);
          List<Term> needed =
              core.stream().filter(term -> needs.contains(term) && !term.isConstant()).toList();
          List<Term> used = core.stream().filter(term -> !needs.contains(term)).toList();
          // An exact solver is Z3 itself.
          Optional<List<Term>> premises =
              precision == Precision.EXACT || context.refutes(core, precision)
                  ? context.invariants.confirm(used)
                  : Optional.empty();
          premises.ifPresent(
              all ->
                  context.recorder.provedByClash(
                      goal,
                      needed,
                      used,
                      all,
                      context.system,
                      context.invariants.methodOf(used).orElse("one-step analysis")));
          return premises.isPresent();
        };
    return context
        .work
        .attemptApart(
            Math.max(
                Tuning.CONFIRMATION_WORK,
                Math.min(context.work.left(), Tuning.LARGEST_PROOF_SHARE)),
            confirmed)
        .orElse(false);
  }

  private static List<Term> shortest(ProofContext context, TermSolver solver) {
    List<Term> core = new ArrayList<>(solver.core());
    if (core.size() <= LONGEST_TO_SHORTEN) {
      for (Term term : List.copyOf(core)) {
        List<Term> rest = core.stream().filter(other -> !other.equals(term)).toList();
        if (!context.work.attempt(20_000, () -> solver.canHold(rest)).orElse(true)) {
          core.remove(term);
        }
      }
    }
    return core;
  }
}
