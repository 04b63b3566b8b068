package org.covey.core.machine;

import java.util.Locale;

/** The ways in which an operation can go wrong during a run. */
public enum ErrorKind {
  DIVISION("The divisor is never zero"),
  INDEX("It never leaves its array"),
  POINTER("The pointer is never null, and never writes a constant"),
  OVERFLOW("The result always fits its type"),
  CONVERSION("The value always fits its new type"),
  RANGE("The value never leaves its range"),
  SHIFT("The distance is always from zero to below the width"),
  DOMAIN("The argument is always in the function's domain"),
  ASSERTION("It never fails"),
  UNSET("The value is always set first"),
  LOOP("The loop always ends"),
  RECURSION("All recursion keeps within the limits of a step"),
  /** Any other end of a run, such as a chart that finds no state to enter. */
  FAULT("It never happens");

  private final String safety;

  ErrorKind(String safety) {
    this.safety = safety;
  }

  /** What a proof shows, as a sentence without its full stop. */
  public String safety() {
    return safety;
  }

  /** The name in files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
