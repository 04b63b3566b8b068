package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Relation;
import org.covey.engine.formula.RunDecoder;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.prove.ranges.RangeResult;
import org.covey.engine.sat.BitBlaster;
import org.covey.engine.sat.CircuitSolver;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.SmtSolver;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.smt.Z3;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * What the methods that work on formulas share: the system, and all that is known of its states.
 */
final class ProofContext {
  final TransitionSystem system;
  final Terms terms;
  final Work work;
  final StateSamples samples;
  final Unrolling fromReset;
  final ProofRecorder recorder;
  final Invariants invariants;
  private final Z3 z3;
  private final Map<Integer, Boolean> coveredByReset = new HashMap<>();
  private BitBlaster blaster;
  private @Nullable SmtSolver judge;

  ProofContext(TransitionSystem system, Z3 z3, ProofRecorder recorder) {
    this.system = system;
    this.z3 = z3;
    this.recorder = recorder;
    terms = system.terms;
    work = terms.work();
    samples = new StateSamples(system, recorder);
    fromReset = Unrolling.fromReset(system);
    invariants = new Invariants(this, system);
    blaster = new BitBlaster(terms);
  }

  /** Takes in the ranges that an analysis has proved, for each mode and overall. */
  boolean learn(RangeResult result, RangeAnalysis ranges) {
    system.state.stream()
        .filter(Term::isFree)
        .forEach(
            symbol ->
                invariants.learn(
                    terms.within(symbol, ranges.rangeOf(TransitionSystem.portOf(symbol)))));
    result.bounds().stream()
        .limit(Math.max(0, Tuning.MOST_MODE_BOUNDS - invariants.size()))
        .forEach(
            bound ->
                invariants.learn(
                    terms.or(
                        terms.compare(Relation.NE, system.symbolOf(bound.control()), bound.value()),
                        terms.within(system.symbolOf(bound.subject()), bound.range()))));
    return true;
  }

  /** Z3, whose answers a proof may rest on. */
  SmtSolver solver(Precision precision) {
    // Z3 frees its memory only when it has no solver.
    dismissJudge();
    return new SmtSolver(z3, terms, precision);
  }

  /** The quickest solver for a search. Z3 must confirm each "cannot hold" that a proof needs. */
  TermSolver searcher(Precision precision) {
    if (blaster.size() > Tuning.PROOF_GATES) {
      blaster = new BitBlaster(terms);
    }
    return precision == Precision.ROUGH ? new CircuitSolver(blaster) : solver(precision);
  }

  /** Whether Z3 finds that the conditions cannot hold. */
  boolean refutes(List<Term> conditions, Precision precision) {
    if (conditions.stream().anyMatch(Term::isFalse)) {
      return true;
    }
    if (precision != Precision.ROUGH) {
      try (SmtSolver solver = solver(precision)) {
        return !solver.canHold(conditions);
      }
    }
    // Proofs come in runs and are about the same terms, so one solver judges them all.
    SmtSolver solver = judge != null ? judge : solver(precision);
    judge = solver;
    try {
      return !solver.canHold(conditions);
    } catch (Work.Exhausted e) {
      // It would carry the hard question into every later one.
      dismissJudge();
      throw e;
    }
  }

  private void dismissJudge() {
    if (judge != null) {
      judge.close();
    }
    judge = null;
  }

  /**
   * Whether exact arithmetic could show more than rough, and has at most so many slow operators.
   */
  static boolean isWorthExact(Set<Term> cone, int most) {
    long slow =
        cone.stream()
            .filter(term -> !Precision.ROUGH.follows(term) && Precision.EXACT.follows(term))
            .count();
    return slow > 0 && slow <= most;
  }

  /** Whether reset may cover the goal. Every proof about steps must rule that out first. */
  boolean resetMayCover(int goal) {
    return coveredByReset.computeIfAbsent(
        goal, key -> mayHoldFromReset(system.reset.covers(goal, terms), 0, Precision.EXACT));
  }

  /** Whether a run may cover the goal by the step with this number. */
  boolean mayCoverWithin(int steps, int goal, Precision precision) {
    return resetMayCover(goal)
        || mayHoldFromReset(
            terms.and(system.reset.running(), fromReset.coversWithin(steps, goal)),
            steps,
            precision);
  }

  /** A run for which it does is offered as a test. */
  private boolean mayHoldFromReset(Term condition, int steps, Precision precision) {
    if (condition.isFalse()) {
      return false;
    }
    try (TermSolver solver = searcher(precision)) {
      if (solver.canHold(condition)) {
        recorder.offer(RunDecoder.fromReset(system.machine, terms, solver.example(), steps));
        return true;
      }
    }
    return precision == Precision.ROUGH && !refutes(List.of(condition), precision);
  }

  /**
   * Drops from the claims, which all hold at first, until every step keeps the rest true. A claim
   * that is too hard to check is dropped as well.
   */
  List<Term> keepInductive(TermSolver solver, Collection<Term> claims, Term running) {
    boolean together = true;
    for (int before = -1; before != claims.size() && !claims.isEmpty(); ) {
      before = claims.size();
      together =
          together
              && work.attempt(
                      Tuning.WORK_FOR_ALL_CLAIMS, () -> dropBroken(solver, claims, claims, running))
                  .isPresent();
      for (Term claim : together ? List.<Term>of() : List.copyOf(claims)) {
        if (claims.contains(claim)
            && work.attempt(
                    Tuning.WORK_PER_CLAIM,
                    () -> dropBroken(solver, claims, List.of(claim), running))
                .isEmpty()) {
          // The claim is to blame only if there is work left.
          work.spend(1);
          claims.remove(claim);
        }
      }
    }
    return List.copyOf(claims);
  }

  /** Looks for a step that breaks one of the suspects, and drops every claim that it breaks. */
  private boolean dropBroken(
      TermSolver solver, Collection<Term> claims, Collection<Term> suspects, Term running) {
    Term after = terms.all(suspects.stream().map(system::next).toList());
    List<Term> conditions = new ArrayList<>(claims);
    conditions.addAll(List.of(running, terms.not(after)));
    if (!solver.canHold(conditions)) {
      return false;
    }
    Valuation example = solver.example();
    if (!claims.removeIf(claim -> !example.holds(system.next(claim)))) {
      // The solver saw them clash in a form that the example does not have.
      claims.removeAll(List.copyOf(suspects));
    }
    return true;
  }
}
