package org.covey.ui.diagram.gesture;

import java.util.Optional;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.view.Feedback;

/** What the mouse does between pressing a button and letting it go. Points are the diagram's. */
interface Gesture extends Feedback {
  void drag(Point to);

  /** Ends a drag; gives a part whose label should be typed next. */
  Optional<Part> drop(Point at, boolean shift);

  /** Ends a press that did not move. */
  default Optional<Part> click(Point at) {
    return Optional.empty();
  }

  static void outline(Surface surface, Scene scene, GraphNode node, double pixel) {
    if (!node.isSheet()) {
      surface.draw(
          CurvePath.box(scene.rect(node).grown(3), 13), null, new Pen(Ink.SELECTED, 2 * pixel));
    }
  }
}
