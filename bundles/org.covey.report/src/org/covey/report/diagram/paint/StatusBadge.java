package org.covey.report.diagram.paint;

import org.covey.core.suite.Status;

/**
 * The sign and the colours of a goal's status.
 *
 * @param symbol tells the statuses apart without colour
 */
public record StatusBadge(String symbol, Ink ink, Ink fill) {
  public static StatusBadge of(Status status) {
    return switch (status) {
      case COVERED -> new StatusBadge("✓", Ink.COVERED, Ink.COVERED_FILL);
      case UNREACHABLE -> new StatusBadge("⊘", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case JUSTIFIED -> new StatusBadge("§", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case UNDECIDED -> new StatusBadge("?", Ink.UNDECIDED, Ink.UNDECIDED_FILL);
    };
  }
}
