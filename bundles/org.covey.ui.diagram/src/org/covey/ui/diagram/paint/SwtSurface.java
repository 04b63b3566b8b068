package org.covey.ui.diagram.paint;

import java.util.List;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.look.Colour;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.LineAttributes;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Transform;
import org.jspecify.annotations.Nullable;

/** Draws on the screen or on an image, while it is open. */
public final class SwtSurface implements Surface, AutoCloseable {
  /** Below this zoom, text cannot be read and is slow to draw. */
  public static final double LEAST_READABLE = 0.3;

  private final GC gc;
  private final Fonts fonts;
  private final boolean dark;
  private final double zoom;
  private final Transform transform;

  /** The origin is the point of the diagram that is at the top left. */
  public SwtSurface(GC gc, Fonts fonts, boolean dark, Point origin, double zoom) {
    this.gc = gc;
    this.fonts = fonts;
    this.dark = dark;
    this.zoom = zoom;
    gc.setAntialias(SWT.ON);
    transform = new Transform(gc.getDevice());
    transform.translate(
        (float) Math.rint(-origin.x() * zoom), (float) Math.rint(-origin.y() * zoom));
    transform.scale((float) zoom, (float) zoom);
    gc.setTransform(transform);
  }

  @Override
  public void draw(CurvePath outline, @Nullable Ink fill, @Nullable Pen pen) {
    Path path = new Path(gc.getDevice());
    path.moveTo((float) outline.start().x(), (float) outline.start().y());
    for (List<Point> step : outline.steps()) {
      Point a = step.get(0);
      if (step.size() == 1) {
        path.lineTo((float) a.x(), (float) a.y());
      } else {
        Point b = step.get(1);
        Point c = step.get(2);
        path.cubicTo(
            (float) a.x(),
            (float) a.y(),
            (float) b.x(),
            (float) b.y(),
            (float) c.x(),
            (float) c.y());
      }
    }
    if (outline.isClosed()) {
      path.close();
    }
    if (fill != null) {
      gc.setBackground(Colour.of(fill).color(dark));
      gc.fillPath(path);
    }
    if (pen != null) {
      LineAttributes line = new LineAttributes((float) Math.max(pen.width(), 0.6 / zoom));
      if (pen.dashes() != Pen.Dashes.SOLID) {
        line.style = SWT.LINE_CUSTOM;
        line.dash = new float[] {pen.dashes().on, pen.dashes().off};
      }
      gc.setForeground(Colour.of(pen.ink()).color(dark));
      gc.setLineAttributes(line);
      gc.drawPath(path);
    }
    path.dispose();
  }

  @Override
  public void text(String line, Point corner, TextStyle style, Ink ink) {
    if (zoom >= LEAST_READABLE) {
      gc.setFont(fonts.font(style));
      gc.setForeground(Colour.of(ink).color(dark));
      double top = corner.y() + (style.lineHeight() - fonts.height(style)) / 2.0;
      gc.drawString(line, (int) Math.round(corner.x()), (int) Math.round(top), true);
    }
  }

  @Override
  public TextMetrics ruler() {
    return fonts;
  }

  @Override
  public void close() {
    gc.setTransform(null);
    transform.dispose();
  }
}
