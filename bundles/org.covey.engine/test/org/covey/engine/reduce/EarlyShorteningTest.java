package org.covey.engine.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.increment;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.when;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

class EarlyShorteningTest {
  private static Hold hold(long key, long steps) {
    return new Hold(new long[] {key}, steps);
  }

  @Test
  void longTestsGiveWayToShortOnesThatCoverAsMuch() {
    Sketch sketch = new Sketch();
    Expr.Load key = sketch.input(0, 9);
    Expr.Load count = sketch.state();
    Machine machine =
        sketch.machine(
            when(is(key, "==", 1), probe("one")),
            when(is(key, "==", 2), increment(count)),
            when(is(count, "==", 30), probe("thirty")));
    ResultStore results = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
    List<Hold> noise = IntStream.range(0, 4000).mapToObj(i -> hold(3 + i % 5, 2)).toList();
    results.offer(new Stimulus(List.of(), List.of(hold(0, 90_000), hold(1, 1))));
    results.offer(new Stimulus(List.of(), noise).followedBy(List.of(hold(2, 30))));
    EarlyShortening shortening = new EarlyShortening(results);
    int rounds = 0;
    while (shortening.shortenLongest()) {
      rounds++;
    }
    assertThat(rounds).isEqualTo(2);
    BitSet covered = new BitSet();
    for (Candidate test : results.candidates()) {
      assertThat(test.stimulus().steps()).isLessThan(100);
      covered.or(Replay.of(new Interpreter(machine), test.stimulus()).covered());
    }
    assertThat(covered.cardinality()).isEqualTo(2);
  }
}
