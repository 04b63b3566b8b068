package org.covey.ui.diagram.drawing;

import java.util.List;
import java.util.Optional;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.SymbolKind;
import org.covey.language.edit.SymbolText;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.language.source.Source;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Scene;

/** Adds nodes and transitions to a drawing. */
public record PartCreation(Drawing drawing) {
  private static final Size NEW_STATE = new Size(110, 56);
  private static final Size NEW_FLOW = new Size(220, 150);
  private static final double GROUP_MARGIN = 24;

  /** Adds the tool's node round a point. */
  public GraphNode add(Tool tool, GraphNode parent, Point centre) {
    return (GraphNode)
        drawing
            .draw(
                change(tool, parent),
                drawing.scene(),
                (scene, made) -> centre(scene, nodeIn(made), centre))
            .get(0);
  }

  /** Adds a state with this outline; the nodes that it encloses go into it. */
  public GraphNode addState(GraphNode parent, Rect outline) {
    List<GraphNode> enclosed =
        parent.children().stream()
            .filter(child -> outline.contains(drawing.scene().rect(child)))
            .toList();
    Change change =
        enclosed.isEmpty()
            ? change(Tool.STATE, parent)
            : StateEdits.group(drawing.source(), SelectionEdits.members(enclosed), fresh("State"));
    return (GraphNode)
        drawing
            .draw(change, drawing.scene(), (scene, made) -> scene.place(nodeIn(made), outline))
            .get(0);
  }

  public GraphNode group(List<GraphNode> nodes) {
    Rect bounds = Rect.enclosing(nodes.stream().map(drawing.scene()::rect)).grown(GROUP_MARGIN);
    return addState(
        nodes.get(0).parent(), bounds.union(bounds.moved(new Point(0, -GraphNode.TITLE_HEIGHT))));
  }

  public Part connect(GraphNode from, TransitionKind kind, GraphNode to) {
    return drawing
        .draw(
            TransitionEdits.add(
                drawing.source(), (Vertex) from.element(), kind, (Vertex) to.element(), ""))
        .get(0);
  }

  /** Adds the tool's node and a transition to it. */
  public GraphNode connectToNew(GraphNode from, Tool tool, GraphNode parent, Point centre) {
    Change added = change(tool, parent);
    Vertex target = (Vertex) added.subjects().get(added.subjects().size() - 1);
    Vertex origin = added.namesake((Vertex) from.element(), Vertex.class);
    Change joined =
        TransitionEdits.add(
            added.result(),
            origin,
            parent.isWithin(from) ? TransitionKind.INNER : TransitionKind.OUTER,
            target,
            "");
    drawing.draw(
        added.then(joined),
        drawing.scene(),
        (scene, made) -> centre(scene, ((Edge) made.get(0)).target(), centre));
    GraphNode made = ((Edge) drawing.selection().get().get(0)).target();
    drawing.selection().set(List.of(made));
    return made;
  }

  /** Points the parent's plain default transition at the node, or adds one. */
  public void makeDefault(GraphNode parent, GraphNode node) {
    Optional<Edge> plain =
        drawing.scene().graph().edges().stream()
            .filter(
                edge ->
                    edge.kind() == Edge.Kind.DEFAULT
                        && edge.source().equals(parent)
                        && edge.label().isEmpty())
            .findFirst();
    if (plain.isPresent()) {
      drawing.draw(
          TransitionEdits.setTarget(
              drawing.source(), (Transition) plain.get().element(), (Vertex) node.element()));
    } else {
      connect(parent, TransitionKind.DEFAULT, node);
    }
  }

  private static GraphNode nodeIn(List<Part> made) {
    return made.stream()
        .filter(GraphNode.class::isInstance)
        .map(GraphNode.class::cast)
        .findFirst()
        .orElseThrow();
  }

  private static void centre(Scene scene, GraphNode node, Point centre) {
    Size size =
        node.shape() == NodeShape.STATE
            ? NEW_STATE
            : node.shape() == NodeShape.FLOW ? NEW_FLOW : node.leastSize();
    scene.place(node, size.around(centre));
  }

  private Change change(Tool tool, GraphNode parent) {
    Source source = drawing.source();
    Container owner = (Container) parent.element();
    return switch (tool) {
      case STATE -> StateEdits.addState(source, (Composite) owner, fresh("State"));
      case JUNCTION -> StateEdits.addJunction(source, (Composite) owner, fresh("j"));
      case HISTORY -> StateEdits.addHistory(source, (Composite) owner, fresh("history"));
      case FUNCTION -> DeclarationEdits.addFunction(source, owner, fresh("f"));
      case FLOW -> DeclarationEdits.addFlow(source, (Composite) owner, fresh("flow"));
      case CHART -> DeclarationEdits.addChart(source, fresh("Chart"));
      case TABLE -> DeclarationEdits.addTable(source, fresh("Table"));
      case INPUT ->
          DeclarationEdits.add(source, owner, SymbolText.blank(SymbolKind.INPUT, fresh("in")));
      case EVENT ->
          DeclarationEdits.add(
              source, owner, SymbolText.blank(SymbolKind.INPUT_EVENT, fresh("event")));
      case OUTPUT ->
          DeclarationEdits.add(source, owner, SymbolText.blank(SymbolKind.OUTPUT, fresh("out")));
      case BLOCK ->
          DeclarationEdits.add(source, owner, SymbolText.blank(SymbolKind.BLOCK, fresh("block")));
      case SELECT, TRANSITION, DEFAULT ->
          throw new IllegalArgumentException(tool + " makes no node");
    };
  }

  private String fresh(String stem) {
    return Fragments.freshName(drawing.source(), stem);
  }
}
