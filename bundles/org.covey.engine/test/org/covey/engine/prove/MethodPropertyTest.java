package org.covey.engine.prove;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.testing.ProofPuzzles;
import org.covey.engine.testing.StateSpace;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each method alone, against exhaustive search, on machines that need it. {@code -Dcovey.seeds=N}
 * runs N times more.
 */
class MethodPropertyTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);
  private static final int MACHINES = 5;
  private static final long SHARE = 1_500_000;
  private static final int STATES = 20_000;

  static Stream<Arguments> puzzles() {
    return Stream.of(
        puzzle("pdr", "timers", seed -> ProofPuzzles.timed(seed, 1)),
        puzzle("pdr", "a token ring", ProofPuzzles::tokenRing),
        puzzle("pdr", "delay lines", ProofPuzzles::delayLines),
        puzzle("induction", "delay lines", ProofPuzzles::delayLines),
        puzzle("relations", "tokens", ProofPuzzles::tokens),
        puzzle("bounds", "a follower", ProofPuzzles::follower),
        puzzle("exhaustion", "a token ring", ProofPuzzles::tokenRing));
  }

  private static Arguments puzzle(String method, String name, LongFunction<Machine> machines) {
    return Arguments.of(method, Named.of(name, machines));
  }

  @ParameterizedTest
  @MethodSource("puzzles")
  void provesMostDeadGoalsThatRangesLeaveAndNoLiveOne(
      String method, LongFunction<Machine> machines) {
    int dead = 0;
    int live = 0;
    int proved = 0;
    for (int seed = 0; seed < MACHINES * SEEDS; seed++) {
      Machine machine = machines.apply(seed);
      StateSpace space = new StateSpace(machine, STATES);
      assertThat(space.isComplete()).isTrue();
      BitSet easy = ProofPropertyTest.proved(SingleMethod.run("one step", machine, true, SHARE));
      BitSet found = ProofPropertyTest.proved(SingleMethod.run(method, machine, true, SHARE));
      assertThat(found.stream().filter(space.covered()::get)).as("seed %d", seed).isEmpty();
      found.andNot(easy);
      proved += found.cardinality();
      live += space.covered().cardinality();
      dead += machine.goals().size() - space.covered().cardinality() - easy.cardinality();
    }
    assertThat(live).isPositive();
    assertThat(dead).isGreaterThanOrEqualTo(MACHINES);
    assertThat(proved).isGreaterThanOrEqualTo(dead * 4 / 5);
  }

  @Test
  void theLengthOfATimerCostsNoWork() {
    int decided = 0;
    for (int seed = 0; seed < 4 * SEEDS; seed++) {
      ResultStore results = SingleMethod.run("pdr", ProofPuzzles.timed(seed, 1_000), true, SHARE);
      BitSet proved = ProofPropertyTest.proved(results);
      assertThat(proved.get(0)).as("seed %d", seed).isFalse();
      decided += proved.get(1) && results.open().isEmpty() ? 1 : 0;
    }
    assertThat(decided).isGreaterThanOrEqualTo(3 * SEEDS);
  }
}
