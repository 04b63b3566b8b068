package org.covey.engine.check;

import java.util.Comparator;
import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.smt.StepSolver;
import org.covey.engine.tuning.Tuning;

/** Makes the run that covers a goal easy to read. */
public final class ShortTraces {
  private ShortTraces() {}

  /** The shortest of the suite's tests that cover the goal, up to the step that does. */
  public static Stimulus firstRun(Suite suite, int goal) {
    return suite.testsCovering(goal).stream()
        .map(test -> test.stimulus().cutTo(test.replay().firstSteps().getOrDefault(goal, 0L)))
        .min(Comparator.comparingLong(Stimulus::steps))
        .orElseThrow();
  }

  /** The machine has one goal. The run covers it, and may have had more to do than that. */
  public static Stimulus shortened(Machine alone, Stimulus run, CancellationToken deadline) {
    if (deadline.isCancelled()) {
      return run;
    }
    Stimulus shorter;
    try (StepSolver solver = new StepSolver(alone)) {
      shorter = solver.shorterThan(run, 0).orElse(run);
    }
    SearchOptions briefly = SearchOptions.DEFAULT.withEffort(Tuning.SHORTENING_EFFORT);
    Suite reduced =
        Generator.reduce(alone, List.of(), List.of(shorter), briefly, EngineProgress.NONE, deadline)
            .suite();
    return reduced.testsCovering(0).isEmpty() ? run : firstRun(reduced, 0);
  }
}
