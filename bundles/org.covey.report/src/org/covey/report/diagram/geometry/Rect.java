package org.covey.report.diagram.geometry;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

public record Rect(double x, double y, double width, double height) {
  public static final Rect NONE = new Rect(0, 0, 0, 0);

  public static Rect between(Point a, Point b) {
    return new Rect(
        Math.min(a.x(), b.x()),
        Math.min(a.y(), b.y()),
        Math.abs(a.x() - b.x()),
        Math.abs(a.y() - b.y()));
  }

  public static Rect enclosing(Stream<Rect> rects) {
    return rects.reduce(Rect::union).orElse(NONE);
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public Point corner() {
    return new Point(x, y);
  }

  public Point centre() {
    return new Point(x + width / 2, y + height / 2);
  }

  public Size size() {
    return new Size(width, height);
  }

  public Rect moved(Point by) {
    return new Rect(x + by.x(), y + by.y(), width, height);
  }

  public Rect grown(double margin) {
    return new Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  public Rect union(Rect other) {
    double left = Math.min(x, other.x);
    double top = Math.min(y, other.y);
    return new Rect(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }

  public Rect rounded() {
    return new Size(Math.ceil(width), Math.ceil(height)).at(corner().rounded());
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() <= right() && point.y() >= y && point.y() <= bottom();
  }

  public boolean contains(Rect other) {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }

  /** Touching is not overlapping. */
  public boolean overlaps(Rect other) {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  /** Whether the line from a to b passes through the inside. */
  public boolean isCutBy(Point a, Point b) {
    if (Math.max(a.x(), b.x()) <= x
        || Math.min(a.x(), b.x()) >= right()
        || Math.max(a.y(), b.y()) <= y
        || Math.min(a.y(), b.y()) >= bottom()) {
      return false;
    }
    // The last separating axis is the line's normal.
    double nx = a.y() - b.y();
    double ny = b.x() - a.x();
    double offset = nx * (x + width / 2 - a.x()) + ny * (y + height / 2 - a.y());
    return Math.abs(offset) < (Math.abs(nx) * width + Math.abs(ny) * height) / 2;
  }

  public Point clamp(Point point) {
    return new Point(
        Math.max(x, Math.min(right(), point.x())), Math.max(y, Math.min(bottom(), point.y())));
  }

  /** Zero for a point in it. */
  public double distance(Point point) {
    return clamp(point).distance(point);
  }

  /** Clockwise from the top left. */
  public List<Point> corners() {
    return List.of(
        corner(), new Point(right(), y), new Point(right(), bottom()), new Point(x, bottom()));
  }

  public Point nearestOnBorder(Point point) {
    Point in = clamp(point);
    return Stream.of(
            new Point(x, in.y()),
            new Point(right(), in.y()),
            new Point(in.x(), y),
            new Point(in.x(), bottom()))
        .min(Comparator.comparingDouble(in::distance))
        .orElseThrow();
  }
}
