package org.covey.engine.auto;

import org.covey.core.bytecode.Runner;

/** Looks at the steps of walks, and keeps those that are worth going on from. */
interface WalkObserver {
  /** The step that was just run. */
  interface Step {
    long cost();

    boolean isOpen();

    SearchPoint point();

    SearchPoint base();

    /** Whether it hit a goal that no walk had. */
    boolean isFirstHit();
  }

  /** A walk starts from this state. */
  void startAt(long[] state);

  void observe(Runner runner, Step step, boolean faulted);

  /** Grows whenever a step gets somewhere. */
  long progress();
}
