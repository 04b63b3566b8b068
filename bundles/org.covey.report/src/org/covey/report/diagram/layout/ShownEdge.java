package org.covey.report.diagram.layout;

import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;

/** An edge as it is shown: an end that is hidden in a collapsed state is that state. */
public record ShownEdge(Edge edge, String key, GraphNode from, GraphNode to) {
  static final String FOLDED = " (collapsed)";

  public boolean isDefault() {
    return edge.kind() == Edge.Kind.DEFAULT;
  }

  /** Whether it starts on the inside of its source's border, or at a dot in there. */
  public boolean startsInside() {
    return (isDefault() || edge.kind() == Edge.Kind.INNER)
        && from.equals(edge.source())
        && to.isWithin(from);
  }

  public boolean endsInside() {
    return from.equals(to) ? startsInside() : from.isWithin(to);
  }

  /** Where its priority is written on its line; further out where lines fan from a junction. */
  public Point rankAt(Polyline line) {
    return line.at(Math.min(from.shape().isRound() ? 22 : 12, line.length() / 2));
  }

  /** The innermost state, or the sheet, that holds all of it. */
  public GraphNode owner() {
    GraphNode owner = startsInside() ? from : from.parent();
    while (!owner.isSheet() && !(to.isWithin(owner) && (endsInside() || !to.equals(owner)))) {
      owner = owner.parent();
    }
    return owner;
  }
}
