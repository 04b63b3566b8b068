package org.covey.engine;

/** Follows a run. It is called several times a second, on the thread that started the run. */
public interface Progress {
  Progress NONE = new Progress() {};

  default void update(Sample now) {}

  /** Once this is true, the run ends soon and returns what it has found. */
  default boolean isCancelled() {
    return false;
  }
}
