package org.covey.report.diagram.geometry;

/** A straight piece of a line. */
public record Segment(Point from, Point to) {
  /** The sine of the angle below which two pieces look like one. */
  private static final double PARALLEL = 0.2;

  public double length() {
    return from.distance(to);
  }

  public boolean cuts(Rect rect) {
    return rect.isCutBy(from, to);
  }

  public Point nearest(Point point) {
    return from.towards(to, Math.max(0, Math.min(length(), along(point))));
  }

  /** Its point that is nearest to a rectangle which it does not cut. */
  public Point nearest(Rect rect) {
    Point best = nearest(rect.centre());
    if (from.x() != to.x() && from.y() != to.y()) {
      for (Point corner : rect.corners()) {
        Point near = nearest(corner);
        best = rect.distance(near) < rect.distance(best) ? near : best;
      }
    }
    return best;
  }

  public double distance(Rect rect) {
    return cuts(rect) ? 0 : rect.distance(nearest(rect));
  }

  /** Whether the two run side by side for a stretch, less than a lane apart. */
  public boolean runsAlong(Segment other, double lane) {
    if (Math.min(from.x(), to.x()) - lane >= Math.max(other.from.x(), other.to.x())
        || Math.max(from.x(), to.x()) + lane <= Math.min(other.from.x(), other.to.x())
        || Math.min(from.y(), to.y()) - lane >= Math.max(other.from.y(), other.to.y())
        || Math.max(from.y(), to.y()) + lane <= Math.min(other.from.y(), other.to.y())) {
      return false;
    }
    double first = along(other.from);
    double last = along(other.to);
    double low = Math.max(0, Math.min(first, last));
    double high = Math.min(length(), Math.max(first, last));
    if (high - low < 1
        || Math.abs(last - first) < other.length() * Math.sqrt(1 - PARALLEL * PARALLEL)) {
      return false;
    }
    for (double along : new double[] {low, (low + high) / 2, high}) {
      Point point = from.towards(to, along);
      if (other.nearest(point).distance(point) < lane) {
        return true;
      }
    }
    return false;
  }

  private double along(Point point) {
    double length = length();
    return length == 0
        ? 0
        : ((point.x() - from.x()) * (to.x() - from.x())
                + (point.y() - from.y()) * (to.y() - from.y()))
            / length;
  }
}
