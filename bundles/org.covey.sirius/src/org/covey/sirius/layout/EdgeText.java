package org.covey.sirius.layout;

import java.util.Locale;
import java.util.stream.Collectors;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;

/** A line and its label in the terms that GMF stores. */
final class EdgeText {

  private EdgeText() {}

  /** An end, as fractions of its node's width and height. */
  static String anchor(Point end, Rect node) {
    Point on = node.clamp(end);
    return String.format(
        Locale.ROOT,
        "(%.4f,%.4f)",
        (on.x() - node.x()) / node.width(),
        (on.y() - node.y()) / node.height());
  }

  /**
   * The line that GMF will draw. Between a state and something in it, that is straight, and ends at
   * whichever of the two borders on it is nearer.
   */
  static Polyline drawn(Polyline line, Rect from, Rect to) {
    if (from.equals(to) || !(from.contains(to) || to.contains(from))) {
      return line;
    } else if (to.contains(from)) {
      return drawn(line.reversed(), to, from).reversed();
    }
    Point step = Point.ZERO.towards(line.end().minus(line.start()), 1);
    Point far = line.end();
    while (from.contains(far.plus(step)) && !far.plus(step).equals(far)) {
      far = far.plus(step);
    }
    return far.distance(line.end()) < line.start().distance(line.end())
        ? Polyline.of(far, to.clamp(far))
        : Polyline.of(line.start(), line.end());
  }

  /** Every point, from the start and from the end. */
  static String bendpoints(Polyline line) {
    return line.points().stream()
        .map(
            point ->
                "[" + pair(point.minus(line.start())) + ", " + pair(point.minus(line.end())) + "]")
        .collect(Collectors.joining("$"));
  }

  /** From the middle of the line to the label's centre: x along the line there, y across it. */
  static Point labelOffset(Polyline line, Point centre) {
    Point middle = line.at(line.length() / 2);
    int segment = line.nearestSegment(middle);
    Point along = Point.ZERO.towards(line.point(segment + 1).minus(line.point(segment)), 1);
    Point away = centre.minus(middle);
    return new Point(
        away.x() * along.x() + away.y() * along.y(), away.y() * along.x() - away.x() * along.y());
  }

  private static String pair(Point point) {
    return Math.round(point.x()) + ", " + Math.round(point.y());
  }
}
