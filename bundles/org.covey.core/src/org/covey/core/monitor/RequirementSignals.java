package org.covey.core.monitor;

import java.util.List;
import org.covey.core.machine.Variable;

/**
 * The scratch variables in which a monitor says, at the end of each step, how its requirement
 * stands. They are exact up to the first violation. Those of a {@link RequirementMonitor.Detail}
 * that was not asked for stay 0.
 *
 * @param violated an obligation fails in this step whatever follows, or the formula faults
 * @param owed it would be violated if the run ended here
 * @param canOwe whether that can be, so that a run without a violation is not enough
 * @param pending an obligation is open
 * @param triggered it is put to the test in this step
 * @param conditions each alternative of its trigger triggers it alone
 * @param bounds the run sits at a time bound
 * @param triggerStep of the obligation that is violated or owed, from 1
 * @param deadlineStep the last step of that obligation's window, or 0
 */
public record RequirementSignals(
    Variable violated,
    Variable owed,
    boolean canOwe,
    Variable pending,
    Variable triggered,
    List<Mark> conditions,
    List<Mark> bounds,
    Variable triggerStep,
    Variable deadlineStep) {

  /** Something that a test may show. Its key depends on nothing but the requirement's formula. */
  public record Mark(String key, String label, Variable hit) {}
}
