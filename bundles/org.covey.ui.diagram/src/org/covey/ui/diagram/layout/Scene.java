package org.covey.ui.diagram.layout;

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
import org.covey.ui.diagram.geometry.Point;
import org.covey.ui.diagram.geometry.Rect;
import org.covey.ui.diagram.graph.Edge;
import org.covey.ui.diagram.graph.Graph;
import org.covey.ui.diagram.graph.Node;
import org.covey.ui.diagram.graph.Part;

/**
 * A graph with its positions. To change a scene that is shown, change a {@link #copy} and let
 * {@link Fitting} make it whole again.
 */
public final class Scene {
  private final Graph graph;
  private final Map<String, Box> boxes;
  private final Map<String, Route> routes;
  private final Set<Node> touched = new LinkedHashSet<>();
  private List<Node> nodes = List.of();
  private List<Link> links = List.of();

  public Scene(Graph graph, Layout layout) {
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

  public Layout layout() {
    return new Layout(boxes, routes);
  }

  /** The nodes that are not hidden, parents first, without the sheet. */
  public List<Node> nodes() {
    return nodes;
  }

  public List<Link> links() {
    return links;
  }

  public Optional<Link> linkOf(Edge edge) {
    return links.stream().filter(link -> link.edge().key().equals(edge.key())).findFirst();
  }

  /** The children that are not hidden. */
  public List<Node> children(Node node) {
    return isCollapsed(node) ? List.of() : node.children();
  }

  /** The outermost collapsed state round the node, or else the node. */
  public Node shown(Node node) {
    Node shown = node;
    for (Node at = node.parent(); !at.isSheet(); at = at.parent()) {
      shown = isCollapsed(at) ? at : shown;
    }
    return shown;
  }

  public boolean isCollapsed(Node node) {
    Box box = node.children().isEmpty() ? null : boxes.get(node.key());
    return box != null && box.collapsed();
  }

  public boolean isPlaced(Node node) {
    return boxes.containsKey(node.key());
  }

  public Rect rect(Node node) {
    Box box = boxes.get(node.key());
    if (box == null) {
      return Rect.NONE;
    }
    return isCollapsed(node) || node.shape().isRound()
        ? node.leastSize().at(box.rect().corner())
        : box.rect();
  }

  /** The room that the node's text takes. */
  public Rect header(Node node) {
    return node.header().at(rect(node).corner());
  }

  public Optional<Route> route(Link link) {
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
    return rect(shown((Node) part));
  }

  public Rect bounds() {
    return Rect.enclosing(
        Stream.concat(
            graph.sheet().children().stream().filter(this::isPlaced).map(this::rect),
            links.stream().flatMap(link -> route(link).stream()).map(Route::bounds)));
  }

  /** The point of the node's outline that is nearest to the given one. */
  public Point onOutline(Node node, Point near) {
    Rect rect = rect(node);
    return node.shape().isRound()
        ? rect.centre().towards(near, rect.width() / 2)
        : rect.nearestOnBorder(near);
  }

  /** Gives the node a place or a size, and leaves what is in it where it is. */
  public void place(Node node, Rect rect) {
    if (isCollapsed(node)) {
      move(List.of(node), rect.corner().rounded().minus(rect(node).corner()));
    } else if (!rect.rounded().equals(rect(node))) {
      boxes.put(node.key(), new Box(rect, false));
      touched.add(node);
    }
  }

  /** Moves nodes with all that is in them, and the edges between any of those. */
  public void move(Collection<Node> roots, Point by) {
    Point step = by.rounded();
    Set<Node> moving = new HashSet<>();
    roots.forEach(root -> moving.addAll(root.subtree()));
    for (Node node : moving) {
      boxes.computeIfPresent(
          node.key(), (key, box) -> new Box(box.rect().moved(step), box.collapsed()));
    }
    for (Edge edge : graph.edges()) {
      boolean dotFollows =
          edge.kind() == Edge.Kind.DEFAULT
              && (edge.target().parent().equals(edge.source())
                  || moving.contains(edge.target().parent()));
      if (moving.contains(edge.target()) && (dotFollows || moving.contains(edge.source()))) {
        routes.computeIfPresent(edge.key(), (key, route) -> route.moved(step));
        routes.computeIfPresent(edge.key() + Link.FOLDED, (key, route) -> route.moved(step));
      }
    }
    touched.addAll(roots);
  }

  public void setRoute(Link link, Route route) {
    routes.put(link.key(), route);
  }

  public void clearRoute(Link link) {
    routes.remove(link.key());
  }

  public void setCollapsed(Node node, boolean collapsed) {
    boxes.computeIfPresent(node.key(), (key, box) -> new Box(box.rect(), collapsed));
    touched.add(node);
    fold();
  }

  void addAll(Layout more) {
    boxes.putAll(more.boxes());
    routes.putAll(more.routes());
    fold();
  }

  /** The nodes that were moved or resized since the scene was last whole, in that order. */
  Set<Node> touched() {
    return touched;
  }

  private void fold() {
    nodes =
        graph.sheet().subtree().stream()
            .filter(node -> !node.isSheet() && shown(node).equals(node))
            .toList();
    List<Link> visible = new ArrayList<>();
    for (Edge edge : graph.edges()) {
      Node from = shown(edge.source());
      Node to = shown(edge.target());
      boolean isOuterLoop = edge.kind() == Edge.Kind.OUTER && from.equals(edge.source());
      if (!from.equals(to) || !isCollapsed(from) || isOuterLoop) {
        boolean folded = isCollapsed(from) || isCollapsed(to);
        visible.add(new Link(edge, edge.key() + (folded ? Link.FOLDED : ""), from, to));
      }
    }
    links = List.copyOf(visible);
  }
}
