package org.covey.core.machine;

import java.util.Locale;

/** The kinds of goal. */
public enum Criterion {
  STATE,
  TRANSITION,
  COLUMN,
  STATEMENT,
  BLOCK,
  LOOKUP,
  DECISION,
  CONDITION,
  MCDC,
  BOUNDARY,
  REQUIREMENT,
  SUBPATH,
  PATH,
  MUTANT;

  /** The name on the command line and in files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
