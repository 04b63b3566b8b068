package org.covey.report.diagram.paint;

/** How a line is drawn. */
public record Pen(Ink ink, double width, Dashes dashes) {
  public enum Dashes {
    SOLID(0, 0),
    DASHED(7, 4),
    DOTTED(2, 3);

    public final int on;
    public final int off;

    Dashes(int on, int off) {
      this.on = on;
      this.off = off;
    }
  }

  public Pen(Ink ink, double width) {
    this(ink, width, Dashes.SOLID);
  }
}
