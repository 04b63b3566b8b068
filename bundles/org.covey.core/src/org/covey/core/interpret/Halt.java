package org.covey.core.interpret;

import org.covey.core.source.Location;

/** Unwinds a step that ends early. */
final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Outcome outcome;

  Halt(Outcome outcome) {
    super(null, null, false, false);
    this.outcome = outcome;
  }

  static Halt fault(Location at, String message) {
    return new Halt(new Outcome.Fault(at, message));
  }

  Outcome outcome() {
    return outcome;
  }
}
