package org.covey.core.machine;

/**
 * Passing a bound on a step is a fault, so no result rests on a silent cut. Front ends refuse a
 * model that is too large.
 */
public final class Limits {
  /** Passes through loops plus calls of recursive procedures, all told. */
  public static final int WORK_PER_STEP = 1_000_000;

  /** Calls of recursive procedures that are under way at once. */
  public static final int RECURSION_DEPTH = 200;

  public static final String ENDLESS =
      "the step does not end within " + WORK_PER_STEP + " loop passes and calls";

  public static final String TOO_DEEP = "recursion goes deeper than " + RECURSION_DEPTH + " calls";

  /** The elements of all variables together. */
  public static final int VALUES = 1 << 22;

  /** The inputs and outputs of a test. */
  public static final int COLUMNS = 10_000;

  /** The characters of a number: more than any double has. Reading takes quadratic time. */
  public static final int DIGITS = 1100;

  private Limits() {}

  public static String tooManyValues(String variable) {
    return "with "
        + variable
        + ", the variables hold more than "
        + VALUES
        + " values; make the arrays smaller";
  }
}
