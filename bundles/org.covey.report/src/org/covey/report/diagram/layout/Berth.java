package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Segment;
import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * Where a line leaves a node at right angles, the way it leaves, and what choosing it costs.
 *
 * @param foot on the outline; off {@code at} only where lines fan out from a junction
 */
record Berth(Point foot, Point at, Point way, double cost) {
  static final List<Point> SIDES =
      List.of(new Point(0, -1), new Point(-1, 0), new Point(1, 0), new Point(0, 1));
  static final double STUB = 20;
  private static final double STEP = 24;
  private static final int MOST_STEPS = 12;
  private static final int MOST_ON_A_SIDE = 7;
  private static final double FAN_REACH = 28;
  private static final double FAN_ASIDE = 17;
  private static final double FAN_COST = 45;
  private static final double OFF_WISH = 28;

  Point stub() {
    return at.plus(way.times(foot.equals(at) ? STUB : STUB / 2));
  }

  /** The ports of a link's end that no other line has; with a wish, those nearest to it. */
  static List<Berth> of(
      Scene scene,
      GraphNode node,
      GraphNode other,
      boolean inside,
      @Nullable Point wish,
      Obstacles obstacles) {
    Rect rect = scene.rect(node);
    List<Berth> all = new ArrayList<>();
    List<Berth> free = new ArrayList<>();
    for (Point side : SIDES) {
      List<Berth> ports =
          node.shape().isRound()
              ? fan(rect, side)
              : onSide(
                      rect,
                      scene.rect(other),
                      side,
                      wish,
                      other.shape().isRound() ? FAN_ASIDE : STEP)
                  .stream()
                  .map(
                      port ->
                          inside ? new Berth(port.foot, port.at, side.times(-1), port.cost) : port)
                  .toList();
      all.addAll(ports);
      ports.stream()
          .filter(port -> wish != null || !obstacles.isTaken(new Segment(port.at, port.stub())))
          .limit(MOST_ON_A_SIDE)
          .forEach(free::add);
    }
    return (free.isEmpty() ? all : free)
        .stream()
            .map(
                port ->
                    wish == null
                        ? port
                        : new Berth(
                            port.foot, port.at, port.way, OFF_WISH * port.foot.distance(wish)))
            .toList();
  }

  /** Straight out, or first aslant to either side. */
  private static List<Berth> fan(Rect rect, Point side) {
    Point centre = rect.centre().rounded();
    Point plain = centre.plus(side.times(rect.width() / 2));
    List<Berth> ports = new ArrayList<>(List.of(new Berth(plain, plain, side, 0)));
    for (double aside : new double[] {-FAN_ASIDE, FAN_ASIDE}) {
      Point at =
          centre.plus(side.times(FAN_REACH)).plus(side.y() * aside, side.x() * aside).rounded();
      ports.add(new Berth(centre.towards(at, rect.width() / 2), at, side, FAN_COST));
    }
    return ports;
  }

  /** The likeliest first: facing the other end, in the middle, and then ever further aside. */
  private static List<Berth> onSide(
      Rect rect, Rect other, Point side, @Nullable Point wish, double step) {
    Rect core = rect.grown(-Router.CORNER);
    Point facing = core.clamp(facing(rect, other)).rounded();
    List<Point> spots =
        new ArrayList<>(wish == null ? List.of(facing, rect.centre()) : List.of(wish));
    for (int i = 1; wish == null && i <= MOST_STEPS; i++) {
      spots.add(facing.plus(i * step, i * step));
      spots.add(facing.plus(-i * step, -i * step));
    }
    for (int i = 0; wish == null && i < MOST_STEPS; i++) {
      spots.add(facing.plus((i + 0.5) * step, (i + 0.5) * step));
      spots.add(facing.plus(-(i + 0.5) * step, -(i + 0.5) * step));
    }
    Map<Point, Berth> ports = new LinkedHashMap<>();
    for (Point spot : spots) {
      Point at =
          rect.clamp(core.clamp(spot).rounded().plus(side.times(rect.width() + rect.height())));
      double offCentre = side.x() == 0 ? at.x() - rect.centre().x() : at.y() - rect.centre().y();
      double aside = Math.abs(side.x() == 0 ? at.x() - facing.x() : at.y() - facing.y());
      double cost = (Math.min(Math.abs(offCentre), 3 * STEP) + Math.min(aside, STEP)) * 0.6;
      // Half a step leaves no room for the priorities and the marks on two lines.
      ports.putIfAbsent(
          at, new Berth(at, at, side, cost + (aside > 0 && aside <= STEP / 2 ? STEP : 0)));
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
