package org.covey.engine.random;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;
import org.covey.engine.run.Uniform;

/** The plain baseline: runs from reset, with fresh uniform inputs at each step. */
public final class RandomEngine implements Engine {
  private static final long DEFAULT_STEPS = 1000;

  private final SplittableRandom random;

  public RandomEngine(long seed) {
    random = new SplittableRandom(seed);
  }

  @Override
  public void run(Ledger ledger) {
    Machine machine = ledger.machine();
    long length = ledger.longestTest().orElse(DEFAULT_STEPS);
    while (!ledger.isOver()) {
      List<Hold> holds = new ArrayList<>();
      while (holds.size() < length) {
        holds.add(new Hold(Uniform.values(machine.inputs(), random), 1));
      }
      ledger.offer(Stimulus.of(Uniform.values(machine.presets(), random), holds));
      ledger.allowance().stepped(length + 1);
    }
  }
}
