package org.covey.report.diagram.graph;

/** The kinds of lettering on a diagram. */
public enum TextStyle {
  NAME(10, true, 18),
  BODY(9, false, 16),
  BADGE(7, true, 12);

  private final int points;
  private final boolean bold;
  private final int lineHeight;

  TextStyle(int points, boolean bold, int lineHeight) {
    this.points = points;
    this.bold = bold;
    this.lineHeight = lineHeight;
  }

  public int points() {
    return points;
  }

  public boolean isBold() {
    return bold;
  }

  public int lineHeight() {
    return lineHeight;
  }
}
