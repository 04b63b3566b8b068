package org.covey.core.interpret;

import org.covey.core.source.Location;

/** Hears what happens inside a step. */
public interface Observer {
  Observer NONE = new Observer() {};

  /** A probe ran; the number is the goal's index in the machine. */
  default void covered(int goal) {}

  default void printed(String text) {}

  /** Signed arithmetic wrapped around. */
  default void overflowed(Location at) {}
}
