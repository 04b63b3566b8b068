package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * Routes one link at right angles. It tries pairs of ports on the two outlines, joined through one
 * upright or level channel, which gives straight lines and L, Z, U and S shapes; the cheapest wins.
 */
final class Router {
  static final double DOT_STUB = 28;
  static final double CORNER = 12;
  private static final double STUB = 20;
  private static final double PORT_STEP = 24;
  private static final double BEND = 28;
  private static final double SLANT = 50;
  private static final int CHANNELS = 10;
  private static final int MOST_PAIRS = 90;
  private static final List<Point> SIDES =
      List.of(new Point(0, -1), new Point(-1, 0), new Point(1, 0), new Point(0, 1));

  private final Obstacles obstacles;
  private final List<Rect> blocks;
  private Polyline best;
  private double leastCost = Double.MAX_VALUE;

  /** Where a line meets an outline, the way it leaves, and what choosing it costs. */
  private record Port(Point at, Point way, double cost) {
    Point stub() {
      return at.plus(way.times(STUB));
    }
  }

  private record Pair(Port start, Port end) {
    double leastCost() {
      Point gap = end.stub().minus(start.stub());
      double between = start.at.distance(end.at);
      boolean facing = start.at.plus(start.way.times(between)).equals(end.at);
      return start.cost
          + end.cost
          + (facing ? between : Math.abs(gap.x()) + Math.abs(gap.y()) + BEND);
    }
  }

  private Router(Scene scene, ShownEdge link) {
    obstacles = new Obstacles(scene, link);
    blocks = obstacles.all();
    best = Polyline.of(scene.rect(link.from()).centre(), scene.rect(link.to()).centre());
  }

  /** An end is put near its point, if that is given. */
  static Polyline route(Scene scene, ShownEdge link, @Nullable Point start, @Nullable Point end) {
    Router router = new Router(scene, link);
    List<Port> ends = ports(scene, link.to(), link.from(), link.endsInside(), end);
    if (link.isDefault()) {
      router.fromDot(ends, start);
      return router.best;
    }
    List<Pair> pairs = new ArrayList<>();
    for (Port from : ports(scene, link.from(), link.to(), link.startsInside(), start)) {
      ends.stream()
          .filter(to -> to.at.distance(from.at) >= CORNER)
          .forEach(to -> pairs.add(new Pair(from, to)));
    }
    pairs.sort(Comparator.comparingDouble(Pair::leastCost));
    pairs.stream()
        .limit(MOST_PAIRS)
        .takeWhile(pair -> pair.leastCost() < router.leastCost)
        .forEach(router::join);
    boolean apart = !link.from().isWithin(link.to()) && !link.to().isWithin(link.from());
    if (apart && start == null && (link.from().shape().isRound() || link.to().shape().isRound())) {
      Point from = Rerouting.facing(scene, link.from(), scene.rect(link.to()).centre());
      router.offer(Polyline.of(from, Rerouting.facing(scene, link.to(), from)), SLANT);
    }
    return router.best;
  }

  private void fromDot(List<Port> ends, @Nullable Point dot) {
    for (Port end : ends) {
      if (dot == null) {
        offer(
            Polyline.of(end.at.plus(end.way.times(DOT_STUB)), end.at),
            end.cost + SIDES.indexOf(end.way) * BEND);
      } else {
        Point corner =
            end.way.x() == 0 ? new Point(end.at.x(), dot.y()) : new Point(dot.x(), end.at.y());
        offer(Polyline.of(dot, corner, end.at).simplified(), end.cost);
      }
    }
  }

  private void join(Pair pair) {
    Point a = pair.start.stub();
    Point b = pair.end.stub();
    double extra = pair.start.cost + pair.end.cost;
    Point gap = pair.end.at.minus(pair.start.at);
    if (gap.x() * pair.start.way.y() == gap.y() * pair.start.way.x()) {
      offerIfSmooth(pair, Polyline.of(pair.start.at, pair.end.at), extra);
    }
    for (double x : channels(a.x(), b.x(), Rect::x, Rect::right)) {
      offerIfSmooth(
          pair,
          Polyline.of(pair.start.at, a, new Point(x, a.y()), new Point(x, b.y()), b, pair.end.at),
          extra);
    }
    for (double y : channels(a.y(), b.y(), Rect::y, Rect::bottom)) {
      offerIfSmooth(
          pair,
          Polyline.of(pair.start.at, a, new Point(a.x(), y), new Point(b.x(), y), b, pair.end.at),
          extra);
    }
  }

  private List<Double> channels(
      double a, double b, ToDoubleFunction<Rect> low, ToDoubleFunction<Rect> high) {
    double middle = Math.rint((a + b) / 2);
    Stream<Double> beside =
        blocks.stream()
            .flatMap(
                block ->
                    Stream.of(low.applyAsDouble(block) - STUB, high.applyAsDouble(block) + STUB))
            .distinct()
            .sorted(Comparator.comparingDouble(at -> Math.abs(at - middle)))
            .limit(CHANNELS);
    return Stream.concat(Stream.of(middle, a, b, middle - STUB, middle + STUB), beside).toList();
  }

  private void offerIfSmooth(Pair pair, Polyline raw, double extra) {
    if (raw.length() + extra >= leastCost) {
      return;
    }
    Polyline line = raw.simplified();
    for (int i = 1; i < line.segments(); i++) {
      Point before = line.point(i).minus(line.point(i - 1));
      if (dot(before, line.point(i + 1).minus(line.point(i))) < 0
          || before.distance(Point.ZERO) < CORNER / 2) {
        return;
      }
    }
    if (dot(line.point(1).minus(line.start()), pair.start.way) > 0
        && dot(line.point(line.segments() - 1).minus(line.end()), pair.end.way) > 0) {
      offer(line, extra);
    }
  }

  private void offer(Polyline line, double extra) {
    double cost = extra + line.length() + BEND * (line.segments() - 1);
    if (cost < leastCost) {
      cost += obstacles.cost(line);
    }
    if (cost < leastCost) {
      leastCost = cost;
      best = line;
    }
  }

  private static double dot(Point a, Point b) {
    return a.x() * b.x() + a.y() * b.y();
  }

  private static List<Port> ports(
      Scene scene, GraphNode node, GraphNode other, boolean inside, @Nullable Point wish) {
    Rect rect = scene.rect(node);
    Rect core =
        node.shape().isRound() ? Size.NONE.at(rect.centre().rounded()) : rect.grown(-CORNER);
    Point facing = core.clamp(facing(rect, scene.rect(other))).rounded();
    Set<Point> spots = new LinkedHashSet<>();
    if (wish != null) {
      spots.add(core.clamp(wish).rounded());
    } else {
      spots.add(facing);
      spots.add(rect.centre().rounded());
      for (double step : new double[] {PORT_STEP, -PORT_STEP, 2 * PORT_STEP, -2 * PORT_STEP}) {
        spots.add(core.clamp(facing.plus(step, step)).rounded());
      }
    }
    Map<Point, Port> ports = new LinkedHashMap<>();
    for (Point spot : spots) {
      for (Point side : SIDES) {
        Point at = rect.clamp(spot.plus(side.times(rect.width() + rect.height())));
        double offCentre = side.x() == 0 ? at.x() - rect.centre().x() : at.y() - rect.centre().y();
        double aside = side.x() == 0 ? at.x() - facing.x() : at.y() - facing.y();
        double cost =
            wish != null
                ? BEND * at.distance(wish)
                : (Math.min(Math.abs(offCentre), 3 * PORT_STEP)
                        + Math.min(Math.abs(aside), PORT_STEP))
                    * 0.6;
        ports.putIfAbsent(
            at,
            new Port(
                at,
                inside ? side.times(-1) : side,
                node.shape().isRound() && wish == null ? 0 : cost));
      }
    }
    return List.copyOf(ports.values());
  }

  /** The middle of what two rectangles share along each axis, so that a line can run straight. */
  private static Point facing(Rect a, Rect b) {
    return new Point(
        (Math.max(a.x(), b.x()) + Math.min(a.right(), b.right())) / 2,
        (Math.max(a.y(), b.y()) + Math.min(a.bottom(), b.bottom())) / 2);
  }
}
