package org.covey.ui.diagram.gesture;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.TransitionKind;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.PartCreation;
import org.covey.ui.diagram.drawing.Tool;

/** Draws a transition. One that ends on nothing gets a new state, or with Shift a junction. */
final class Connect extends ArrowDrag {
  private static final double FAR_ENOUGH = 45;

  private final GraphNode source;
  private final Point from;
  private boolean hasLeft;

  Connect(Drawing drawing, HitTesting hits, GraphNode source, Point from) {
    super(drawing, hits, source, from, true);
    this.source = source;
    this.from = from;
  }

  @Override
  public void drag(Point to) {
    super.drag(to);
    hasLeft |= !drawing.scene().rect(source).grown(8).contains(to);
  }

  @Override
  public Optional<Part> drop(Point at, boolean shift) {
    PartCreation creation = new PartCreation(drawing);
    Optional<GraphNode> target = endAt(at);
    boolean isNear = at.distance(from) < FAR_ENOUGH;
    if (target.isEmpty()) {
      return isNear
          ? Optional.empty()
          : Optional.of(
              creation.connectToNew(
                  source,
                  shift || source.parent().shape() == NodeShape.FLOW ? Tool.JUNCTION : Tool.STATE,
                  hits.parentAt(at, List.of()),
                  at));
    } else if (target.get().equals(source) && !hasLeft && isNear) {
      return Optional.empty();
    }
    boolean inner = source.shape() == NodeShape.STATE && target.get().isWithin(source) && !hasLeft;
    return Optional.of(
        creation.connect(
            source, inner ? TransitionKind.INNER : TransitionKind.OUTER, target.get()));
  }
}
