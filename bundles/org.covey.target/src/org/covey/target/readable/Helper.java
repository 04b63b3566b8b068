package org.covey.target.readable;

/**
 * What each language provides beside the machine's operators. Where a check fails, the step has a
 * fault, and the check gives a value with which the code can go on safely.
 */
public enum Helper {
  /** Of a value, low and high: the value, or else low. */
  IN_RANGE(true),
  /** Of a divisor: itself, or else 1. */
  NON_ZERO(true),
  /** Counts a loop's pass, and tells whether the step may go on. */
  REPEAT(true),
  /** Likewise for a recursive call, given how many are under way with it. */
  DESCEND(true),
  MIN(false),
  MAX(false),
  SATURATE(false),
  SIGN(false),
  /** The divisor is not zero. */
  MODULO(false),
  /**
   * Of a counter, first and last. It is only ever a loop's condition, and makes that a {@code for}:
   * nothing else assigns the counter, and its type holds one more than its last value.
   */
  COUNT(false);

  private final boolean isCheck;

  Helper(boolean isCheck) {
    this.isCheck = isCheck;
  }

  public boolean isCheck() {
    return isCheck;
  }
}
