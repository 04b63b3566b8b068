package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;

/** Finds room for nodes among their siblings. */
public final class FreeSpace {
  static final double GAP = 40;

  private FreeSpace() {}

  /** Leaves the node where it is if that is in its parent and free, and else finds it room. */
  static void keepOrFind(Scene scene, GraphNode node) {
    Rect rect = scene.rect(node);
    GraphNode parent = node.parent();
    if (!parent.isSheet() && !scene.isPlaced(parent)) {
      return;
    }
    boolean inside = parent.isSheet() || scene.rect(parent).overlaps(rect);
    if (!inside || siblings(scene, List.of(node)).anyMatch(rect::overlaps)) {
      moveToRoom(scene, List.of(node), inside ? rect.corner() : wish(scene, node));
    }
    scene.touched().add(node);
  }

  /** Below a node that it is joined to, or else at the top left of its parent. */
  static Point wish(Scene scene, GraphNode node) {
    for (ShownEdge link : scene.links()) {
      GraphNode other =
          link.from().equals(node) ? link.to() : link.to().equals(node) ? link.from() : node;
      if (!other.equals(node) && other.parent().equals(node.parent()) && scene.isPlaced(other)) {
        Rect beside = scene.rect(other);
        return scene.graph().isChart()
            ? new Point(beside.x(), beside.bottom() + 1.5 * GAP)
            : new Point(
                link.to().equals(node)
                    ? beside.right() + GAP
                    : beside.x() - GAP - scene.rect(node).width(),
                beside.y());
      }
    }
    return node.parent().isSheet()
        ? Rect.enclosing(siblings(scene, List.of(node))).corner()
        : inside(scene, node.parent()).corner();
  }

  /** Moves siblings, as one, to the free place that is nearest to the wish. */
  public static void moveToRoom(Scene scene, List<GraphNode> nodes, Point wish) {
    Rect now = Rect.enclosing(nodes.stream().map(scene::rect));
    GraphNode parent = nodes.get(0).parent();
    List<Rect> taken = new ArrayList<>(siblings(scene, nodes).toList());
    for (ShownEdge link : scene.links()) {
      if (link.owner().equals(parent) && nodes.stream().noneMatch(link.to()::isWithin)) {
        scene.route(link).ifPresent(route -> addRoom(taken, route));
      }
    }
    Rect inside = inside(scene, parent);
    List<Point> corners = new ArrayList<>(List.of(wish));
    for (Rect rect : taken) {
      corners.add(new Point(rect.right() + GAP, rect.y()));
      corners.add(new Point(rect.x(), rect.bottom() + GAP));
      corners.add(new Point(rect.right() + GAP, wish.y()));
      corners.add(new Point(wish.x(), rect.bottom() + GAP));
    }
    Point best =
        corners.stream()
            .map(
                corner ->
                    parent.isSheet()
                        ? corner
                        : new Point(
                            Math.max(corner.x(), inside.x()), Math.max(corner.y(), inside.y())))
            .sorted(
                Comparator.comparingDouble(
                    corner ->
                        corner.distance(wish)
                            + (parent.isSheet() || inside.contains(now.size().at(corner))
                                ? 0
                                : 4 * GAP)))
            .filter(
                corner -> taken.stream().noneMatch(now.size().at(corner).grown(GAP / 2)::overlaps))
            .findFirst()
            .orElse(wish);
    scene.move(nodes, best.minus(now.corner()));
  }

  private static void addRoom(List<Rect> taken, Route route) {
    for (int i = 0; i < route.line().segments(); i++) {
      taken.add(Rect.between(route.line().point(i), route.line().point(i + 1)));
    }
    if (route.hasLabel()) {
      taken.add(route.label());
    }
  }

  private static Rect inside(Scene scene, GraphNode parent) {
    Rect rect = scene.rect(parent).grown(-SceneRepair.PADDING);
    double header = parent.header().height();
    return new Rect(rect.x(), rect.y() + header, rect.width(), rect.height() - header);
  }

  private static Stream<Rect> siblings(Scene scene, List<GraphNode> nodes) {
    return nodes.get(0).parent().children().stream()
        .filter(sibling -> !nodes.contains(sibling) && scene.isPlaced(sibling))
        .map(scene::rect);
  }
}
