package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;

/** What lies near a link, and what it costs a line to run into it. */
final class Obstacles {
  private static final double REACH = 140;
  private static final double CLEARANCE = 7;
  private static final double THROUGH_NODE = 3000;
  private static final double NEAR_NODE = 70;
  private static final double OUT_OF_OWNER = 1500;
  private static final double THROUGH_LABEL = 260;
  private static final double ALONG_LINE = 320;
  private static final double ACROSS_LINE = 45;
  private static final double LANE = 11;

  private final List<Rect> solids = new ArrayList<>();
  private final List<Rect> ends = new ArrayList<>();
  private final List<Rect> labels = new ArrayList<>();
  private final List<Rect> lines = new ArrayList<>();
  private final List<Rect> borders = new ArrayList<>();
  private final Optional<Rect> owner;

  Obstacles(Scene scene, ShownEdge link) {
    Rect to = scene.rect(link.to());
    Rect window = (link.isDefault() ? to : to.union(scene.rect(link.from()))).grown(REACH);
    GraphNode holder = link.owner();
    owner = holder.isSheet() ? Optional.empty() : Optional.of(scene.rect(holder));
    for (GraphNode node : scene.nodes()) {
      Rect rect = scene.rect(node);
      if (rect.overlaps(window) && (isOpen(link, node.parent()) || node.parent().isSheet())) {
        boolean isEnd = node.equals(link.from()) || node.equals(link.to());
        (isEnd && !isOpen(link, node) ? ends : solids).add(solidPart(scene, link, node));
        if (isOpen(link, node)) {
          borders.add(rect);
        }
      }
    }
    for (ShownEdge other : scene.links()) {
      scene
          .route(other)
          .filter(route -> route.bounds().grown(1).overlaps(window))
          .ifPresent(this::add);
    }
  }

  private void add(Route route) {
    for (int i = 0; i < route.line().segments(); i++) {
      lines.add(Rect.between(route.line().point(i), route.line().point(i + 1)));
    }
    if (route.hasLabel()) {
      labels.add(route.label());
    }
  }

  /** Whether some of the link has to run inside the node. */
  private static boolean isOpen(ShownEdge link, GraphNode node) {
    return link.from().parent().isWithin(node)
        || link.to().parent().isWithin(node)
        || link.owner().equals(node);
  }

  /** The part of a node that the link must keep out of. */
  static Rect solidPart(Scene scene, ShownEdge link, GraphNode node) {
    return isOpen(link, node) ? scene.header(node) : scene.rect(node);
  }

  /** The nodes and labels to steer round. */
  List<Rect> all() {
    return Stream.of(solids, ends, labels).flatMap(List::stream).toList();
  }

  double cost(Polyline line) {
    double cost = 0;
    for (int i = 0; i < line.segments(); i++) {
      cost += cost(line.point(i), line.point(i + 1));
    }
    return cost;
  }

  private double cost(Point a, Point b) {
    double cost =
        owner.isEmpty() || (owner.get().contains(a) && owner.get().contains(b)) ? 0 : OUT_OF_OWNER;
    for (Rect solid : solids) {
      if (solid.grown(CLEARANCE).isCutBy(a, b)) {
        cost += solid.isCutBy(a, b) ? THROUGH_NODE : NEAR_NODE;
      }
    }
    for (Rect end : ends) {
      cost +=
          end.grown(end.width() <= GraphNode.HISTORY.width() ? -4 : -1).isCutBy(a, b)
              ? THROUGH_NODE
              : 0;
    }
    for (Rect label : labels) {
      cost += label.grown(CLEARANCE).isCutBy(a, b) ? THROUGH_LABEL : 0;
    }
    Rect segment = Rect.between(a, b);
    for (Rect other : lines) {
      if (runsAlong(segment, other)) {
        cost += ALONG_LINE;
      } else if (other.grown(1).isCutBy(a, b)) {
        cost += ACROSS_LINE;
      }
    }
    for (Rect border : borders) {
      cost += hugs(segment, border) ? ALONG_LINE : 0;
    }
    return cost;
  }

  private static boolean hugs(Rect segment, Rect box) {
    return runsAlong(segment, new Rect(box.x(), box.y(), 0, box.height()))
        || runsAlong(segment, new Rect(box.right(), box.y(), 0, box.height()))
        || runsAlong(segment, new Rect(box.x(), box.y(), box.width(), 0))
        || runsAlong(segment, new Rect(box.x(), box.bottom(), box.width(), 0));
  }

  private static boolean runsAlong(Rect a, Rect b) {
    return (a.width() == 0
            && b.width() == 0
            && Math.abs(a.x() - b.x()) < LANE
            && a.y() < b.bottom()
            && b.y() < a.bottom())
        || (a.height() == 0
            && b.height() == 0
            && Math.abs(a.y() - b.y()) < LANE
            && a.x() < b.right()
            && b.x() < a.right());
  }
}
