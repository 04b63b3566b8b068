package org.covey.engine.smt;

import java.util.List;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;

/**
 * Answers a series of related questions, learning as it goes. Each method throws {@link
 * Work.Exhausted} when the work runs out, and may be called again later.
 *
 * <p>"Cannot hold" is always true of the machine. "Can hold" may not be, where the solver does not
 * follow an operator.
 */
public interface TermSolver extends AutoCloseable {
  boolean follows(Term term);

  /** The term that stands in for this one in the solver, and means the same. */
  Term asSeen(Term term);

  /** Adds a fact to every later question. */
  void assume(Term fact);

  boolean canHold(List<Term> conditions);

  default boolean canHold(Term... conditions) {
    return canHold(List.of(conditions));
  }

  /** Values for which the last question's conditions hold, if they can. */
  Valuation example();

  /** Those of the last question's conditions that are enough to show that they cannot hold. */
  List<Term> core();

  @Override
  void close();
}
