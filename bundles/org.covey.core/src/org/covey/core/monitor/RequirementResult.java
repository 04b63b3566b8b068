package org.covey.core.monitor;

import org.covey.core.machine.Requirement;

/**
 * How a requirement stands in one run. Steps count from 1, and 0 is none.
 *
 * @param step that of the first violation
 * @param triggerStep that of the obligation which is violated, or else owed
 * @param deadlineStep the last step of that obligation's window
 * @param firstTrigger the step in which it was first put to the test
 * @param owed whether it is violated if the run ends where it is now
 * @param pending whether an obligation is open
 */
public record RequirementResult(
    Requirement requirement,
    Status status,
    long step,
    long triggerStep,
    long deadlineStep,
    long firstTrigger,
    boolean owed,
    boolean pending) {

  /** The verdict of one run. */
  public enum Status {
    VIOLATED,
    MET,
    UNTRIGGERED
  }
}
