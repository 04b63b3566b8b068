package org.covey.report.diagram.geometry;

public record Size(double width, double height) {
  public static final Size NONE = new Size(0, 0);

  public Size atLeast(double leastWidth, double leastHeight) {
    return new Size(Math.max(width, leastWidth), Math.max(height, leastHeight));
  }

  public Rect at(Point corner) {
    return new Rect(corner.x(), corner.y(), width, height);
  }

  public Rect around(Point centre) {
    return at(centre.plus(-width / 2, -height / 2));
  }
}
