package org.covey.ui.diagram.drawing;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.OrderEdits;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.model.Composite;
import org.covey.language.model.Member;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.AutoLayout;
import org.covey.report.diagram.layout.Scene;

/** Changes what is selected on a drawing. */
public record SelectionEdits(Drawing drawing) {
  /** A wire stands for no text of its own, and is left out. */
  public static List<Member> members(List<? extends Part> parts) {
    return parts.stream()
        .filter(part -> !(part instanceof Edge edge && edge.kind() == Edge.Kind.WIRE))
        .map(part -> (Member) part.element())
        .toList();
  }

  /** The one selected node, or the page if nothing is selected. */
  public Optional<GraphNode> subject() {
    List<Part> parts = drawing.selection().get();
    if (parts.isEmpty()) {
      return Optional.of(drawing.scene().page());
    }
    return parts.size() == 1 && parts.get(0) instanceof GraphNode node
        ? Optional.of(node)
        : Optional.empty();
  }

  public Optional<Part> single() {
    List<Part> parts = drawing.selection().get();
    return parts.size() == 1 ? Optional.of(parts.get(0)) : Optional.empty();
  }

  public void delete() {
    List<Member> members = members(drawing.selection().get());
    if (members.isEmpty() && !drawing.selection().get().isEmpty()) {
      throw new EditRefusal(
          "A wire shows that a name is used; edit the block or chart that uses it.");
    }
    drawing.draw(DeclarationEdits.delete(drawing.source(), members));
  }

  public void switchParallel(Composite composite) {
    drawing.draw(StateEdits.setParallel(drawing.source(), composite, !composite.isParallel()));
  }

  public void shiftRank(Part part, int by) {
    drawing.draw(OrderEdits.setRank(drawing.source(), (Member) part.element(), part.rank() + by));
  }

  public void switchInner(Edge edge) {
    Transition transition = (Transition) edge.element();
    TransitionKind other =
        edge.kind() == Edge.Kind.INNER ? TransitionKind.OUTER : TransitionKind.INNER;
    Change change =
        TransitionEdits.setOrigin(
            drawing.source(), transition, (Vertex) edge.source().element(), other);
    drawing.draw(change);
    drawing.select(change.counterpart(transition, Transition.class));
  }

  public void nudge(Point by) {
    rearrange(scene -> scene.move(drawing.selectedNodes(), by));
  }

  public void arrangeInside(GraphNode node) {
    rearrange(scene -> AutoLayout.arrange(scene, node));
  }

  public void reroute() {
    List<Part> parts = drawing.selection().get();
    rearrange(
        scene ->
            scene.links().stream()
                .filter(link -> parts.contains(link.edge()))
                .forEach(scene::clearRoute));
  }

  /** Lines the nodes' middles up with the first one's. */
  public void align(boolean inRow) {
    List<GraphNode> nodes = drawing.selectedNodes();
    Point wanted = drawing.scene().rect(nodes.get(0)).centre();
    rearrange(
        scene -> {
          for (GraphNode node : nodes) {
            Point gap = wanted.minus(scene.rect(node).centre());
            scene.move(List.of(node), inRow ? new Point(0, gap.y()) : new Point(gap.x(), 0));
          }
        });
  }

  private void rearrange(Consumer<Scene> change) {
    Scene scene = drawing.scene().copy();
    change.accept(scene);
    drawing.arrange(scene);
  }
}
