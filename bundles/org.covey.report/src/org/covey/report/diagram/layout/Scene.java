package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;

/**
 * A graph with its positions. To change a scene that is shown, change a {@link #copy} and let
 * {@link SceneRepair} make it whole again.
 */
public final class Scene {
  private final Graph graph;
  private final Map<String, NodeBox> boxes;
  private final Map<String, Route> routes;
  private final Set<GraphNode> touched = new LinkedHashSet<>();
  private List<GraphNode> nodes = List.of();
  private List<ShownEdge> links = List.of();

  public Scene(Graph graph, DiagramLayout layout) {
    this.graph = graph;
    boxes = new HashMap<>(layout.boxes());
    routes = new HashMap<>(layout.routes());
    fold();
  }

  public Scene copy() {
    return new Scene(graph, layout());
  }

  public Graph graph() {
    return graph;
  }

  public DiagramLayout layout() {
    return new DiagramLayout(boxes, routes);
  }

  /** The nodes that are not hidden, parents first, without the sheet. */
  public List<GraphNode> nodes() {
    return nodes;
  }

  public List<ShownEdge> links() {
    return links;
  }

  public Optional<ShownEdge> linkOf(Edge edge) {
    return links.stream().filter(link -> link.edge().key().equals(edge.key())).findFirst();
  }

  /** The children that are not hidden. */
  public List<GraphNode> children(GraphNode node) {
    return isCollapsed(node) ? List.of() : node.children();
  }

  /** The outermost collapsed state round the node, or else the node. */
  public GraphNode shown(GraphNode node) {
    GraphNode shown = node;
    for (GraphNode at = node.parent(); !at.isSheet(); at = at.parent()) {
      shown = isCollapsed(at) ? at : shown;
    }
    return shown;
  }

  public boolean isCollapsed(GraphNode node) {
    NodeBox box = node.children().isEmpty() ? null : boxes.get(node.key());
    return box != null && box.collapsed();
  }

  public boolean isPlaced(GraphNode node) {
    return boxes.containsKey(node.key());
  }

  public Rect rect(GraphNode node) {
    NodeBox box = boxes.get(node.key());
    if (box == null) {
      return Rect.NONE;
    }
    return isCollapsed(node) || node.shape().isRound()
        ? node.leastSize().at(box.rect().corner())
        : box.rect();
  }

  /** The room that the node's text takes. */
  public Rect header(GraphNode node) {
    return node.header().at(rect(node).corner());
  }

  public Optional<Route> route(ShownEdge link) {
    return Optional.ofNullable(routes.get(link.key()));
  }

  /** The room that a part takes; for a hidden one, that of the state which hides it. */
  public Rect bounds(Part part) {
    if (part instanceof Edge edge) {
      return linkOf(edge)
          .flatMap(this::route)
          .map(Route::bounds)
          .orElseGet(() -> bounds(edge.target()));
    }
    return rect(shown((GraphNode) part));
  }

  public Rect bounds() {
    return Rect.enclosing(
        Stream.concat(
            graph.sheet().children().stream().filter(this::isPlaced).map(this::rect),
            links.stream().flatMap(link -> route(link).stream()).map(Route::bounds)));
  }

  /** The point of the node's outline that is nearest to the given one. */
  public Point onOutline(GraphNode node, Point near) {
    Rect rect = rect(node);
    return node.shape().isRound()
        ? rect.centre().towards(near, rect.width() / 2)
        : rect.nearestOnBorder(near);
  }

  /** Gives the node a place or a size, and leaves what is in it where it is. */
  public void place(GraphNode node, Rect rect) {
    if (isCollapsed(node)) {
      move(List.of(node), rect.corner().rounded().minus(rect(node).corner()));
    } else if (!rect.rounded().equals(rect(node))) {
      boxes.put(node.key(), new NodeBox(rect, false));
      touched.add(node);
    }
  }

  /** Moves nodes with all that is in them, and the edges between any of those. */
  public void move(Collection<GraphNode> roots, Point by) {
    Point step = by.rounded();
    Set<GraphNode> moving = new HashSet<>();
    roots.forEach(root -> moving.addAll(root.subtree()));
    for (GraphNode node : moving) {
      boxes.computeIfPresent(
          node.key(), (key, box) -> new NodeBox(box.rect().moved(step), box.collapsed()));
    }
    for (Edge edge : graph.edges()) {
      boolean dotFollows =
          edge.kind() == Edge.Kind.DEFAULT
              && (edge.target().parent().equals(edge.source())
                  || moving.contains(edge.target().parent()));
      if (moving.contains(edge.target()) && (dotFollows || moving.contains(edge.source()))) {
        routes.computeIfPresent(edge.key(), (key, route) -> route.moved(step));
        routes.computeIfPresent(edge.key() + ShownEdge.FOLDED, (key, route) -> route.moved(step));
      }
    }
    touched.addAll(roots);
  }

  public void setRoute(ShownEdge link, Route route) {
    routes.put(link.key(), route);
  }

  public void clearRoute(ShownEdge link) {
    routes.remove(link.key());
  }

  public void setCollapsed(GraphNode node, boolean collapsed) {
    boxes.computeIfPresent(node.key(), (key, box) -> new NodeBox(box.rect(), collapsed));
    touched.add(node);
    fold();
  }

  void addAll(DiagramLayout more) {
    boxes.putAll(more.boxes());
    routes.putAll(more.routes());
    fold();
  }

  /** The nodes that were moved or resized since the scene was last whole, in that order. */
  Set<GraphNode> touched() {
    return touched;
  }

  private void fold() {
    nodes =
        graph.sheet().subtree().stream()
            .filter(node -> !node.isSheet() && shown(node).equals(node))
            .toList();
    List<ShownEdge> visible = new ArrayList<>();
    for (Edge edge : graph.edges()) {
      GraphNode from = shown(edge.source());
      GraphNode to = shown(edge.target());
      boolean isOuterLoop = edge.kind() == Edge.Kind.OUTER && from.equals(edge.source());
      if (!from.equals(to) || !isCollapsed(from) || isOuterLoop) {
        boolean folded = isCollapsed(from) || isCollapsed(to);
        visible.add(new ShownEdge(edge, edge.key() + (folded ? ShownEdge.FOLDED : ""), from, to));
      }
    }
    links = List.copyOf(visible);
  }
}
