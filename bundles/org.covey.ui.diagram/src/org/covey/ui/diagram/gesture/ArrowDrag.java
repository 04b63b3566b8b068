package org.covey.ui.diagram.gesture;

import java.util.Optional;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.LinkPainter;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.drawing.Drawing;

/** Drags the loose end of an arrow to a state or junction. */
abstract class ArrowDrag implements Gesture {
  final Drawing drawing;
  final HitTesting hits;
  private final GraphNode anchor;
  private final Point fixed;
  private final boolean headIsLoose;
  private Point loose;

  ArrowDrag(Drawing drawing, HitTesting hits, GraphNode anchor, Point fixed, boolean headIsLoose) {
    this.drawing = drawing;
    this.hits = hits;
    this.anchor = anchor;
    this.fixed = fixed;
    this.headIsLoose = headIsLoose;
    loose = fixed;
  }

  /** The node that the point means; none in the free space of a state round the fixed end. */
  Optional<GraphNode> endAt(Point at) {
    GraphNode node = hits.vertexAt(at);
    boolean isSpace =
        node.isSheet()
            || (anchor.parent().isWithin(node)
                && drawing.scene().rect(node).grown(-12).contains(at));
    return isSpace ? Optional.empty() : Optional.of(node);
  }

  @Override
  public void drag(Point to) {
    loose = to;
  }

  @Override
  public void paint(Surface surface, double pixel) {
    endAt(loose).ifPresent(node -> Gesture.outline(surface, drawing.scene(), node, pixel));
    LinkPainter.arrow(
        surface,
        headIsLoose ? Polyline.of(fixed, loose) : Polyline.of(loose, fixed),
        new Pen(Ink.SELECTED, 1.5 * pixel));
  }
}
