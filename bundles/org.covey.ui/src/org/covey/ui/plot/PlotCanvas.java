package org.covey.ui.plot;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.covey.ui.look.Colour;
import org.covey.ui.trace.LaneReadout;
import org.covey.ui.trace.RunPair;
import org.covey.ui.trace.SignalRun;
import org.covey.ui.trace.StepWindow;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ScrollBar;

/** The plot's picture, and which part of it is in sight. */
public final class PlotCanvas {
  private static final double ZOOM = 2;

  private final Canvas canvas;
  private final PlotOwner owner;
  private final PlotGestures gestures;
  private final Font small;
  private final int line;
  private Optional<PlotContent> content = Optional.empty();

  /** Empty while the whole run is in sight, however it grows. */
  private Optional<StepWindow> zoom = Optional.empty();

  private long cursor;
  private String chosen = "";
  private boolean inSeconds = true;

  /** Carries out what the user asks for in the plot. */
  public interface PlotOwner {
    void seek(long step);

    void shift(long steps);

    void findDifference(boolean forwards);

    /** Other steps are in sight. */
    void windowChanged();

    void togglePin(String signal);

    void draw(PenStroke stroke);
  }

  public PlotCanvas(Composite parent, PlotOwner owner) {
    this.owner = owner;
    canvas = new Canvas(parent, SWT.V_SCROLL | SWT.DOUBLE_BUFFERED);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(canvas);
    // A bar that hides itself would not tell that there are more signals.
    canvas.setScrollbarsMode(SWT.NONE);
    small =
        FontDescriptor.createFrom(canvas.getFont())
            .increaseHeight(-2)
            .createFont(canvas.getDisplay());
    GC measure = new GC(canvas);
    line = measure.getFontMetrics().getHeight();
    measure.dispose();
    gestures = new PlotGestures(this, owner);
    canvas.addListener(SWT.Dispose, event -> small.dispose());
    canvas.addPaintListener(event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> refresh());
    canvas.addListener(SWT.MouseHover, event -> canvas.setToolTipText(tipAt(event.x, event.y)));
    canvas.getVerticalBar().addListener(SWT.Selection, event -> canvas.redraw());
    Colour.follow(canvas, canvas::redraw);
  }

  public Canvas control() {
    return canvas;
  }

  public void show(Optional<PlotContent> next) {
    content = next;
    refresh();
  }

  /** Goes back to the first lane and to the whole run. */
  public void startOver() {
    scrollToTop();
    fit();
  }

  public void scrollToTop() {
    canvas.getVerticalBar().setSelection(0);
  }

  /** A cursor that moves takes the window along. */
  public void setCursor(long step) {
    if (step != cursor) {
      cursor = step;
      // Without content, as while the model has errors, the zoom must not be lost.
      content.ifPresent(any -> change(window -> window.showing(step)));
    }
  }

  public boolean isInSeconds() {
    return inSeconds;
  }

  public void setInSeconds(boolean seconds) {
    inSeconds = seconds;
    canvas.redraw();
  }

  /** Empty while the whole run is in sight. */
  public Optional<StepWindow> zoom() {
    return zoom.map(window -> window.within(length()));
  }

  private long length() {
    return content.map(PlotContent::length).orElse(0L);
  }

  private StepWindow window() {
    return zoom().orElse(StepWindow.whole(length()));
  }

  public void zoomIn() {
    change(window -> window.showing(cursor).zoomed(ZOOM, Math.max(0, cursor - 0.5)));
  }

  public void zoomOut() {
    change(window -> window.zoomed(1 / ZOOM, (window.from() + window.to()) / 2));
  }

  public void fit() {
    change(window -> StepWindow.whole(length()));
  }

  void change(UnaryOperator<StepWindow> move) {
    StepWindow next = move.apply(window()).within(length());
    zoom = Optional.of(next).filter(window -> window.span() < (double) length());
    owner.windowChanged();
    canvas.redraw();
  }

  /** The signal whose name was clicked last, if it is still shown. */
  public Optional<String> chosenSignal() {
    return chosenRow() < 0 ? Optional.empty() : Optional.of(chosen);
  }

  int chosenRow() {
    return content
        .map(
            shown ->
                IntStream.range(0, shown.lanes().size())
                    .filter(row -> shown.lane(row).name().equals(chosen))
                    .findFirst()
                    .orElse(-1))
        .orElse(-1);
  }

  /** Chooses the nearest row that there is, and scrolls to it. */
  void choose(int wanted) {
    layout()
        .ifPresent(
            layout -> {
              int row = Math.max(0, Math.min(wanted, layout.content().lanes().size() - 1));
              chosen = layout.content().lane(row).name();
              ScrollBar bar = canvas.getVerticalBar();
              bar.setSelection(Math.min(row, Math.max(layout.firstRow(), row - layout.rows())));
              // Rows differ in height, so only a new layout tells whether it is in sight.
              for (int top = bar.getSelection();
                  top < row
                      && layout().filter(now -> now.firstRow() + now.rows() <= row).isPresent(); ) {
                bar.setSelection(++top);
              }
              canvas.redraw();
            });
  }

  Optional<PlotLayout> layout() {
    int scrolledTo = canvas.getVerticalBar().getSelection();
    return content
        .filter(shown -> !shown.lanes().isEmpty())
        .map(shown -> PlotLayout.of(shown, window(), canvas.getClientArea(), line, scrolledTo));
  }

  private void refresh() {
    ScrollBar bar = canvas.getVerticalBar();
    int all = content.map(shown -> shown.lanes().size()).orElse(0);
    int rows = layout().map(PlotLayout::lastPage).orElse(1);
    bar.setValues(bar.getSelection(), 0, Math.max(1, all), rows, 1, rows);
    canvas.redraw();
  }

  private void paint(GC gc) {
    gc.setBackground(Colour.BACKGROUND.color());
    gc.fillRectangle(canvas.getClientArea());
    layout()
        .ifPresent(
            layout -> {
              PlotPainter painter = new PlotPainter(gc, layout, small);
              painter.paint(cursor, chosenRow(), inSeconds);
              gestures.paint(painter);
            });
  }

  /** All of a lane's name and values, which the room beside it may have cut short. */
  private String tipAt(int x, int y) {
    PlotLayout layout = layout().filter(shown -> x < shown.area().x).orElse(null);
    OptionalInt row = layout == null ? OptionalInt.empty() : layout.rowAt(y);
    if (layout == null || row.isEmpty()) {
      return "";
    }
    PlotContent shown = layout.content();
    LaneReadout values = shown.picture().readout(shown.lanes().get(row.getAsInt()));
    RunPair pair = shown.picture().pair();
    return LegacyActionTools.escapeMnemonics(
        shown.filter().describe(shown.lane(row.getAsInt()).name())
            + tipLine(pair.run().title(), values.value())
            + tipLine(pair.reference().map(SignalRun::title).orElse(""), values.reference())
            + tipLine("difference", values.difference())
            + tipLine("within tolerance", values.band()));
  }

  private static String tipLine(String name, String value) {
    return value.isEmpty() ? "" : "\n" + name + ": " + value;
  }
}
