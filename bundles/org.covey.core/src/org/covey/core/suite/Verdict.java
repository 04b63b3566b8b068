package org.covey.core.suite;

import org.covey.core.machine.Goal;

/**
 * A goal's status.
 *
 * @param reason the proof, or what was tried; empty for a covered goal
 */
public record Verdict(Goal goal, Status status, String reason) {}
