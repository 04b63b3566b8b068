package org.covey.report.diagram.paint;

import org.covey.core.suite.Status;
import org.covey.suite.rules.RuleChange;

/**
 * The sign and the colours of a goal's status, or of a change to a part.
 *
 * @param symbol tells the statuses apart without colour
 */
public record StatusBadge(String symbol, Ink ink, Ink fill) {
  public static StatusBadge of(RuleChange.Change change) {
    return switch (change) {
      case ADDED -> new StatusBadge("+", Ink.COVERED, Ink.COVERED_FILL);
      case REMOVED -> new StatusBadge("−", Ink.ERROR, Ink.ERROR_FILL);
      case CHANGED -> new StatusBadge("≠", Ink.UNDECIDED, Ink.UNDECIDED_FILL);
      case REORDERED -> new StatusBadge("↕", Ink.UNDECIDED, Ink.UNDECIDED_FILL);
    };
  }

  public static StatusBadge of(Status status) {
    return switch (status) {
      case COVERED -> new StatusBadge("✓", Ink.COVERED, Ink.COVERED_FILL);
      case UNREACHABLE -> new StatusBadge("⊘", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case JUSTIFIED -> new StatusBadge("§", Ink.UNREACHABLE, Ink.UNREACHABLE_FILL);
      case UNDECIDED -> new StatusBadge("?", Ink.UNDECIDED, Ink.UNDECIDED_FILL);
    };
  }
}
