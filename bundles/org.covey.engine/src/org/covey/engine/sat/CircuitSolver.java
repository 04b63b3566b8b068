package org.covey.engine.sat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;

/**
 * Answers with {@link Precision#ROUGH}, in the JVM. Z3 takes as long for an easy question as for
 * the largest that it was ever asked; here a question costs what it reads.
 */
public final class CircuitSolver implements TermSolver {
  private static final int OVERHEAD = 10;

  private final BitBlaster blaster;
  private final GateSolver solver;
  private List<Term> asked = List.of();
  private int questions;

  public CircuitSolver(BitBlaster blaster) {
    this.blaster = blaster;
    solver = new GateSolver(blaster.circuit, blaster.work);
  }

  @Override
  public boolean follows(Term term) {
    return Precision.ROUGH.follows(term);
  }

  @Override
  public Term asSeen(Term term) {
    return blaster.standIn(term);
  }

  @Override
  public void assume(Term fact) {
    solver.assume(blaster.literalOf(fact));
  }

  @Override
  public boolean canHold(List<Term> conditions) {
    blaster.work.spend(OVERHEAD + conditions.size() / 4);
    asked = List.copyOf(conditions);
    questions++;
    return solver.canHold(conditions.stream().mapToInt(blaster::literalOf).toArray());
  }

  @Override
  public Valuation example() {
    Map<Term, Long> chosen = new LinkedHashMap<>();
    for (Term term : blaster.free) {
      if (blaster.isRead(term, solver::valueOf)) {
        chosen.put(term, Objects.requireNonNull(blaster.valueOf(term, solver::valueOf)));
      }
    }
    blaster.work.spend(blaster.free.size() / 4 + chosen.size());
    // The rest is read off the gates, which spares computing it, for as long as they keep their
    // values.
    int question = questions;
    return new Valuation(
        chosen, term -> question == questions ? blaster.valueOf(term, solver::valueOf) : null);
  }

  @Override
  public List<Term> core() {
    return asked.stream().filter(each -> solver.isInCore(blaster.literalOf(each))).toList();
  }

  @Override
  public void close() {}
}
