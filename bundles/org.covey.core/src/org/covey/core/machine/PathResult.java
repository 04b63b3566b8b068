package org.covey.core.machine;

/** How the search along a chart's transitions ended. Code holds its ordinal. */
public enum PathResult {
  /** No path was found. */
  FAILED,
  /** A path was taken, or a broadcast made the search pointless: the source must do no more. */
  DONE,
  /** The search ended at a junction without exits. */
  TERMINAL;

  @SuppressWarnings("EnumOrdinal") // The order is the coding.
  public int number() {
    return ordinal();
  }
}
