package org.covey.core.machine;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The code that checks an invariant. It is kept out of the machine, whose tests and mutants it
 * would only slow down, and it writes no variable but its own.
 *
 * @param before runs at the start of each step
 * @param condition is to hold at its end
 * @param after runs once the condition is known
 * @param procedures all that this code calls
 */
public record Monitor(
    Claim invariant, Stmt before, Expr condition, Stmt after, Map<Procedure, Stmt> procedures) {

  public Monitor rewrittenBy(Rewriter rewriter) {
    Map<Procedure, Stmt> bodies = new LinkedHashMap<>(procedures);
    bodies.replaceAll((procedure, body) -> rewriter.stmt(body));
    return new Monitor(
        invariant, rewriter.stmt(before), rewriter.expr(condition), rewriter.stmt(after), bodies);
  }
}
