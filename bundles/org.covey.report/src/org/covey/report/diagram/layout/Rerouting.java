package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
        check(scene, link);
      }
    }
    mendEnds(scene);
    if (!scene.page().isSheet()) {
      scene.links().stream()
          .filter(link -> link.crossing() != ShownEdge.Crossing.NONE)
          .forEach(link -> checkCrossing(scene, link));
      mendEnds(scene);
    }
  }

  /** All else on a page was placed as the whole chart shows it, where this line is not drawn. */
  private static void checkCrossing(Scene scene, ShownEdge link) {
    Route route = scene.route(link).orElseThrow();
    if (!route.bent()
        && (liesOnAnother(scene, link, route)
            || !crowded(scene, List.of(route.line())).isEmpty())) {
      scene.clearRoute(link);
    } else if (route.leader().isEmpty() && !LabelPlacer.isClear(scene, link, route)) {
      scene.setRoute(link, route.withLabel(Rect.NONE));
    }
    scene.route(link).ifPresent(kept -> giveWay(scene, link, kept, scene.nodes()));
  }

  /** Takes a route away if it lies on another, and its label's place if that is not clear. */
  static void check(Scene scene, ShownEdge link) {
    Route route = scene.route(link).orElse(null);
    if (route == null || !isAttached(scene, link, route)) {
      return;
    }
    if (!route.bent() && liesOnAnother(scene, link, route)) {
      scene.clearRoute(link);
    } else if (route.hasLabel() && !LabelPlacer.isClear(scene, link, route)) {
      scene.setRoute(link, route.withLabel(Rect.NONE));
    }
  }

  private static boolean liesOnAnother(Scene scene, ShownEdge link, Route route) {
    Rect bounds = route.line().bounds().grown(Obstacles.ON_TOP);
    for (ShownEdge other : scene.links()) {
      Polyline line = scene.route(other).map(Route::line).orElse(null);
      if (line != null
          && !other.key().equals(link.key())
          && line.cuts(bounds)
          && line.runsAlong(route.line(), Obstacles.ON_TOP)) {
        return true;
      }
    }
    return false;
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
            .sorted(Comparator.comparing(link -> link.label().isEmpty()))
            .toList();
    List<Polyline> fresh = new ArrayList<>();
    for (ShownEdge link : unrouted) {
      if (link.isDefault()) {
        // Its label comes last, as it can lie anywhere round the dot and should turn no line aside.
        scene.setRoute(link, new Route(Router.route(scene, link, null, null)));
        fresh.add(scene.route(link).orElseThrow().line());
      } else {
        fresh.add(routeAnew(scene, link));
      }
    }
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElseThrow();
      if (route.label().size().equals(link.labelSize())) {
        continue;
      }
      if (route.hasLabel() || route.bent() || link.isDefault()) {
        label(scene, link, route);
      } else {
        labelOrReroute(scene, link, route).ifPresent(fresh::add);
      }
    }
    // A new line may have come between a label and its own line.
    for (ShownEdge link : fresh.isEmpty() ? List.<ShownEdge>of() : crowded(scene, fresh)) {
      Route bare = scene.route(link).orElseThrow().withLabel(Rect.NONE);
      if (!bare.bent() && !link.isDefault()) {
        labelOrReroute(scene, link, bare).ifPresent(fresh::add);
      }
    }
    for (ShownEdge link : fresh.isEmpty() ? List.<ShownEdge>of() : crowded(scene, fresh)) {
      label(scene, link, scene.route(link).orElseThrow().withLabel(Rect.NONE));
    }
  }

  /** The links whose labels one of the lines comes as near to as their own. */
  private static List<ShownEdge> crowded(Scene scene, List<Polyline> lines) {
    List<ShownEdge> crowded = new ArrayList<>();
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElse(null);
      if (route != null && route.hasLabel()) {
        double gap = LabelPlacer.reach(route.line().distance(route.label()));
        Rect reach = route.label().grown(gap);
        if (lines.stream()
            .anyMatch(
                line ->
                    line.cuts(reach)
                        && !line.equals(route.line())
                        && line.distance(route.label()) < gap)) {
          crowded.add(link);
        }
      }
    }
    return crowded;
  }

  /** A line that has no room for its label takes another way, which is returned. */
  private static Optional<Polyline> labelOrReroute(Scene scene, ShownEdge link, Route route) {
    Optional<Rect> place = LabelPlacer.clearPlace(scene, link, route);
    place.ifPresent(rect -> scene.setRoute(link, route.withLabel(rect)));
    return place.isPresent() ? Optional.empty() : Optional.of(routeAnew(scene, link));
  }

  private static Polyline routeAnew(Scene scene, ShownEdge link) {
    between(scene, link, null, null);
    return scene.route(link).orElseThrow().line();
  }

  private static void label(Scene scene, ShownEdge link, Route route) {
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
    label(scene, link, new Route(Router.route(scene, link, start, end)));
  }
}
