package org.covey.engine.prove;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Status;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.prove.ranges.RangeResult;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.StateSpace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Proofs against exhaustive search on random machines. {@code -Dcovey.seeds=N} runs N times more.
 */
class ProofPropertyTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);
  private static final long SHARE = 200_000;

  static BitSet proved(ResultStore resultStore) {
    BitSet proved = new BitSet();
    for (int goal = 0; goal < resultStore.machine().goals().size(); goal++) {
      proved.set(goal, resultStore.verdict(goal, false).status() == Status.UNREACHABLE);
    }
    return proved;
  }

  private static int assertSound(ResultStore resultStore, BitSet reachable, String name) {
    BitSet proved = proved(resultStore);
    List<String> wrong =
        proved.stream()
            .filter(reachable::get)
            .mapToObj(goal -> resultStore.verdict(goal, false).toString())
            .toList();
    assertThat(wrong).as(name).isEmpty();
    return proved.cardinality();
  }

  @Test
  void provesEveryDeadGoalOfASmallMachineAndNoOther() {
    int dead = 0;
    for (int seed = 0; seed < 40 * SEEDS; seed++) {
      Machine machine = RandomMachines.small(seed);
      StateSpace space = new StateSpace(machine);
      ResultStore resultStore = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
      try (Prover prover = new Prover(machine)) {
        boolean more = true;
        while (more && prover.spent() < (space.isComplete() ? 50_000_000 : 1_000_000)) {
          more = prover.advance(resultStore);
        }
      }
      dead += assertSound(resultStore, space.covered(), "seed " + seed);
      if (space.isComplete()) {
        assertThat(resultStore.open().stream().filter(goal -> !space.covered().get(goal)))
            .as("seed %d", seed)
            .isEmpty();
      }
    }
    assertThat(dead).isGreaterThan(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"one step", "relations", "bounds", "short runs", "exhaustion", "induction", "pdr"})
  void eachMethodIsSoundAlone(String kind) {
    int dead = 0;
    for (int seed = 0; seed < 15 * SEEDS; seed++) {
      Machine machine = RandomMachines.small(1000 + seed);
      ResultStore resultStore = SingleMethod.run(kind, machine, seed % 2 == 0, SHARE);
      dead += assertSound(resultStore, new StateSpace(machine).covered(), "seed " + seed);
    }
    assertThat(dead).isPositive();
  }

  @Test
  void rangesHoldEveryStateAndGoalThatIsReached() {
    int excluded = 0;
    for (int seed = 0; seed < 300 * SEEDS; seed++) {
      boolean small = seed % 2 == 0;
      Machine machine = small ? RandomMachines.small(seed) : RandomMachines.any(seed);
      Work work = new Work();
      RangeAnalysis ranges = new RangeAnalysis(machine, work);
      List<RangeResult> results = new ArrayList<>();
      work.attempt(SHARE, () -> ranges.run(List.of())).ifPresent(results::add);
      work.attempt(SHARE, () -> ranges.run(ranges.controls())).ifPresent(results::add);
      BitSet covered = runWithin(machine, ranges, results, seed);
      for (RangeResult result : results) {
        assertThat(covered.stream().filter(result::excludes)).as("seed %d", seed).isEmpty();
        excluded +=
            IntStream.range(0, machine.goals().size())
                .filter(result::excludes)
                .mapToObj(result::obstacle)
                .toList()
                .size();
      }
    }
    assertThat(excluded).isGreaterThan(2000);
  }

  private static BitSet runWithin(
      Machine machine, RangeAnalysis ranges, List<RangeResult> results, int seed) {
    Interpreter interpreter = new Interpreter(machine);
    List<RangeResult.Bound> bounds =
        results.stream().flatMap(result -> result.bounds().stream()).toList();
    Random random = new Random(seed);
    BitSet covered = new BitSet();
    for (int run = 0; run < 20; run++) {
      Replay.Listener check =
          (step, hold, outcome) -> {
            boolean holds =
                machine.outputs().stream()
                        .allMatch(port -> ranges.rangeOf(port).contains(interpreter.valueOf(port)))
                    && bounds.stream()
                        .filter(bound -> interpreter.valueOf(bound.control()) == bound.value())
                        .allMatch(
                            bound -> bound.range().contains(interpreter.valueOf(bound.subject())));
            assertThat(holds || !outcome.isRunning()).as("seed %d", seed).isTrue();
          };
      covered.or(
          Replay.of(interpreter, RandomValues.stimulus(machine, 25, random), check).covered());
    }
    return covered;
  }
}
