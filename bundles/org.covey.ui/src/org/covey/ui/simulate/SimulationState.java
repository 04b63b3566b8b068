package org.covey.ui.simulate;

import java.util.Optional;
import org.covey.suite.ReportPhrases;
import org.covey.ui.plot.StepTimes;

/**
 * What the views show of a simulation.
 *
 * @param test empty for a run made by hand
 * @param length the steps of the whole run
 * @param moving whether the frame is only one on the way
 * @param isGrowing whether it is on the way through new steps, which may yet be called off
 */
public record SimulationState(
    Optional<ShownTest> test,
    StepFrame frame,
    long length,
    boolean atBreakpoint,
    boolean moving,
    boolean isGrowing) {
  /** Whether the next is the same frame, or has more steps of the same run by hand. */
  boolean leadsTo(SimulationState next) {
    return frame == next.frame
        || (next.test.isEmpty() && frame.machine() == next.frame.machine() && next.length > length);
  }

  /** For example {@code t1: Step 251 of 6,001 (2.5 s)}. */
  String position() {
    String of =
        frame.step() == length
            ? ""
            : frame.step() == 0
                ? ", " + ReportPhrases.count(length, "step") + " to go"
                : " of " + ReportPhrases.number(length);
    return test.map(shown -> shown.name() + ": ").orElse("")
        + StepTimes.name(frame.step())
        + of
        + StepTimes.time(frame.step(), frame.machine().period())
        + (atBreakpoint ? ", at a breakpoint" : "");
  }
}
