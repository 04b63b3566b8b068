package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;

/** Finds what is at a point of a scene. */
public final class HitTesting {
  private static final List<Point> GRIPS =
      List.of(new Point(-1, -1), new Point(1, -1), new Point(-1, 1), new Point(1, 1));

  private final Scene scene;
  private final double reach;

  /** The reach is how far the pointer may miss. */
  public HitTesting(Scene scene, double reach) {
    this.scene = scene;
    this.reach = reach;
  }

  /** A node's resize handles by their side. They are at the corners, since sides start arrows. */
  public static Map<Point, Point> handles(Scene scene, GraphNode node) {
    Map<Point, Point> handles = new LinkedHashMap<>();
    if (!node.shape().isRound() && !scene.isCollapsed(node)) {
      Rect rect = scene.rect(node);
      GRIPS.forEach(
          grip ->
              handles.put(
                  grip,
                  rect.centre().plus(grip.x() * rect.width() / 2, grip.y() * rect.height() / 2)));
    }
    return handles;
  }

  public static boolean hasToggle(Scene scene, GraphNode node) {
    return !node.children().isEmpty() && !node.equals(scene.page());
  }

  /** The button that collapses and expands a state with children. */
  public static Rect toggle(Scene scene, GraphNode node) {
    Rect rect = scene.rect(node);
    return new Rect(rect.right() - 20, rect.y() + 8, 11, 11);
  }

  public Hit at(Point point, Collection<Part> selected) {
    return selected.stream()
        .flatMap(part -> handleAt(point, part).stream())
        .findFirst()
        .or(() -> junctionAt(point))
        .or(() -> linkAt(point))
        .orElseGet(() -> nodeAt(point));
  }

  private Optional<Hit> handleAt(Point point, Part part) {
    if (part instanceof GraphNode node) {
      return handles(scene, node).entrySet().stream()
          .filter(handle -> handle.getValue().distance(point) <= 1.5 * reach)
          .findFirst()
          .map(handle -> new Hit(Hit.Kind.HANDLE, node, 0, handle.getKey()));
    }
    Polyline line = scene.linkOf((Edge) part).flatMap(scene::route).map(Route::line).orElse(null);
    for (int i = 0; line != null && i <= line.segments(); i++) {
      if (line.point(i).distance(point) <= 1.5 * reach) {
        Hit.Kind kind =
            i == 0 ? Hit.Kind.START : i == line.segments() ? Hit.Kind.END : Hit.Kind.BEND;
        return Optional.of(new Hit(kind, part, i, Point.ZERO));
      }
    }
    return Optional.empty();
  }

  /** A junction is small and lines crowd round it, so its middle comes before them. */
  private Optional<Hit> junctionAt(Point point) {
    return scene.nodes().stream()
        .filter(node -> node.shape().isRound())
        .filter(
            node -> scene.rect(node).centre().distance(point) < scene.rect(node).width() / 2 - 2)
        .findFirst()
        .map(node -> new Hit(Hit.Kind.BODY, node));
  }

  private Optional<Hit> linkAt(Point point) {
    Hit best = null;
    double least = reach;
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElse(null);
      if (route == null || !route.bounds().grown(reach).contains(point)) {
        continue;
      } else if (route.hasLabel() && route.label().contains(point)) {
        return Optional.of(new Hit(Hit.Kind.LABEL, link.edge()));
      }
      double distance = route.line().distance(point);
      if (distance <= least) {
        least = distance;
        boolean onDot = link.isDefault() && route.line().start().distance(point) <= 1.5 * reach;
        best =
            new Hit(
                onDot ? Hit.Kind.START : Hit.Kind.LINE,
                link.edge(),
                route.line().nearestSegment(point),
                Point.ZERO);
      }
    }
    return Optional.ofNullable(best);
  }

  private Hit nodeAt(Point point) {
    GraphNode node = innermost(point, reach, any -> true);
    boolean startsArrows = node.shape() == NodeShape.STATE || node.shape() == NodeShape.JUNCTION;
    if (node.isSheet()) {
      return new Hit(Hit.Kind.SPACE, scene.page());
    } else if (hasToggle(scene, node) && toggle(scene, node).grown(2).contains(point)) {
      return new Hit(Hit.Kind.TOGGLE, node);
    } else if (startsArrows
        && (node.shape().isRound()
            || !scene.rect(node).grown(-Math.min(reach, 8)).contains(point))) {
      return new Hit(Hit.Kind.BORDER, node);
    }
    boolean inHeader = point.y() <= scene.header(node).bottom();
    return new Hit(
        inHeader
                || (scene.children(node).isEmpty()
                    && node.shape() != NodeShape.FLOW
                    && !node.equals(scene.page()))
            ? Hit.Kind.BODY
            : Hit.Kind.SPACE,
        node);
  }

  /** The innermost state or junction at the point; the sheet if there is none. */
  public GraphNode vertexAt(Point point) {
    return innermost(point, reach, node -> node.shape() != NodeShape.FUNCTION);
  }

  /** The open state, or else the page, that something dropped at the point goes into. */
  public GraphNode parentAt(Point point, Collection<GraphNode> moving) {
    GraphNode found =
        innermost(
            point,
            0,
            node ->
                node.shape().holdsNodes()
                    && !scene.isCollapsed(node)
                    && moving.stream().noneMatch(node::isWithin));
    return found.isSheet() ? scene.page() : found;
  }

  private GraphNode innermost(Point point, double margin, Predicate<GraphNode> counts) {
    GraphNode found = scene.graph().sheet();
    for (GraphNode node : scene.nodes()) {
      if (scene.rect(node).grown(margin).contains(point) && counts.test(node)) {
        found = node;
      }
    }
    return found;
  }

  /** The outermost nodes, and the transitions, that lie wholly in the area. */
  public List<Part> within(Rect area) {
    List<Part> parts = new ArrayList<>();
    for (GraphNode node : scene.nodes()) {
      if (area.contains(scene.rect(node))
          && !node.equals(scene.page())
          && (node.parent().equals(scene.page()) || !area.contains(scene.rect(node.parent())))) {
        parts.add(node);
      }
    }
    for (ShownEdge link : scene.links()) {
      GraphNode owner = link.owner();
      if (scene.route(link).filter(route -> area.contains(route.line().bounds())).isPresent()
          && (scene.page().isWithin(owner) || !area.contains(scene.rect(owner)))) {
        parts.add(link.edge());
      }
    }
    return parts;
  }
}
