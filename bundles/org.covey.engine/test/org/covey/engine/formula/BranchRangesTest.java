package org.covey.engine.formula;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.engine.testing.RandomTerms;
import org.covey.engine.testing.RandomValues;
import org.junit.jupiter.api.Test;

/** Both solvers take a term's range on trust. */
class BranchRangesTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  @Test
  void aChoiceAmongWhatItComparesLiesInItsRange() {
    Random random = new Random(3);
    int tighter = 0;
    for (int round = 0; round < 220 * SEEDS; round++) {
      Type type = Type.values()[1 + round % (Type.values().length - 1)];
      Terms terms = new Terms(new Work());
      Set<Term> all = Term.below(RandomTerms.everyOperator(terms, type, random));
      List<Term> pool = new ArrayList<>(all.stream().filter(term -> term.type() == type).toList());
      Supplier<Term> any = () -> pool.get(random.nextInt(pool.size()));
      List<Term> choices = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        Term subject = any.get();
        Term limit =
            random.nextBoolean()
                ? any.get()
                : terms.constant(type, RandomValues.of(subject.range(), random));
        Term other =
            random.nextBoolean()
                ? subject
                : terms.binary(BinaryOp.values()[random.nextInt(4)], subject, any.get());
        Term choice =
            terms.choose(
                terms.compare(Relation.values()[random.nextInt(6)], subject, limit), limit, other);
        tighter += choice.range().includes(limit.range().join(other.range())) ? 0 : 1;
        pool.add(choice);
        choices.add(choice);
      }
      for (int trial = 0; trial < 10; trial++) {
        Map<Term, Long> chosen = new HashMap<>();
        all.stream()
            .filter(Term::isFree)
            .forEach(term -> chosen.put(term, RandomValues.of(term.range(), random)));
        Valuation values = new Valuation(chosen);
        assertThat(choices)
            .as("round %d", round)
            .allMatch(choice -> choice.range().contains(values.of(choice)));
      }
    }
    assertThat(tighter).isGreaterThan(500);
  }
}
