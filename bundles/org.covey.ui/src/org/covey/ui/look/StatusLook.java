package org.covey.ui.look;

import org.covey.core.suite.Status;

/**
 * How a goal's status is shown everywhere.
 *
 * @param symbol tells the statuses apart without colour
 */
public record StatusLook(String symbol, Ink ink, Ink fill) {
  public static StatusLook of(Status status) {
    return switch (status) {
      case COVERED -> new StatusLook("✓", Ink.COVERED, Ink.COVERED_FILL);
      case UNREACHABLE -> new StatusLook("⊘", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case JUSTIFIED -> new StatusLook("§", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case UNDECIDED -> new StatusLook("?", Ink.UNDECIDED, Ink.UNDECIDED_FILL);
    };
  }
}
