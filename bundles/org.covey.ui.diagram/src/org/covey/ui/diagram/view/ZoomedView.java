package org.covey.ui.diagram.view;

import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.session.ObservedValue;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ScrollBar;

/** A canvas that is zoomed and scrolled. */
public abstract class ZoomedView {
  private static final double WHEEL_ZOOM = 1.05;
  private static final double WHEEL_STEP = 18;
  private static final double READABLE = 0.6;

  private final Canvas canvas;
  private final ObservedValue<Viewport> viewport = new ObservedValue<>(new Viewport(Point.ZERO, 1));
  private final Fonts fonts;
  private Rect scrollRange = Rect.NONE;

  /** Until the user zooms, scrolls or draws, the whole diagram is kept in sight. */
  private boolean fitted = true;

  ZoomedView(Composite parent, Fonts fonts) {
    this.fonts = fonts;
    canvas =
        new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND | SWT.H_SCROLL | SWT.V_SCROLL);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> refit());
    canvas.addListener(
        SWT.MouseVerticalWheel, event -> wheel(event, (event.stateMask & SWT.SHIFT) != 0));
    canvas.addListener(SWT.MouseHorizontalWheel, event -> wheel(event, true));
    canvas.getHorizontalBar().addListener(SWT.Selection, event -> scrollToBars());
    canvas.getVerticalBar().addListener(SWT.Selection, event -> scrollToBars());
    viewport.watch(any -> canvas.redraw());
  }

  /** Of all that it shows. */
  public abstract Rect bounds();

  abstract Rect selectedBounds();

  public abstract DiagramMarks marks();

  /** Paints the diagram alone, as a picture has it. */
  public abstract void paint(Surface surface, DiagramMarks marks, Rect area);

  abstract void paint(GC gc);

  public Canvas canvas() {
    return canvas;
  }

  public Fonts fonts() {
    return fonts;
  }

  public ObservedValue<Viewport> viewport() {
    return viewport;
  }

  public Rect area() {
    return viewport.get().area(window());
  }

  /** From now on the view moves only when the user moves it. */
  public void holdStill() {
    fitted = false;
  }

  public void look(Viewport next) {
    holdStill();
    viewport.set(next);
    updateBars();
  }

  public void fit() {
    fitted = true;
    refit();
  }

  public void zoom(double factor) {
    Rect selected = selectedBounds();
    look(
        viewport
            .get()
            .zoomed(factor, area().overlaps(selected) ? selected.centre() : area().centre()));
  }

  /** Scrolls to a part that is out of sight, and zooms in on one that is too small to see. */
  public void reveal(Rect bounds) {
    double zoom = viewport.get().zoom();
    if (window().width() > 0 && (zoom < READABLE / 2 || !area().contains(bounds))) {
      double next = Math.min(Math.max(zoom, READABLE), Viewport.fitting(bounds, window()).zoom());
      look(
          new Viewport(
              bounds
                  .centre()
                  .minus(new Point(window().width(), window().height()).times(0.5 / next)),
              next));
    }
  }

  final Size window() {
    return new Size(canvas.getClientArea().width, canvas.getClientArea().height);
  }

  final void refit() {
    if (fitted && window().width() > 0) {
      viewport.set(Viewport.fitting(bounds(), window()));
    }
    updateBars();
  }

  private void wheel(Event event, boolean sideways) {
    Viewport now = viewport.get();
    double step = -event.count * WHEEL_STEP / now.zoom();
    if ((event.stateMask & SWT.MOD1) != 0) {
      look(now.zoomed(Math.pow(WHEEL_ZOOM, event.count), now.toDiagram(event.x, event.y)));
    } else {
      look(now.scrolled(sideways ? new Point(step, 0) : new Point(0, step)));
    }
    event.doit = false;
  }

  private void updateBars() {
    Rect area = area();
    scrollRange = area.union(bounds().grown(fitted ? 0 : area.height() / 2));
    setBar(
        canvas.getHorizontalBar(), area.x() - scrollRange.x(), area.width(), scrollRange.width());
    setBar(
        canvas.getVerticalBar(), area.y() - scrollRange.y(), area.height(), scrollRange.height());
  }

  private static void setBar(ScrollBar bar, double offset, double visible, double whole) {
    int thumb = Math.max(1, (int) visible);
    bar.setValues((int) offset, 0, Math.max(thumb, (int) whole), thumb, 1 + thumb / 20, thumb);
  }

  private void scrollToBars() {
    holdStill();
    Point origin =
        scrollRange
            .corner()
            .plus(canvas.getHorizontalBar().getSelection(), canvas.getVerticalBar().getSelection());
    viewport.set(new Viewport(origin, viewport.get().zoom()));
  }
}
