package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Segment;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/**
 * Puts a label beside its line: nearer to that than to any other, and on no node, border, label or
 * line. Where there is no such place, the label stands off far enough to get a leader.
 */
final class LabelPlacer {
  private static final double MARGIN = 4;

  /** The gaps that are tried between a line and its label. */
  static final double[] NEAR = {5, 10, 17, 24, 32, 42};

  private static final double[] FAR = {17, 32, 60, 90, 130, 180, 250};
  private static final double[] ALONG = {0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95};
  private static final double PER_GAP = 3;
  private static final double ON_NODE = 5000;
  private static final double ON_LINE = 500;
  private static final double NEARER_TO_ANOTHER = 450;
  private static final double IN_ANOTHER_STATE = 400;
  private static final double OUT_OF_OWNER = 400;
  private static final Size RANK = new Size(14, 14);

  private final Scene scene;
  private final ShownEdge link;
  private final Optional<Rect> limit;
  private final Size size;
  private final List<Box> nodes = new ArrayList<>();
  private final List<Rect> labels = new ArrayList<>();
  private final List<Segment> foreign = new ArrayList<>();
  private final List<Rect> ranks = new ArrayList<>();

  /** A place for the label, and how far it is from the best that there could be. */
  record Spot(Rect rect, double cost) {}

  private record Box(GraphNode node, Rect rect) {}

  /** For lines of the link that stay in the area. */
  LabelPlacer(Scene scene, ShownEdge link, Rect area) {
    this.scene = scene;
    this.link = link;
    limit = link.crossing() == ShownEdge.Crossing.NONE ? scene.limit(link) : Optional.empty();
    size = link.labelSize();
    Rect window =
        area.grown(2 * NEAR[NEAR.length - 1] + MARGIN + Math.max(size.width(), size.height()));
    for (GraphNode node : scene.nodes()) {
      Rect rect = scene.rect(node);
      if (rect.overlaps(window)) {
        nodes.add(new Box(node, rect));
      }
    }
    for (ShownEdge other : scene.links()) {
      Route route = scene.route(other).orElse(null);
      if (route != null
          && !other.key().equals(link.key())
          && route.bounds().grown(1).overlaps(window)) {
        foreign.addAll(route.line().pieces());
        if (other.edge().rank() > 0) {
          ranks.add(RANK.around(other.rankAt(route.line())));
        }
        if (route.hasLabel()) {
          labels.add(route.label().grown(MARGIN));
        }
      }
    }
  }

  /**
   * How far other lines must keep from a label at this gap from its own; further without a leader.
   */
  static double reach(double gap) {
    return gap + MARGIN + (gap <= Route.BESIDE ? gap * 0.7 : 0);
  }

  /** Whether the route's label covers nothing, and is plainly its own. */
  static boolean isClear(Scene scene, ShownEdge link, Route route) {
    return new LabelPlacer(scene, link, route.bounds()).faults(route.line(), route.label(), 1) == 0;
  }

  /** A clear place; the one that the label has, if it still fits there. */
  static Optional<Rect> clearPlace(Scene scene, ShownEdge link, Route route) {
    LabelPlacer placer = new LabelPlacer(scene, link, route.bounds());
    Rect same = placer.size.at(route.label().corner());
    if (route.hasLabel()
        && placer.size.width() >= route.label().width()
        && placer.faults(route.line(), same, 1) == 0) {
      return Optional.of(same);
    }
    return placer.beside(route.line()).map(Spot::rect);
  }

  /** A clear place, or else the least bad one. */
  static Rect place(Scene scene, ShownEdge link, Route route) {
    if (link.labelSize().equals(Size.NONE)) {
      return Rect.NONE;
    }
    return clearPlace(scene, link, route)
        .orElseGet(
            () ->
                new LabelPlacer(scene, link, route.line().bounds().grown(FAR[FAR.length - 1]))
                    .apart(route.line()));
  }

  /** The best clear place near the line. */
  Optional<Spot> beside(Polyline line) {
    if (link.crossing() != ShownEdge.Crossing.NONE) {
      Rect outside = beyond(link.crossing() == ShownEdge.Crossing.LEAVING ? line : line.reversed());
      if (faults(line, outside, 1) == 0) {
        return Optional.of(new Spot(outside, 0));
      }
    }
    Spot best = null;
    double length = line.length();
    for (double gap : NEAR) {
      double before = 0;
      for (Segment piece : line.pieces()) {
        for (double along : ALONG) {
          double offCentre = Math.abs((before + along * piece.length()) / length - 0.5);
          double cost = PER_GAP * (gap - NEAR[0]) + 40 * offCentre;
          if (best == null || cost < best.cost) {
            for (Rect rect : flanking(piece, along, gap)) {
              if (faults(line, rect, 1) == 0) {
                best = new Spot(rect, cost);
                break;
              }
            }
          }
        }
        before += piece.length();
      }
    }
    return Optional.ofNullable(best);
  }

  /** Over the page's border from the line's end, where the line would go on. */
  private Rect beyond(Polyline line) {
    Point way = Point.ZERO.towards(line.end().minus(line.point(line.segments() - 1)), 1);
    return size.around(
            line.end()
                .plus(
                    way.x() * (size.width() / 2 + NEAR[0]),
                    way.y() * (size.height() / 2 + NEAR[0])))
        .rounded();
  }

  /** On either side of a piece. Towards an end of it, the label hangs over that end. */
  private List<Rect> flanking(Segment piece, double along, double gap) {
    Point way = Point.ZERO.towards(piece.to().minus(piece.from()), 1);
    double lengthways = Math.abs(way.x()) * size.width() + Math.abs(way.y()) * size.height();
    double sideways = Math.abs(way.y()) * size.width() + Math.abs(way.x()) * size.height();
    Point at =
        piece.from().plus(way.times(along * piece.length() + (along - 0.5) * lengthways / 2));
    Point aside = new Point(way.y(), -way.x()).times(sideways / 2 + gap);
    aside = aside.x() - aside.y() > 0 ? aside : aside.times(-1);
    return List.of(size.around(at.plus(aside)).rounded(), size.around(at.minus(aside)).rounded());
  }

  private Rect apart(Polyline line) {
    Spot best = new Spot(size.at(line.start()), Double.MAX_VALUE);
    for (double gap : FAR) {
      for (double along : ALONG) {
        double cost = PER_GAP * gap + 40 * Math.abs(along - 0.5);
        for (Rect rect :
            cost < best.cost ? around(line.at(along * line.length()), gap) : List.<Rect>of()) {
          double total = cost + faults(line, rect, best.cost - cost);
          // A place that is not clear needs the leader.
          total += total > cost && line.distance(rect) <= Route.BESIDE ? ON_NODE / 2 : 0;
          best = total < best.cost ? new Spot(rect, total) : best;
        }
      }
    }
    return best.rect;
  }

  private List<Rect> around(Point point, double gap) {
    double dx = size.width() / 2 + gap;
    double dy = size.height() / 2 + gap;
    return Stream.of(
            new Point(dx, 0),
            new Point(0, -dy),
            new Point(-dx, 0),
            new Point(0, dy),
            new Point(dx, -dy),
            new Point(dx, dy),
            new Point(-dx, -dy),
            new Point(-dx, dy))
        .map(offset -> size.around(point.plus(offset)).rounded())
        .toList();
  }

  /** A label may lie in a state that has children, but not on its text or its border. */
  static boolean clashes(Scene scene, Rect label, GraphNode node) {
    Rect rect = scene.rect(node);
    return rect.overlaps(label)
        && (!rect.contains(label)
            || scene.header(node).overlaps(label)
            || (scene.children(node).isEmpty() && rect.size().equals(node.leastSize())));
  }

  /** What is wrong with a place, counted until it is enough. */
  private double faults(Polyline line, Rect label, double enough) {
    double cost = limit.isEmpty() || limit.get().contains(label) ? 0 : OUT_OF_OWNER;
    Rect padded = label.grown(2);
    for (int i = 0; i < nodes.size() && cost < enough; i++) {
      if (nodes.get(i).rect.overlaps(padded)) {
        cost += faultsOn(nodes.get(i).node, padded);
      }
    }
    for (int i = 0; i < labels.size() && cost < enough; i++) {
      cost += labels.get(i).overlaps(label) ? ON_NODE : 0;
    }
    if (cost >= enough) {
      return cost;
    }
    double own = line.distance(label);
    cost +=
        own < 2 || (link.edge().rank() > 0 && RANK.around(link.rankAt(line)).overlaps(label))
            ? ON_LINE
            : 0;
    for (Rect rank : ranks) {
      cost += rank.overlaps(label) ? ON_LINE : 0;
    }
    Rect reach = label.grown(reach(own));
    boolean isMistakable = false;
    for (int i = 0; i < foreign.size() && cost < enough; i++) {
      Segment other = foreign.get(i);
      if (other.cuts(reach)) {
        cost += other.cuts(padded) ? ON_LINE : 0;
        isMistakable |= other.distance(label) < reach(own);
      }
    }
    return cost + (isMistakable ? NEARER_TO_ANOTHER : 0);
  }

  private double faultsOn(GraphNode node, Rect label) {
    if (clashes(scene, label, node)) {
      return ON_NODE;
    } else if (Obstacles.isOpen(link, node)) {
      return 0;
    }
    return scene.children(node).isEmpty() ? ON_NODE : IN_ANOTHER_STATE;
  }
}
