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
import org.covey.report.diagram.graph.Markable;
import org.covey.report.diagram.graph.Part;

/**
 * A graph with its positions, seen from one page: the sheet, or a state that was entered. To change
 * a scene that is shown, change a {@link #copy} and let {@link SceneRepair} make it whole again.
 */
public final class Scene {
  private final Graph graph;
  private final GraphNode page;
  private final Map<String, NodeBox> boxes;
  private final Map<String, Route> routes;
  private final Set<GraphNode> touched = new LinkedHashSet<>();
  private final Map<GraphNode, List<Part>> hidden = new HashMap<>();
  private final Map<GraphNode, Markable> marked = new HashMap<>();
  private List<GraphNode> nodes = List.of();
  private List<ShownEdge> links = List.of();

  private record Folded(String key, String goal, List<String> goals) implements Markable {}

  public Scene(Graph graph, DiagramLayout layout) {
    this(graph, graph.sheet(), layout);
  }

  Scene(Graph graph, GraphNode page, DiagramLayout layout) {
    this.graph = graph;
    this.page = page;
    boxes = new HashMap<>(layout.boxes());
    routes = new HashMap<>(layout.routes());
    fold();
  }

  public Scene copy() {
    return onPage(page);
  }

  /** A copy that shows only this state and what is in it, even if it is collapsed; or the sheet. */
  public Scene onPage(GraphNode other) {
    return new Scene(graph, other, layout());
  }

  public GraphNode page() {
    return page;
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

  /**
   * The outermost collapsed state round the node, or else the node. Off the page, it is the page.
   */
  public GraphNode shown(GraphNode node) {
    GraphNode shown = node;
    for (GraphNode at = node; !at.equals(page); at = at.parent()) {
      if (at.isSheet()) {
        return page;
      }
      shown = isCollapsed(at) ? at : shown;
    }
    return shown;
  }

  /** The part itself, or the collapsed state that hides it. Empty if it is off the page. */
  public Optional<Part> standIn(Part part) {
    if (part instanceof Edge edge && linkOf(edge).isPresent()) {
      return Optional.of(edge);
    }
    GraphNode node = part instanceof Edge edge ? edge.target() : (GraphNode) part;
    return node.isWithin(page) && !(part instanceof Edge && node.equals(page))
        ? Optional.of(shown(node))
        : Optional.empty();
  }

  /** The page on which the part is drawn: this one, the nearest above it, or a collapsed state. */
  public GraphNode pageOf(Part part) {
    if (standIn(part).filter(part::equals).isPresent()) {
      return page;
    }
    GraphNode holder = (part instanceof Edge edge ? edge.target() : (GraphNode) part).parent();
    if (part instanceof Edge edge
        && edge.source().isWithin(edge.target())
        && (edge.kind() == Edge.Kind.INNER || !edge.source().equals(edge.target()))) {
      holder = edge.target();
    }
    while (!holder.isSheet() && !page.isWithin(holder) && !isMarkedCollapsed(holder)) {
      holder = holder.parent();
    }
    return holder;
  }

  /** The states, junctions and transitions that a collapsed state hides. */
  public List<Part> hiddenIn(GraphNode node) {
    return hidden.getOrDefault(node, List.of());
  }

  /** What the node's marks are about: a collapsed state bears those of all that it hides. */
  public Markable markable(GraphNode node) {
    return !isCollapsed(node)
        ? node
        : marked.computeIfAbsent(
            node,
            key ->
                new Folded(
                    node.key(),
                    node.goal(),
                    Stream.concat(Stream.of(node), hiddenIn(node).stream())
                        .map(Part::goal)
                        .filter(goal -> !goal.isEmpty())
                        .toList()));
  }

  public boolean isCollapsed(GraphNode node) {
    return isMarkedCollapsed(node) && !node.equals(page);
  }

  /** Whether it is collapsed when seen from outside. */
  boolean isMarkedCollapsed(GraphNode node) {
    return !node.children().isEmpty() && hasCollapsedBox(node);
  }

  /** Also true of a collapsed state that has lost its last child, and so its small size. */
  boolean hasCollapsedBox(GraphNode node) {
    NodeBox box = boxes.get(node.key());
    return box != null && box.collapsed();
  }

  /** What a link and its label should stay in, if anything. */
  Optional<Rect> limit(ShownEdge link) {
    GraphNode owner = link.owner();
    return owner.isSheet() || !owner.isWithin(page) ? Optional.empty() : Optional.of(rect(owner));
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
            (page.isSheet() ? page.children() : List.of(page))
                .stream().filter(this::isPlaced).map(this::rect),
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
      boxes.put(node.key(), new NodeBox(rect, isMarkedCollapsed(node)));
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
      ShownEdge.pagesOf(edge)
          .forEach(
              (suffix, state) -> {
                if (moving.contains(state)) {
                  routes.computeIfPresent(edge.key() + suffix, (key, route) -> route.moved(step));
                }
              });
    }
    touched.addAll(roots);
  }

  /** Moves everything alike, which spoils nothing. */
  void shift(Point by) {
    boxes.replaceAll((key, box) -> new NodeBox(box.rect().moved(by), box.collapsed()));
    routes.replaceAll((key, route) -> route.moved(by));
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

  void replaceAll(DiagramLayout all) {
    routes.clear();
    addAll(all);
  }

  /** The nodes that were moved or resized since the scene was last whole, in that order. */
  Set<GraphNode> touched() {
    return touched;
  }

  private void fold() {
    hidden.clear();
    marked.clear();
    List<GraphNode> open = new ArrayList<>();
    for (GraphNode node : page.subtree()) {
      GraphNode shown = shown(node);
      if (!shown.equals(node)) {
        hide(node, shown);
      } else if (!node.isSheet()) {
        open.add(node);
      }
    }
    nodes = List.copyOf(open);
    List<ShownEdge> visible = new ArrayList<>();
    graph.edges().forEach(edge -> show(edge, visible));
    links = List.copyOf(visible);
  }

  private void show(Edge edge, List<ShownEdge> visible) {
    GraphNode from = shown(edge.source());
    GraphNode to = shown(edge.target());
    if (from.equals(page)
        && to.equals(page)
        && !(edge.kind() == Edge.Kind.INNER
            && edge.source().equals(page)
            && edge.target().equals(page))) {
      return;
    }
    if (!edge.target().isWithin(page)) {
      visible.add(ShownEdge.crossing(graph, edge, page, from, ShownEdge.Crossing.LEAVING));
    } else if (!edge.source().isWithin(page)) {
      visible.add(ShownEdge.crossing(graph, edge, page, to, ShownEdge.Crossing.ENTERING));
    } else if (!from.equals(to)
        || !isCollapsed(from)
        || (edge.kind() == Edge.Kind.OUTER && from.equals(edge.source()))) {
      boolean folded = isCollapsed(from) || isCollapsed(to);
      visible.add(new ShownEdge(edge, edge.key() + (folded ? ShownEdge.FOLDED : ""), from, to));
    } else {
      hide(edge, from);
    }
  }

  private void hide(Part part, GraphNode state) {
    hidden.computeIfAbsent(state, key -> new ArrayList<>()).add(part);
  }
}
