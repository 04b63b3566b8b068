package org.covey.ui.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.language.load.Language;
import org.junit.jupiter.api.Test;

class SimulatedRunTest {
  private static final Machine SUM =
      machine(
          "input x: 0..9 output sum: int64 chart C (enterAtReset) { default -> A state A { during: sum += 90 / (9 - x) } }");

  private static Machine machine(String text) {
    return Language.lower(Language.parse("m.covey", text)).machine().orElseThrow();
  }

  private static Hold hold(long x, long steps) {
    return new Hold(new long[] {x}, steps);
  }

  private static SimulatedRun run(Hold... holds) {
    return new SimulatedRun(SUM, new Stimulus(List.of(), List.of(holds)));
  }

  @Test
  void anyWindingAndBranchingGivesWhatAPlainReplayGives() {
    Random random = new Random(1);
    SimulatedRun run = run();
    List<Long> sums = new ArrayList<>(List.of(0L));
    for (int move = 0; move < 300; move++) {
      int step =
          Math.max(
              0, sums.size() - 1 - random.nextInt(random.nextInt(10) == 0 ? sums.size() : 200));
      run.seek(step, () -> false);
      assertThat(run.frame().outputs()).containsExactly(sums.get(step));
      if (random.nextBoolean()) {
        Hold hold = hold(random.nextInt(9), 1 + random.nextInt(2000));
        sums.subList(step + 1, sums.size()).clear();
        for (int i = 0; i < hold.repeat(); i++) {
          sums.add(sums.get(sums.size() - 1) + 90 / (9 - hold.inputs()[0]));
        }
        run.continueWith(hold);
        run.playUntil(Set.of(), () -> false);
        assertThat(run.frame().stimulus().steps()).isEqualTo(sums.size() - 1);
      }
    }
  }

  @Test
  void aFaultEndsTheRunUntilItIsSteppedBackOver() {
    SimulatedRun run = run(hold(0, 2), hold(9, 5), hold(1, 5));
    run.seek(12, () -> false);
    run.continueWith(hold(0, 1));
    assertThat(run.frame().outcome()).isInstanceOf(Outcome.Fault.class);
    assertThat(run.frame().stimulus().holds()).containsExactly(hold(0, 2), hold(9, 1));

    run.seek(2, () -> false);
    run.continueWith(hold(0, 3));
    run.playUntil(Set.of(), () -> false);
    assertThat(run.frame().outputs()).containsExactly(50);
  }
}
