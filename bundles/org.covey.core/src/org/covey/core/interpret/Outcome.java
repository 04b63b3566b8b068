package org.covey.core.interpret;

import org.covey.core.source.Location;

/** How a step ended. */
public sealed interface Outcome {
  /** The step ended and the run may go on. */
  Outcome RUNNING = Normal.RUNNING;

  /** The step ended and was the run's last. */
  Outcome STOPPED = Normal.STOPPED;

  boolean isRunning();

  /** The endings after which the outputs count. */
  enum Normal implements Outcome {
    RUNNING,
    STOPPED;

    @Override
    public boolean isRunning() {
      return this == RUNNING;
    }
  }

  /** The model went wrong, which ends the run and leaves the outputs undefined. */
  record Fault(Location at, String message) implements Outcome {
    @Override
    public boolean isRunning() {
      return false;
    }
  }
}
