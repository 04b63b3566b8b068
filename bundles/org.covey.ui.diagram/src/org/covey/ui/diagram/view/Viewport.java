package org.covey.ui.diagram.view;

import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;

/**
 * The part of a diagram that is in sight.
 *
 * @param origin the point of the diagram at the top left of the window
 */
public record Viewport(Point origin, double zoom) {
  private static final double LEAST_ZOOM = 0.02;
  private static final double MOST_ZOOM = 4;
  private static final double MARGIN = 28;

  /** Shows all of the bounds, at no more than their own size. */
  public static Viewport fitting(Rect bounds, Size window) {
    double zoom =
        Math.min(
            (window.width() - 2 * MARGIN) / bounds.width(),
            (window.height() - 2 * MARGIN) / bounds.height());
    zoom = Math.max(LEAST_ZOOM, Math.min(1, zoom));
    Point origin =
        bounds.centre().minus(new Point(window.width(), window.height()).times(0.5 / zoom));
    return new Viewport(bounds.equals(Rect.NONE) ? Point.ZERO : origin.rounded(), zoom);
  }

  public Point toDiagram(double x, double y) {
    return origin.plus(x / zoom, y / zoom);
  }

  public Point toWindow(Point point) {
    return point.minus(origin).times(zoom).rounded();
  }

  public Rect area(Size window) {
    return Rect.between(origin, toDiagram(window.width(), window.height()));
  }

  /** Keeps the point of the diagram where it is in the window. */
  public Viewport zoomed(double factor, Point fixed) {
    double next = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor));
    return new Viewport(fixed.minus(fixed.minus(origin).times(zoom / next)), next);
  }

  public Viewport scrolled(Point by) {
    return new Viewport(origin.plus(by), zoom);
  }
}
