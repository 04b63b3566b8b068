package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ValuePhrases;

/**
 * k-induction (Sheeran, Singh and Stålmarck, 2000): if k steps that miss a goal are never followed
 * by one that covers it, and the first k steps miss it, then all do.
 */
final class KInduction implements ProofMethod {
  private final ProofContext context;
  private final Unrolling anywhere;
  private final int goal;
  private Precision precision = Precision.ROUGH;
  private int depth = 1;
  private int failedDepth;

  KInduction(ProofContext context, Unrolling anywhere, int goal) {
    this.context = context;
    this.anywhere = anywhere;
    this.goal = goal;
  }

  @Override
  public String name() {
    return "induction over " + ValuePhrases.count(Math.max(1, failedDepth), "step");
  }

  @Override
  public long firstShare() {
    return Tuning.INDUCTION_WORK;
  }

  @Override
  public boolean concerns(int other) {
    return other == goal;
  }

  @Override
  public boolean run(long share) {

    for (;
        depth
            <= (precision == Precision.ROUGH
                ? Tuning.INDUCTION_DEPTH
                : Tuning.EXACT_INDUCTION_DEPTH);
        depth *= 2) {
      Optional<List<Term>> lemmas = inductive();
      if (lemmas.isPresent()) {
        Optional<List<Term>> premises =
            context.mayCoverWithin(depth, goal, precision)
                ? Optional.empty()
                : confirmed(lemmas.get());
        if (premises.isEmpty()) {
          break;
        }
        String steps = ValuePhrases.count(depth, "step");
        context.recorder.provedWithLemmas(
            goal,
            "No run reaches it in its first "
                + steps
                + ", and none after "
                + steps
                + " that miss it",
            "induction",
            premises.get(),
            context.system);
        return false;
      }
      failedDepth = Math.max(failedDepth, depth);
    }
    boolean again =
        precision == Precision.ROUGH
            && ProofContext.isWorthExact(context.system.cone(goal), Tuning.RUN_SLOW_OPERATORS);
    precision = Precision.EXACT;
    depth = 1;
    return again;
  }

  /**
   * The invariants with which so many steps that miss the goal are never followed by one that
   * covers it.
   */
  private Optional<List<Term>> inductive() {
    List<Term> invariants = context.invariants.within(context.system.slice(goal));
    try (TermSolver solver = context.searcher(precision)) {
      steps().forEach(solver::assume);
      if (solver.canHold(invariants.stream().map(this::inEveryStep).toList())) {
        return Optional.empty();
      }
      Set<Term> core = Set.copyOf(solver.core());
      return Optional.of(
          invariants.stream().filter(each -> core.contains(inEveryStep(each))).toList());
    }
  }

  /** The lemmas with all that they rest on, if Z3 agrees. */
  private Optional<List<Term>> confirmed(List<Term> lemmas) {
    List<Term> conditions = steps();
    lemmas.forEach(lemma -> conditions.add(inEveryStep(lemma)));
    return precision == Precision.EXACT || context.refutes(conditions, precision)
        ? context.invariants.confirm(lemmas)
        : Optional.empty();
  }

  private Term inEveryStep(Term invariant) {
    return context.terms.all(
        IntStream.rangeClosed(1, depth + 1)
            .mapToObj(step -> anywhere.in(step, invariant))
            .toList());
  }

  private List<Term> steps() {
    Terms terms = context.terms;
    Term covers = context.system.covers(goal);
    List<Term> conditions = new ArrayList<>(List.of(anywhere.survives(depth)));
    for (int step = 1; step <= depth + 1; step++) {
      for (Term symbol : context.system.slice(goal)) {
        if (TransitionSystem.isState(symbol)) {
          conditions.add(terms.within(anywhere.in(step, symbol), symbol.range()));
        }
      }
      conditions.add(anywhere.in(step, step > depth ? covers : terms.not(covers)));
    }
    return conditions;
  }
}
