package org.covey.suite;

import java.util.Locale;

/** How far the evidence for a requirement goes, the gravest first. */
public enum Standing {
  /** It is violated, one of its invariants is refuted, or one of its tests fails. */
  FAILED,
  /** No test triggers it or takes an element with its tag, and it has no invariant. */
  UNTESTED,
  /** Its formula is not proved or no test triggers it, or a goal or invariant is undecided. */
  INCOMPLETE,
  /** Nothing is missing, but its wording has changed since its links were reviewed. */
  UNREVIEWED,
  /** Only assumptions bear its tag. */
  ASSUMED,
  COVERED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
