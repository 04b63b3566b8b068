package org.covey.engine.auto;

import org.covey.engine.run.Engine;
import org.covey.engine.run.ResultStore;

/** Exhaustion alone, for goals that are expected to be unreachable. It gives up after some work. */
public record BriefExhaustion(long mostWork) implements Engine {
  @Override
  public void run(ResultStore results) {
    UntracedSpace space = UntracedSpace.of(results.defectMachine());
    Exhaustion exhaustion = new Exhaustion(() -> space, results);
    for (long work = 0; work < mostWork && !results.isOver() && exhaustion.isDue(work); ) {
      work += Math.max(1, exhaustion.search(work));
    }
    exhaustion.conclude();
  }
}
