package org.covey.ui.diagram.view;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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
  public static final double ZOOM_STEP = 1.25;
  public static final Map<Integer, Point> ARROWS =
      Map.of(
          SWT.ARROW_LEFT,
          new Point(-1, 0),
          SWT.ARROW_RIGHT,
          new Point(1, 0),
          SWT.ARROW_UP,
          new Point(0, -1),
          SWT.ARROW_DOWN,
          new Point(0, 1));
  private static final double KEY_STEP = 60;
  private static final double JUMP = Math.log(1.5);
  private static final double WHEEL_ZOOM = 1.05;
  private static final double WHEEL_STEP = 18;

  /** The least zoom at which a label is read without effort. */
  private static final double READABLE = 0.7;

  private final Canvas canvas;
  private final ObservedValue<Viewport> viewport = new ObservedValue<>(new Viewport(Point.ZERO, 1));
  private final Fonts fonts;
  private Rect scrollRange = Rect.NONE;

  /** Until the user zooms, scrolls or draws, the view follows the window and the diagram. */
  private boolean fitted = true;

  /** The zoom that it does not go below then. */
  private double leastZoom = READABLE;

  /** How the user left each page. */
  private final Map<String, Viewport> leftAt = new HashMap<>();

  private String page = "";
  private Size lastWindow = Size.NONE;

  ZoomedView(Composite parent, Fonts fonts) {
    this.fonts = fonts;
    canvas =
        new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND | SWT.H_SCROLL | SWT.V_SCROLL);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> resized());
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

  /** Where to start reading if not all can be in sight. */
  abstract Rect start();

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
    leastZoom = 0;
    refit();
  }

  /** Shows all of the diagram if it can be read so, and else its start. */
  public void open() {
    fitted = true;
    leastZoom = READABLE;
    refit();
  }

  /** Called once another page is shown, or the same one anew. */
  final void turnTo(String next) {
    if (next.equals(page)) {
      refit();
      return;
    }
    if (fitted) {
      leftAt.remove(page);
    } else {
      leftAt.put(page, viewport.get());
    }
    page = next;
    Optional.ofNullable(leftAt.get(next))
        .filter(left -> left.area(window()).overlaps(bounds()))
        .ifPresentOrElse(this::look, this::open);
  }

  /** Scrolls if the key is an arrow, and tells whether it is. */
  public boolean scrollBy(int key) {
    Point way = ARROWS.get(key);
    if (way != null) {
      look(viewport.get().scrolled(way.times(KEY_STEP / viewport.get().zoom())));
    }
    return way != null;
  }

  public void zoom(double factor) {
    Rect selected = selectedBounds();
    look(
        viewport
            .get()
            .zoomed(factor, area().overlaps(selected) ? selected.centre() : area().centre()));
  }

  /** Scrolls to a part that is out of sight, and zooms in on one that is too small to read. */
  public void reveal(Rect part) {
    reveal(part, part);
  }

  /** If the part is too large for the window, its core is shown. */
  final void reveal(Rect part, Rect core) {
    double zoom = viewport.get().zoom();
    double next = Math.max(zoom, READABLE);
    Rect wanted = Viewport.fitting(part, window()).zoom() >= Math.min(1, next) ? part : core;
    if (window().width() > 0 && (zoom < READABLE || !area().contains(wanted))) {
      look(Viewport.around(wanted, bounds(), window(), next));
    }
  }

  final Size window() {
    return new Size(canvas.getClientArea().width, canvas.getClientArea().height);
  }

  final void refit() {
    if (fitted && window().width() > 0) {
      Viewport whole = Viewport.fitting(bounds(), window());
      viewport.set(
          whole.zoom() >= leastZoom
              ? whole
              : Viewport.around(
                  selectedBounds().equals(Rect.NONE) ? start() : selectedBounds(),
                  bounds(),
                  window(),
                  leastZoom));
    }
    updateBars();
  }

  /** A window that becomes much larger or smaller keeps the selection, or its middle, in sight. */
  private void resized() {
    Size before = lastWindow;
    lastWindow = window();
    boolean jumps =
        before.width() > 0
            && (Math.abs(Math.log(window().width() / before.width())) > JUMP
                || Math.abs(Math.log(window().height() / before.height())) > JUMP);
    Rect seen = viewport.get().area(before);
    boolean sawSelection = seen.overlaps(selectedBounds());
    if (jumps && !fitted && window().width() > 0) {
      viewport.set(
          Viewport.around(
              sawSelection ? selectedBounds() : Size.NONE.at(seen.centre()),
              bounds(),
              window(),
              viewport.get().zoom()));
    }
    refit();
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
