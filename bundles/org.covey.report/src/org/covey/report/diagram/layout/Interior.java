package org.covey.report.diagram.layout;

import java.util.Map;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/**
 * The inside of one state, laid out from its own top left corner.
 *
 * @param ports where links cross its border, by their keys
 */
record Interior(
    Size size,
    Map<GraphNode, Rect> children,
    Map<GraphNode, Interior> interiors,
    Map<Leg, Route> legs,
    Map<String, Point> ports) {
  static Interior empty(Size size) {
    return new Interior(size, Map.of(), Map.of(), Map.of(), Map.of());
  }
}
