package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Segment;
import org.covey.report.diagram.graph.GraphNode;

/** What lies near a link, and what it costs a line to run into it. */
final class Obstacles {
  /** Lines that are nearer than this look crowded. */
  static final double LANE = 11;

  /** Lines that are nearer than this look like one. */
  static final double ON_TOP = 5;

  private static final double CLEARANCE = 7;
  private static final double THROUGH_NODE = 6000;
  private static final double NEAR_NODE = 220;
  private static final double OUT_OF_OWNER = 1500;
  private static final double THROUGH_LABEL = 700;
  private static final double NEAR_LABEL = 450;
  private static final double ON_LINE = 4000;
  private static final double ALONG_LINE = 320;
  private static final double ACROSS_LINE = 45;

  private final List<Zone> zones = new ArrayList<>();
  private final List<Rect> blocks = new ArrayList<>();
  private final List<Segment> lines = new ArrayList<>();
  private final List<Segment> borders = new ArrayList<>();
  private final Optional<Rect> owner;

  /** Cutting the core costs the one, and cutting only what is round it the other. */
  private record Zone(Rect core, double through, Rect around, double near) {}

  Obstacles(Scene scene, ShownEdge link, Rect window) {
    owner = scene.limit(link);
    for (GraphNode node : scene.nodes()) {
      if (scene.rect(node).overlaps(window)
          && (isOpen(link, node.parent()) || node.parent().isSheet())) {
        add(scene, link, node);
      }
    }
    for (ShownEdge other : scene.links()) {
      scene
          .route(other)
          .filter(route -> route.bounds().grown(1).overlaps(window))
          .ifPresent(this::add);
    }
  }

  private void add(Scene scene, ShownEdge link, GraphNode node) {
    Rect solid = solidPart(scene, link, node);
    blocks.add(solid);
    if (isOpen(link, node)) {
      List<Point> corners = scene.rect(node).corners();
      for (int i = 0; i < corners.size(); i++) {
        borders.add(new Segment(corners.get(i), corners.get((i + 1) % corners.size())));
      }
    }
    if ((node.equals(link.from()) || node.equals(link.to())) && !isOpen(link, node)) {
      Rect core = solid.grown(node.shape().isRound() ? -4 : -1);
      zones.add(new Zone(core, THROUGH_NODE, core, 0));
    } else {
      zones.add(new Zone(solid, THROUGH_NODE, solid.grown(CLEARANCE), NEAR_NODE));
    }
  }

  private void add(Route route) {
    lines.addAll(route.line().pieces());
    if (route.hasLabel()) {
      // No line may come nearer to a label than its own does.
      double gap =
          Math.min(
              route.line().distance(route.label()), LabelPlacer.NEAR[LabelPlacer.NEAR.length - 1]);
      Rect around = route.label().grown(LabelPlacer.reach(gap));
      zones.add(new Zone(route.label().grown(2), THROUGH_LABEL, around, NEAR_LABEL));
      blocks.add(around.grown(-CLEARANCE));
    }
  }

  /** Whether some of the link has to run inside the node. */
  static boolean isOpen(ShownEdge link, GraphNode node) {
    return link.from().parent().isWithin(node)
        || link.to().parent().isWithin(node)
        || link.owner().equals(node);
  }

  /** The part of a node that the link must keep out of. */
  static Rect solidPart(Scene scene, ShownEdge link, GraphNode node) {
    return isOpen(link, node) ? scene.header(node) : scene.rect(node);
  }

  /** The nodes, labels and lines to steer round. */
  List<Rect> all() {
    return Stream.concat(
            blocks.stream(), lines.stream().map(line -> Rect.between(line.from(), line.to())))
        .toList();
  }

  /** Whether another line runs there already. */
  boolean isTaken(Segment stretch) {
    for (Segment other : lines) {
      if (stretch.runsAlong(other, LANE)) {
        return true;
      }
    }
    return false;
  }

  /** It is counted until it is enough. */
  double cost(Polyline line, double enough) {
    double cost = 0;
    for (int i = 0; i < line.segments() && cost < enough; i++) {
      cost += cost(line.segment(i), enough - cost);
    }
    return cost;
  }

  private double cost(Segment segment, double enough) {
    double cost =
        owner.isEmpty()
                || (owner.get().contains(segment.from()) && owner.get().contains(segment.to()))
            ? 0
            : OUT_OF_OWNER;
    for (int i = 0; i < zones.size() && cost < enough; i++) {
      Zone zone = zones.get(i);
      if (segment.cuts(zone.around)) {
        cost += segment.cuts(zone.core) ? zone.through : zone.near;
      }
    }
    for (int i = 0; i < lines.size() && cost < enough; i++) {
      Segment other = lines.get(i);
      if (segment.runsAlong(other, LANE)) {
        cost += segment.runsAlong(other, ON_TOP) ? ON_LINE : ALONG_LINE;
      } else if (segment.cuts(Rect.between(other.from(), other.to()).grown(1))) {
        cost += ACROSS_LINE;
      }
    }
    for (Segment border : borders) {
      cost += segment.runsAlong(border, LANE) ? ALONG_LINE : 0;
    }
    return cost;
  }
}
