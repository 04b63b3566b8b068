package org.covey.engine.prove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.when;

import java.util.List;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.Z3;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A lemma that a search proposes counts only once Z3 has confirmed it, and the proof names it. */
class InvariantsTest {
  private final Work work = new Work();
  private final Z3 z3 = new Z3(work);
  private final Machine machine = follower();
  private final ResultStore results = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
  private final RangeAnalysis ranges = new RangeAnalysis(machine, work);
  private final Terms terms = new Terms(work);
  private final TransitionSystem system = TransitionSystem.within(ranges, machine, terms);
  private final ProofContext context =
      new ProofContext(system, z3, new ProofRecorder(results, work, ranges));
  private final Term first = system.state.get(0);
  private final Term second = system.state.get(1);

  /** Two counters that stay equal. The goal needs them to differ. */
  private static Machine follower() {
    Sketch sketch = new Sketch();
    Expr.Load key = sketch.input(0, 1);
    Expr.Load first = sketch.state();
    Expr.Load second = sketch.state();
    return sketch.machine(
        when(CODE.and(is(key, "==", 1), CODE.compare(Relation.NE, first, second)), probe("apart")),
        Sketch.increment(first),
        Sketch.increment(second));
  }

  @AfterEach
  void close() {
    z3.close();
  }

  private boolean confirms(Term lemma) {
    context.invariants.propose(lemma, "a guess", Precision.ROUGH);
    return context.invariants.confirm(List.of(lemma)).isPresent();
  }

  @Test
  void oneThatEveryStepKeepsMustHoldAfterResetToo() {
    assertThat(confirms(terms.compare(Relation.NE, first, second))).isFalse();
  }

  @Test
  void oneThatAStepBreaksIsRefused() {
    assertThat(confirms(terms.compare(Relation.LT, first, 1000))).isFalse();
  }

  @Test
  void oneThatRestsOnAFalseOneIsRefused() {
    context.invariants.propose(terms.compare(Relation.LT, second, 999), "a guess", Precision.ROUGH);
    context.invariants.propose(
        terms.compare(Relation.EQ, first, second), "a guess", Precision.ROUGH);
    assertThat(confirms(terms.compare(Relation.LT, first, 1000))).isFalse();
  }

  @Test
  void inductionNamesThoseThatItUses() {
    context.invariants.propose(
        terms.compare(Relation.EQ, first, second), "a guess", Precision.ROUGH);
    new KInduction(context, Unrolling.fromAnywhere(system), 0).run(0);
    assertThat(results.verdict(0, false).proof().orElseThrow().lemmas())
        .containsExactly("state == state");
  }
}
