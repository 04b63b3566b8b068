package org.covey.ui.diagram.gesture;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.TransitionKind;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.Making;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.geometry.Point;
import org.covey.ui.diagram.graph.Node;
import org.covey.ui.diagram.graph.Part;
import org.covey.ui.diagram.graph.Shape;
import org.covey.ui.diagram.layout.Hits;

/** Draws a transition. One that ends on nothing gets a new state, or with Shift a junction. */
final class Connect extends Arrow {
  private static final double FAR_ENOUGH = 45;

  private final Node source;
  private final Point from;
  private boolean hasLeft;

  Connect(Drawing drawing, Hits hits, Node source, Point from) {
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
    Making making = new Making(drawing);
    Optional<Node> target = endAt(at);
    boolean isNear = at.distance(from) < FAR_ENOUGH;
    if (target.isEmpty()) {
      return isNear
          ? Optional.empty()
          : Optional.of(
              making.connectToNew(
                  source,
                  shift || source.parent().shape() == Shape.FLOW ? Tool.JUNCTION : Tool.STATE,
                  hits.parentAt(at, List.of()),
                  at));
    } else if (target.get().equals(source) && !hasLeft && isNear) {
      return Optional.empty();
    }
    boolean inner = source.shape() == Shape.STATE && target.get().isWithin(source) && !hasLeft;
    return Optional.of(
        making.connect(source, inner ? TransitionKind.INNER : TransitionKind.OUTER, target.get()));
  }
}
