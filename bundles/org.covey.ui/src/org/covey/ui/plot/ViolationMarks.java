package org.covey.ui.plot;

import org.covey.ui.look.Colour;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;

/** Paints a violation's trigger and deadline over the plot, and shades the time between them. */
final class ViolationMarks {
  private static final int SHADE = 28;
  private static final int GAP = 3;

  private final GC gc;
  private final TimeScale scale;
  private final Rectangle area;
  private final long length;

  private ViolationMarks(GC gc, TimeScale scale, long length) {
    this.gc = gc;
    this.scale = scale;
    area = scale.area();
    this.length = length;
  }

  /** The labels stand above the area. */
  static void paint(GC gc, TimeScale scale, long length, ShownViolation violation) {
    new ViolationMarks(gc, scale, length).paint(violation);
  }

  private void paint(ShownViolation violation) {
    long deadline = violation.deadline() <= length ? violation.deadline() : 0;
    if (violation.trigger() > 0) {
      int start = xOf(violation.trigger() - 1.0);
      gc.setAlpha(SHADE);
      gc.setBackground(Colour.UNDECIDED.color());
      gc.fillRectangle(
          start, area.y, xOf((double) (deadline > 0 ? deadline : length)) - start, area.height);
      gc.setAlpha(255);
    }
    int free = area.x + area.width;
    if (deadline > 0 && scale.shows((double) deadline)) {
      free = mark("deadline", xOf((double) deadline), free, Colour.ERROR);
    }
    if (violation.trigger() > 0 && scale.shows(violation.trigger() - 1.0)) {
      mark("trigger", xOf(violation.trigger() - 1.0), free, Colour.UNDECIDED);
    }
  }

  /** Keeps the label left of the limit, and gives the limit for the next one. */
  private int mark(String label, int x, int limit, Colour ink) {
    int top = area.y;
    gc.setForeground(ink.color());
    gc.setLineStyle(SWT.LINE_DASH);
    gc.drawLine(x, top, x, area.y + area.height);
    gc.setLineStyle(SWT.LINE_SOLID);
    Point size = gc.textExtent(label);
    int left = Math.min(Math.max(GAP, x - size.x / 2), limit - size.x);
    gc.drawText(label, left, top - size.y, true);
    return left - 2 * GAP;
  }

  private int xOf(double step) {
    return scale.x(step);
  }
}
