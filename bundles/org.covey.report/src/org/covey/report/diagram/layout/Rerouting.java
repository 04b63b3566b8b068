package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/** Finds the routes and labels that a change to the nodes has spoilt, and makes them anew. */
public final class Rerouting {
  private static final double ON_OUTLINE = 1.5;

  private Rerouting() {}

  static void mend(Scene scene) {
    List<GraphNode> touched =
        scene.touched().stream().filter(node -> scene.shown(node).equals(node)).toList();
    for (ShownEdge link : scene.links()) {
      // A loop or a dot that went along with its state may have landed on anything.
      GraphNode owner = link.owner();
      boolean carried =
          touched.stream().anyMatch(node -> link.to().isWithin(node) && !owner.isWithin(node));
      scene
          .route(link)
          .ifPresent(route -> giveWay(scene, link, route, carried ? scene.nodes() : touched));
      if (carried) {
        checkLabel(scene, link);
      }
    }
    mendEnds(scene);
  }

  /** Takes a label's place away if it covers a node or another label. */
  static void checkLabel(Scene scene, ShownEdge link) {
    scene
        .route(link)
        .filter(route -> route.hasLabel() && covers(scene, link, route.label()))
        .ifPresent(route -> scene.setRoute(link, route.withLabel(Rect.NONE)));
  }

  private static boolean covers(Scene scene, ShownEdge link, Rect label) {
    for (ShownEdge other : scene.links()) {
      Route route = scene.route(other).orElse(null);
      if (route != null && route.label().overlaps(label) && !other.key().equals(link.key())) {
        return true;
      }
    }
    return scene.nodes().stream().anyMatch(node -> LabelPlacer.clashes(scene, label, node));
  }

  private static void giveWay(Scene scene, ShownEdge link, Route route, List<GraphNode> touched) {
    Rect bounds = route.bounds().grown(1);
    for (GraphNode node : touched) {
      if (!bounds.overlaps(scene.rect(node))) {
        continue;
      }
      if (!route.bent() && route.line().cuts(Obstacles.solidPart(scene, link, node).grown(-2))) {
        scene.clearRoute(link);
        return;
      } else if (route.hasLabel() && LabelPlacer.clashes(scene, route.label(), node)) {
        scene.setRoute(link, route.withLabel(Rect.NONE));
      }
    }
  }

  static void mendEnds(Scene scene) {
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElse(null);
      if (route != null && !isAttached(scene, link, route)) {
        scene.clearRoute(link);
        if (route.bent()) {
          reattach(scene, link, route);
        }
      }
    }
    // Labels are placed one by one, so that later lines steer round them.
    List<ShownEdge> unrouted =
        scene.links().stream()
            .filter(link -> scene.route(link).isEmpty())
            .sorted(Comparator.comparing(link -> link.edge().label().isEmpty()))
            .toList();
    List<Polyline> fresh = new ArrayList<>();
    for (ShownEdge link : unrouted) {
      fresh.add(Router.route(scene, link, null, null));
      label(scene, link, new Route(fresh.get(fresh.size() - 1)));
    }
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElseThrow();
      if (route.hasLabel() && fresh.stream().anyMatch(line -> line.cuts(route.label()))) {
        label(scene, link, route.withLabel(Rect.NONE));
      } else if (!route.label().size().equals(link.edge().labelSize())) {
        label(scene, link, route);
      }
    }
  }

  private static void label(Scene scene, ShownEdge link, Route route) {
    scene.setRoute(link, route);
    scene.setRoute(link, route.withLabel(LabelPlacer.place(scene, link, route)));
  }

  private static boolean isAttached(Scene scene, ShownEdge link, Route route) {
    Point start = route.line().start();
    boolean starts =
        link.isDefault()
            ? link.from().isSheet() || scene.rect(link.from()).contains(start)
            : isOn(scene, link.from(), start);
    return starts && isOn(scene, link.to(), route.line().end());
  }

  private static boolean isOn(Scene scene, GraphNode node, Point point) {
    return scene.onOutline(node, point).distance(point) <= ON_OUTLINE
        && !point.equals(scene.rect(node).centre());
  }

  private static void reattach(Scene scene, ShownEdge link, Route route) {
    List<Point> bends =
        route.line().bends().stream()
            .filter(
                bend ->
                    Stream.of(link.from(), link.to())
                        .allMatch(
                            end ->
                                link.owner().equals(end)
                                    || !Obstacles.solidPart(scene, link, end).contains(bend)))
            .toList();
    if (bends.isEmpty() || link.isDefault()) {
      return;
    }
    List<Point> points = new ArrayList<>(bends);
    Point start = route.line().start();
    Point end = route.line().end();
    points.add(
        0, isOn(scene, link.from(), start) ? start : facing(scene, link.from(), bends.get(0)));
    points.add(
        isOn(scene, link.to(), end) ? end : facing(scene, link.to(), bends.get(bends.size() - 1)));
    scene.setRoute(link, new Route(new Polyline(points), Rect.NONE, true));
  }

  /** Where a line from the point meets the node, away from its rounded corners. */
  public static Point facing(Scene scene, GraphNode node, Point from) {
    Rect rect = scene.rect(node);
    Point border = scene.onOutline(node, from);
    if (node.shape().isRound()) {
      return border;
    }
    Point core = rect.grown(-Router.CORNER).clamp(from);
    boolean onSide = Math.abs(from.x() - core.x()) > Math.abs(from.y() - core.y());
    if (rect.contains(from)) {
      onSide = border.x() == rect.x() || border.x() == rect.right();
    }
    return onSide ? new Point(border.x(), core.y()) : new Point(core.x(), border.y());
  }

  /** Routes a link anew between two points near its ends' outlines. */
  public static void between(
      Scene scene, ShownEdge link, @Nullable Point start, @Nullable Point end) {
    scene.clearRoute(link);
    scene.setRoute(link, new Route(Router.route(scene, link, start, end)));
  }
}
