package org.covey.ui.simulate;

import java.math.BigDecimal;
import org.covey.suite.ReportPhrases;

/**
 * What the views show of a simulation.
 *
 * @param test the name of the suite's test, or empty for a run made by hand
 * @param length the steps of the whole run
 * @param moving whether the frame is only one on the way
 */
public record SimulationState(
    String test,
    StepFrame frame,
    long length,
    SignalTrace trace,
    boolean atBreakpoint,
    boolean moving) {
  /**
   * For example {@code t1: Step 251 of 6,001 (2.5 s)}. The first step is at 0 s, as in verdicts and
   * for {@code time()}.
   */
  String position() {
    String step = frame.step() == 0 ? "After reset" : "Step " + ReportPhrases.number(frame.step());
    String of =
        frame.step() == length
            ? ""
            : frame.step() == 0
                ? ", " + ReportPhrases.count(length, "step") + " to go"
                : " of " + ReportPhrases.number(length);
    String time =
        frame
            .machine()
            .period()
            .filter(period -> frame.step() > 0)
            .map(
                period ->
                    " ("
                        + period
                            .multiply(BigDecimal.valueOf(frame.step() - 1))
                            .stripTrailingZeros()
                            .toPlainString()
                        + " s)")
            .orElse("");
    return (test.isEmpty() ? "" : test + ": ")
        + step
        + of
        + time
        + (atBreakpoint ? ", at a breakpoint" : "");
  }
}
