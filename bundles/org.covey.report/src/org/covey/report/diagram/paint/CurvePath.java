package org.covey.report.diagram.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;

/** A path of lines and cubic curves. */
public final class CurvePath {
  /** How far towards a corner the control points go, for a quarter circle. */
  private static final double ROUND = 0.5523;

  private static final double SQUARE_RADIUS = 8;
  private static final double CURVE_RADIUS = 28;

  private final Point start;
  private final List<List<Point>> steps = new ArrayList<>();
  private final boolean closed;

  private CurvePath(Point start, boolean closed) {
    this.start = start;
    this.closed = closed;
  }

  public static CurvePath box(Rect rect, double radius) {
    double r = Math.min(radius, Math.min(rect.width(), rect.height()) / 2);
    List<Point> corners =
        List.of(
            new Point(rect.right(), rect.y()),
            new Point(rect.right(), rect.bottom()),
            new Point(rect.x(), rect.bottom()),
            rect.corner());
    CurvePath outline = new CurvePath(rect.corner().plus(r, 0), true);
    for (int i = 0; i < 4; i++) {
      outline.corner(corners.get((i + 3) % 4), corners.get(i), corners.get((i + 1) % 4), r);
    }
    return outline;
  }

  public static CurvePath circle(Point centre, double radius) {
    return box(new Size(2 * radius, 2 * radius).around(centre), radius);
  }

  public static CurvePath polygon(Point... corners) {
    CurvePath outline = new CurvePath(corners[0], true);
    Stream.of(corners).skip(1).forEach(corner -> outline.steps.add(List.of(corner)));
    return outline;
  }

  /** Right angles get small corners; other bends become curves. */
  public static CurvePath line(Polyline line) {
    CurvePath outline = new CurvePath(line.start(), false);
    for (int i = 1; i < line.segments(); i++) {
      Point before = line.point(i - 1);
      Point at = line.point(i);
      Point after = line.point(i + 1);
      double radius = isUpright(before, at) && isUpright(at, after) ? SQUARE_RADIUS : CURVE_RADIUS;
      outline.corner(
          before,
          at,
          after,
          Math.min(radius, Math.min(at.distance(before), at.distance(after)) / 2));
    }
    outline.steps.add(List.of(line.end()));
    return outline;
  }

  private static boolean isUpright(Point a, Point b) {
    return Math.abs(a.x() - b.x()) <= 1 || Math.abs(a.y() - b.y()) <= 1;
  }

  private void corner(Point before, Point at, Point after, double radius) {
    steps.add(List.of(at.towards(before, radius)));
    if (radius > 0) {
      double pull = radius * (1 - ROUND);
      steps.add(
          List.of(at.towards(before, pull), at.towards(after, pull), at.towards(after, radius)));
    }
  }

  public Point start() {
    return start;
  }

  /** One point for a line, three for a curve. */
  public List<List<Point>> steps() {
    return steps;
  }

  public boolean isClosed() {
    return closed;
  }
}
