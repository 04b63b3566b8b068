package org.covey.report.diagram.layout;

import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.Part;

/**
 * What is under the pointer.
 *
 * @param index for a bend or a line, which point or segment
 * @param grip for a resize handle, its side: each coordinate is -1, 0 or 1
 */
public record Hit(Kind kind, Part part, int index, Point grip) {
  public enum Kind {
    /** Nothing, or the free space in a state that has children; the part is the sheet or it. */
    SPACE,
    BODY,
    /** Where a transition is dragged from. */
    BORDER,
    HANDLE,
    TOGGLE,
    LABEL,
    LINE,
    BEND,
    START,
    END
  }

  Hit(Kind kind, Part part) {
    this(kind, part, 0, Point.ZERO);
  }
}
