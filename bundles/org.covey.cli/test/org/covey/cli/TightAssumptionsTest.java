package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Type;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Hold;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Assumptions that random inputs next to never satisfy. */
class TightAssumptionsTest {
  @TempDir Path folder;

  private Suite covering(EngineKind engine, String declarations, String guard) {
    Machine machine =
        Models.of(
            folder,
            declarations + " chart C { default -> A state A { -> B : [" + guard + "] } state B }");
    SearchOptions options = SearchOptions.DEFAULT.withEngine(engine).withEffort(5_000);
    Suite suite =
        Generator.generate(
                Criteria.apply(machine, Set.of(Criterion.TRANSITION)),
                options,
                EngineProgress.NONE,
                CancellationToken.NEVER)
            .suite();
    assertThat(suite.verdicts()).allMatch(verdict -> verdict.status() == Status.COVERED);
    assertThat(suite.tests()).allMatch(test -> test.replay().outcome().isRunning());
    return suite;
  }

  @ParameterizedTest
  @EnumSource(EngineKind.class)
  void aRateLimitOfOneIsClimbed(EngineKind engine) {
    Suite suite =
        covering(
            engine,
            "input x: 0..1000 input y: 0..1000 assume slow: change(x, initial: 0) <= 1 assume same: x == y",
            "y >= 900");
    assertThat(suite.tests()).anyMatch(test -> test.replay().steps() >= 900);
  }

  @ParameterizedTest
  @EnumSource(
      value = EngineKind.class,
      names = {"AUTO", "MGA"})
  void inputsThatAreHeldAndRampedAreFound(EngineKind engine) {
    Suite suite =
        covering(
            engine,
            """
            period 0.1
            input key: bool input x: 0.0..100.0 local presses: int32 local was: bool
            task count { if key && !was { presses++ } was = key }
            assume slow: held(key, 2 s)
            assume smooth: rate(x, initial: 0) <= 10
            """,
            "presses >= 3 && x > 90");
    for (TestCase test : suite.tests()) {
      int kept = 0;
      long[] last = {test.stimulus().holds().get(0).inputs()[0], 0};
      for (Hold hold : test.stimulus().holds()) {
        long[] now = hold.inputs();
        assertThat(now[0] == last[0] || kept >= 20).isTrue();
        assertThat(Type.F64.decode(now[1]) - Type.F64.decode(last[1])).isBetween(-1.0, 1.0);
        kept = (int) hold.repeat() + (now[0] == last[0] ? kept : 0);
        last = now;
      }
    }
  }

  @ParameterizedTest
  @EnumSource(EngineKind.class)
  void equalitiesHoldInEveryStep(EngineKind engine) {
    covering(
        engine,
        """
        input a: int32 input b: int32 input c: 0..1000000 input u: 0.0..100.0 input v: single
        assume twice: int64(a) == 2 * int64(b) + 1
        assume round: c % 1000 == 0
        assume near: abs(u - v) < 0.001
        """,
        "a > 5000 && c > 400000 && v > 50");
  }

  @ParameterizedTest
  @EnumSource(EngineKind.class)
  void theSolverStepsInWhereMendingFails(EngineKind engine) {
    covering(
        engine,
        "input key: uint32 input x: 0..9 assume code: (key ^ (key >> 7) ^ (key << 9)) == 123456789 || (key ^ (key >> 3)) == 987654321",
        "x == 7");
  }
}
