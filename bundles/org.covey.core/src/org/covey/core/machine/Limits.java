package org.covey.core.machine;

/** Bounds on one step. Passing one is a fault, so no result rests on a silent cut. */
public final class Limits {
  /** Passes through loops plus calls of recursive procedures, all told. */
  public static final int WORK_PER_STEP = 1_000_000;

  /** Calls of recursive procedures that are under way at once. */
  public static final int RECURSION_DEPTH = 200;

  private Limits() {}
}
