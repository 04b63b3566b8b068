package org.covey.report.diagram.layout;

import org.covey.report.diagram.geometry.Rect;

/**
 * Where a node is.
 *
 * @param rect its place when it is not collapsed
 */
public record NodeBox(Rect rect, boolean collapsed) {
  public NodeBox {
    rect = rect.rounded();
  }
}
