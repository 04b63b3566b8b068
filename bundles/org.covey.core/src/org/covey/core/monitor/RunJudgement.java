package org.covey.core.monitor;

import java.util.function.ToLongFunction;
import org.covey.core.machine.Variable;

/** Gathers one monitor's signals over the steps of a run. */
final class RunJudgement {
  private final RequirementMonitor monitor;
  private long violation;
  private long trigger;
  private long deadline;
  private long firstTrigger;
  private boolean owed;
  private boolean pending;

  RunJudgement(RequirementMonitor monitor) {
    this.monitor = monitor;
  }

  void see(long step, ToLongFunction<Variable> values) {
    if (isViolated()) {
      return;
    }
    RequirementSignals signals = monitor.signals();
    if (firstTrigger == 0 && values.applyAsLong(signals.triggered()) != 0) {
      firstTrigger = step;
    }
    owed = values.applyAsLong(signals.owed()) != 0;
    pending = values.applyAsLong(signals.pending()) != 0;
    violation = values.applyAsLong(signals.violated()) != 0 ? step : 0;
    trigger = owed || isViolated() ? values.applyAsLong(signals.triggerStep()) : 0;
    // A fault in the formula has no trigger of its own.
    trigger = isViolated() && trigger == 0 ? step : trigger;
    deadline = owed || isViolated() ? values.applyAsLong(signals.deadlineStep()) : 0;
  }

  /** For what is found apart from the signals, and perhaps later. */
  void violate(long step, long triggerStep) {
    if (!isViolated() || step < violation) {
      violation = step;
      trigger = triggerStep;
      deadline = 0;
    }
  }

  void trigger(long step) {
    firstTrigger = firstTrigger == 0 ? step : Math.min(firstTrigger, step);
  }

  void keepPending(boolean isOpen) {
    pending |= isOpen;
  }

  /** Nothing follows this step, so what is owed is violated. */
  void end(long step) {
    if (owed && !isViolated()) {
      violation = step;
    }
  }

  boolean isViolated() {
    return violation > 0;
  }

  RequirementResult result() {
    RequirementResult.Status status =
        firstTrigger > 0 ? RequirementResult.Status.MET : RequirementResult.Status.UNTRIGGERED;
    return new RequirementResult(
        monitor.requirement(),
        isViolated() ? RequirementResult.Status.VIOLATED : status,
        violation,
        trigger,
        deadline,
        firstTrigger,
        owed && !isViolated(),
        pending && !isViolated());
  }
}
