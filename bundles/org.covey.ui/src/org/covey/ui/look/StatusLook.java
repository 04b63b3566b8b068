package org.covey.ui.look;

import org.covey.core.suite.Status;
import org.covey.report.diagram.paint.StatusBadge;

/**
 * How a goal's status is shown everywhere.
 *
 * @param symbol tells the statuses apart without colour
 */
public record StatusLook(String symbol, Colour ink, Colour fill) {
  public static StatusLook of(Status status) {
    return of(StatusBadge.of(status));
  }

  public static StatusLook of(StatusBadge badge) {
    return new StatusLook(badge.symbol(), Colour.of(badge.ink()), Colour.of(badge.fill()));
  }
}
