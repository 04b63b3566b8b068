package org.covey.ui.diagram.gesture;

import java.util.Optional;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.Rerouting;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.ShownEdge;
import org.covey.ui.diagram.drawing.Drawing;

/** Drags an end of a transition to another node, or to another spot of the same one. */
final class Reconnect extends ArrowDrag {
  private final ShownEdge link;
  private final Polyline line;
  private final boolean head;

  Reconnect(Drawing drawing, HitTesting hits, ShownEdge link, Polyline line, boolean head) {
    super(drawing, hits, head ? link.from() : link.to(), head ? line.start() : line.end(), head);
    this.link = link;
    this.line = line;
    this.head = head;
  }

  @Override
  public Optional<Part> drop(Point at, boolean shift) {
    GraphNode node =
        endAt(at).orElseThrow(() -> new EditRefusal("Drop the end on a state or a junction."));
    if (node.equals(head ? link.to() : link.from())) {
      Scene scene = drawing.scene().copy();
      Point spot = scene.onOutline(node, at);
      Rerouting.between(
          scene,
          link,
          link.isDefault() ? null : head ? line.start() : spot,
          head ? spot : line.end());
      drawing.arrange(scene);
    } else if (!(link.edge().element() instanceof Transition transition)) {
      throw new EditRefusal(
          "A wire shows that a name is used; edit the block or chart that uses it.");
    } else if (head) {
      Change change =
          TransitionEdits.setTarget(drawing.source(), transition, (Vertex) node.element());
      drawing.draw(change);
      drawing.select(change.counterpart(transition, Transition.class));
    } else {
      TransitionKind kind =
          link.to().parent().isWithin(node) ? TransitionKind.INNER : TransitionKind.OUTER;
      drawing.draw(
          TransitionEdits.setOrigin(drawing.source(), transition, (Vertex) node.element(), kind));
    }
    return Optional.empty();
  }
}
