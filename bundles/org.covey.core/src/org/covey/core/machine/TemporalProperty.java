package org.covey.core.machine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * What a formal requirement asks of a run. Its code writes no variable but its own.
 *
 * @param formula is to hold at the first step
 * @param idle holds of exactly those runs that never put the formula to the test
 * @param cause the condition that triggers it, without its scope
 * @param before runs at the start of each step
 * @param after runs at its end, once the atoms have been read
 * @param procedures all that the atoms and this code call
 */
public record TemporalProperty(
    Temporal formula,
    Temporal idle,
    Temporal cause,
    Stmt before,
    Stmt after,
    Map<Procedure, Stmt> procedures) {
  public TemporalProperty calling(Map<Procedure, Stmt> bodies) {
    return new TemporalProperty(formula, idle, cause, before, after, bodies);
  }

  public TemporalProperty rewrittenBy(Rewriter rewriter) {
    Map<Procedure, Stmt> bodies = new LinkedHashMap<>(procedures);
    bodies.replaceAll((procedure, body) -> rewriter.stmt(body));
    // Equal parts stay equal, so that they still share their counters.
    Map<Temporal.Atom, Temporal> atoms = new HashMap<>();
    Function<Temporal.Atom, Temporal> rewritten =
        atom ->
            atoms.computeIfAbsent(
                atom, key -> new Temporal.Atom(rewriter.expr(key.value()), key.text()));
    return new TemporalProperty(
        formula.withAtoms(rewritten),
        idle.withAtoms(rewritten),
        cause.withAtoms(rewritten),
        rewriter.stmt(before),
        rewriter.stmt(after),
        bodies);
  }
}
