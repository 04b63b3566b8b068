package org.covey.core.suite;

import java.util.Locale;

/** What is known of a goal. */
public enum Status {
  /** A test of the suite covers it when replayed from reset. */
  COVERED,
  /** Proved for every length of run. */
  UNREACHABLE,
  /** The user gave a reason to leave it. */
  JUSTIFIED,
  UNDECIDED;

  /** The name in files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
