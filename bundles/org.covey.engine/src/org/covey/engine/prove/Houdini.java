package org.covey.engine.prove;

import java.util.List;
import java.util.Set;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Finds relations between variables by guessing many and dropping those that a step can break,
 * until the rest uphold each other (Houdini: Flanagan and Leino, 2001).
 */
final class Houdini implements ProofMethod {
  private final ProofContext context;
  private final RangeAnalysis ranges;
  private @Nullable Set<Term> claims;
  private boolean holdAtFirst;

  Houdini(ProofContext context, RangeAnalysis ranges) {
    this.context = context;
    this.ranges = ranges;
  }

  @Override
  public String name() {
    return "relations between variables";
  }

  @Override
  public long firstShare() {
    return Tuning.HOUDINI_WORK;
  }

  @Override
  public boolean run(long share) {
    TransitionSystem system = context.system;
    Set<Term> cone = system.slice(context.recorder.open());
    if (claims == null) {
      context.samples.refresh();
      claims =
          new CandidateInvariants(system, cone, ranges)
              .from(context.samples.states(Tuning.SAMPLES_FOR_GUESSES));
    }
    Set<Term> left = claims;
    try (TermSolver solver = context.searcher(Precision.ROUGH)) {
      while (!holdAtFirst) {
        Term initially = context.terms.all(left.stream().map(system::initial).toList());
        holdAtFirst = !solver.canHold(system.reset.running(), context.terms.not(initially));
        if (!holdAtFirst) {
          Valuation example = solver.example();
          if (!left.removeIf(claim -> !example.holds(system.initial(claim)))) {
            left.clear();
          }
        }
      }
      context.invariants.within(cone).forEach(solver::assume);
      context
          .keepInductive(solver, left, system.step.running())
          .forEach(claim -> context.invariants.propose(claim, "induction", Precision.ROUGH));
    }
    if (!left.isEmpty()) {
      List<Term> invariants = context.invariants.within(cone);
      try (TermSolver solver = context.searcher(Precision.ROUGH)) {
        for (int goal : context.recorder.open().stream().toArray()) {
          context.work.attempt(
              share / 8,
              () -> OneStepProof.prove(context, goal, solver, Precision.ROUGH, invariants));
        }
      }
    }
    return false;
  }
}
