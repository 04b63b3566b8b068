package org.covey.report.diagram.geometry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Two or more points, joined by straight segments. */
public record Polyline(List<Point> points) {
  private static final double STRAIGHT = 0.6;

  public Polyline {
    points = List.copyOf(points);
  }

  public static Polyline of(Point... points) {
    return new Polyline(List.of(points));
  }

  public Point start() {
    return points.get(0);
  }

  public Point end() {
    return points.get(segments());
  }

  public Point point(int index) {
    return points.get(index);
  }

  public int segments() {
    return points.size() - 1;
  }

  public Segment segment(int index) {
    return new Segment(point(index), point(index + 1));
  }

  public List<Segment> pieces() {
    return IntStream.range(0, segments()).mapToObj(this::segment).toList();
  }

  public List<Point> bends() {
    return points.subList(1, segments());
  }

  public double length() {
    double length = 0;
    for (int i = 0; i < segments(); i++) {
      length += point(i).distance(point(i + 1));
    }
    return length;
  }

  /** The point that far along. */
  public Point at(double distance) {
    double left = distance;
    for (int i = 0; i < segments(); i++) {
      double length = point(i).distance(point(i + 1));
      if (left <= length) {
        return point(i).towards(point(i + 1), left);
      }
      left -= length;
    }
    return end();
  }

  public Rect bounds() {
    Rect bounds = Rect.between(start(), end());
    for (Point bend : bends()) {
      bounds = bounds.union(Size.NONE.at(bend));
    }
    return bounds;
  }

  public Polyline map(UnaryOperator<Point> change) {
    return new Polyline(points.stream().map(change).toList());
  }

  public Polyline with(int index, Point point) {
    List<Point> changed = new ArrayList<>(points);
    changed.set(index, point);
    return new Polyline(changed);
  }

  public Polyline inserting(int index, Point point) {
    List<Point> changed = new ArrayList<>(points);
    changed.add(index, point);
    return new Polyline(changed);
  }

  public Polyline reversed() {
    List<Point> changed = new ArrayList<>(points);
    Collections.reverse(changed);
    return new Polyline(changed);
  }

  public boolean cuts(Rect rect) {
    for (int i = 0; i < segments(); i++) {
      if (rect.isCutBy(point(i), point(i + 1))) {
        return true;
      }
    }
    return false;
  }

  public int nearestSegment(Point to) {
    return IntStream.range(0, segments())
        .boxed()
        .min(Comparator.comparingDouble(i -> distance(to, point(i), point(i + 1))))
        .orElseThrow();
  }

  public double distance(Point to) {
    int nearest = nearestSegment(to);
    return distance(to, point(nearest), point(nearest + 1));
  }

  private static double distance(Point point, Point a, Point b) {
    return new Segment(a, b).nearest(point).distance(point);
  }

  public double distance(Rect rect) {
    double least = Double.MAX_VALUE;
    for (int i = 0; i < segments(); i++) {
      least = Math.min(least, segment(i).distance(rect));
    }
    return least;
  }

  /** Its point that is nearest to a rectangle which it does not cut. */
  public Point nearest(Rect rect) {
    return pieces().stream()
        .map(piece -> piece.nearest(rect))
        .min(Comparator.comparingDouble(rect::distance))
        .orElseThrow();
  }

  /** Whether the two run side by side somewhere, less than a lane apart. */
  public boolean runsAlong(Polyline other, double lane) {
    for (int i = 0; i < segments(); i++) {
      for (int j = 0; j < other.segments(); j++) {
        if (segment(i).runsAlong(other.segment(j), lane)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Without the bends that do not bend it. */
  public Polyline simplified() {
    return simplified(STRAIGHT);
  }

  public Polyline simplified(double tolerance) {
    List<Point> kept = new ArrayList<>(List.of(start()));
    for (int i = 1; i < segments(); i++) {
      if (distance(point(i), kept.get(kept.size() - 1), point(i + 1)) > tolerance) {
        kept.add(point(i));
      }
    }
    kept.add(end());
    return new Polyline(kept);
  }
}
