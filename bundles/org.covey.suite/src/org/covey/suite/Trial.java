package org.covey.suite;

import java.util.List;
import java.util.Locale;

/** What one replay showed of a requirement, the weightiest first. */
public enum Trial {
  VIOLATED,
  /** Some test triggers it, and none violates it. */
  MET,
  UNTRIGGERED,
  /** It reads a signal that the implementation does not give. */
  UNJUDGED,
  /** It has no formula. */
  INFORMAL;

  static Trial of(List<String> triggeredBy, boolean isViolated) {
    return isViolated ? VIOLATED : triggeredBy.isEmpty() ? UNTRIGGERED : MET;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
