package org.covey.engine.prove;

/** A way to prove goals unreachable, which can be given a little work at a time. */
interface ProofMethod {
  /** How it reads in the reason of a goal that stays undecided. */
  String name();

  /** The work that it gets at first. Each later turn gets more. */
  long firstShare();

  /**
   * Returns true if there is more to try. It may also end with {@link Work.Exhausted}, and is then
   * called again.
   */
  boolean run(long share);

  /** How much of the work its kind gets, beside the others. */
  default int weight() {
    return 1;
  }

  /** Whether it works on the goal. */
  default boolean concerns(int goal) {
    return true;
  }
}
