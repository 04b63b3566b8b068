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
  private static final double MARGIN = 14;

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

  /** Shows as much of the bounds as the zoom allows, round the focus or from its top left. */
  public static Viewport around(Rect focus, Rect bounds, Size window, double zoom) {
    Rect all = bounds.grown(MARGIN / zoom);
    Rect wanted = focus.grown(MARGIN / zoom);
    return new Viewport(
        new Point(
                start(wanted.x(), wanted.right(), all.x(), all.right(), window.width() / zoom),
                start(wanted.y(), wanted.bottom(), all.y(), all.bottom(), window.height() / zoom))
            .rounded(),
        zoom);
  }

  private static double start(double from, double to, double least, double most, double room) {
    return most - least <= room
        ? (least + most - room) / 2
        : Math.max(least, Math.min(most - room, Math.min(from, (from + to - room) / 2)));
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
