package org.covey.engine.prove;

import java.util.List;
import java.util.Set;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.jspecify.annotations.Nullable;

/** States that {@link Pdr} must show unreachable, since they seem to lead to its goal. */
final class Obligation {
  final Cube cube;
  final List<Term> literals;

  /** What the step also needs, of variables that the proof does not look at yet. */
  final List<Term> hidden;

  /** Those of the step towards the goal. */
  final long[] inputs;

  /** Where the step leads; null where it covers the goal. */
  final @Nullable Obligation next;

  /**
   * If these states take no step of their own, but go round from the next obligation to this one
   * until they are in the next.
   */
  final @Nullable Obligation roundEnd;

  Obligation(
      Cube cube,
      List<Term> literals,
      List<Term> hidden,
      long[] inputs,
      @Nullable Obligation next,
      @Nullable Obligation roundEnd) {
    this.cube = cube;
    this.literals = literals;
    this.hidden = hidden;
    this.inputs = inputs.clone();
    this.next = next;
    this.roundEnd = roundEnd;
  }

  /** This one, or all the states that lead to it by repeating the steps after it. */
  Obligation jumped(TransitionSystem system, Valuation state) {
    List<Set<?>> shape = cube.shape();
    for (Obligation later = next; later != null; later = later.next) {
      system.terms.work().spend(1);
      Cube all = later.cube.shape().equals(shape) ? cube.extrapolated(later.cube) : null;
      if (all != null) {
        List<Term> wider = all.literals(system).stream().filter(state::holds).toList();
        return new Obligation(all, wider, List.of(), inputs, this, later);
      }
    }
    return this;
  }
}
