package org.covey.report.diagram.geometry;

/** A position or a displacement, in pixels at 100% zoom. */
public record Point(double x, double y) {
  public static final Point ZERO = new Point(0, 0);

  public Point plus(double dx, double dy) {
    return new Point(x + dx, y + dy);
  }

  public Point plus(Point other) {
    return plus(other.x, other.y);
  }

  public Point minus(Point other) {
    return plus(-other.x, -other.y);
  }

  public Point times(double factor) {
    return new Point(x * factor, y * factor);
  }

  public double distance(Point other) {
    return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
  }

  /** The point that far from here in the direction of the other. */
  public Point towards(Point other, double distance) {
    double whole = distance(other);
    return whole == 0 ? this : plus(other.minus(this).times(distance / whole));
  }

  public Point rounded() {
    return new Point((double) Math.round(x), (double) Math.round(y));
  }
}
