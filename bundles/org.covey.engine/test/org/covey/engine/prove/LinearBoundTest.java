package org.covey.engine.prove;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

class LinearBoundTest {
  @Test
  void aSumThatSharesItsTermsIsTakenApartOnce() {
    Sketch sketch = new Sketch();
    sketch.state();
    Terms terms = new Terms(new Work());
    TransitionSystem system =
        new TransitionSystem(sketch.machine(), terms, port -> Range.of(port.domain()));
    Term counter = system.state.get(0);
    Term sum = counter;
    for (int pass = 0; pass < 64; pass++) {
      sum = terms.binary(BinaryOp.SUBTRACT, terms.binary(BinaryOp.ADD, sum, sum), sum);
    }
    LinearBound bound = LinearBound.of(terms.compare(Relation.LT, sum, 10), system);
    assertThat(bound).isNotNull();
    assertThat(bound.factors()).containsOnlyKeys(counter).containsValue(BigInteger.ONE);
    assertThat(bound.most()).isEqualTo(9);
  }
}
