package org.covey.ui.plot;

import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.covey.ui.trace.StepWindow;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** What the mouse and the keys do in the plot. */
final class PlotGestures {
  private static final double WHEEL_ZOOM = 1.5;
  private static final double PAN = 0.2;
  private static final int LEAST_RANGE = 4;

  private final PlotCanvas plot;
  private final PlotCanvas.PlotOwner owner;
  private @Nullable PlotDrag drag;

  private enum DragPurpose {
    SCRUB,
    PAN,
    ZOOM,
    DRAW
  }

  /** It keeps the layout that it began in, so that the scales stay put under the pointer. */
  private record PlotDrag(
      DragPurpose purpose, PlotLayout layout, int fromX, int fromY, int toX, int toY) {
    int row() {
      return layout.rowAt(fromY).orElseThrow();
    }

    PenStroke stroke() {
      TimeScale scale = layout.scale();
      return PenStroke.between(
          layout.content().lane(row()).signal(),
          layout.levels(row()),
          scale.step(fromX),
          fromY,
          scale.step(toX),
          toY);
    }
  }

  PlotGestures(PlotCanvas plot, PlotCanvas.PlotOwner owner) {
    this.plot = plot;
    this.owner = owner;
    Canvas canvas = plot.control();
    on(SWT.MouseDown, this::press);
    on(SWT.MouseMove, this::move);
    on(SWT.MouseWheel, this::wheel);
    on(SWT.MouseHorizontalWheel, (event, layout) -> pan(-Integer.signum(event.count)));
    on(SWT.KeyDown, this::key);
    canvas.addListener(SWT.MouseUp, event -> release());
    canvas.addListener(
        SWT.Traverse,
        event ->
            event.doit |=
                event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
  }

  private void on(int type, BiConsumer<Event, PlotLayout> action) {
    plot.control()
        .addListener(type, event -> plot.layout().ifPresent(shown -> action.accept(event, shown)));
  }

  private void press(Event event, PlotLayout layout) {
    plot.control().setFocus();
    OptionalInt row = layout.rowAt(event.y);
    if (event.x < layout.area().x || event.button > 2) {
      row.ifPresent(plot::choose);
      if (event.button == 1 && event.count == 2 && row.isPresent()) {
        plot.chosenSignal().ifPresent(owner::togglePin);
      }
      return;
    }
    drag = new PlotDrag(purposeOf(event, layout), layout, event.x, event.y, event.x, event.y);
    move(event, layout);
  }

  private static DragPurpose purposeOf(Event event, PlotLayout layout) {
    if (event.button == 2 || (event.stateMask & SWT.MOD1) != 0 || event.y >= layout.bottom()) {
      return DragPurpose.PAN;
    } else if ((event.stateMask & SWT.SHIFT) != 0) {
      return DragPurpose.ZOOM;
    }
    return canDraw(event, layout) ? DragPurpose.DRAW : DragPurpose.SCRUB;
  }

  private static boolean canDraw(Event event, PlotLayout layout) {
    return event.x >= layout.area().x
        && layout.rowAt(event.y).stream().anyMatch(layout.content()::canDraw);
  }

  private void move(Event event, PlotLayout layout) {
    Canvas canvas = plot.control();
    if (drag == null) {
      canvas.setCursor(
          canDraw(event, layout) ? canvas.getDisplay().getSystemCursor(SWT.CURSOR_CROSS) : null);
      return;
    }
    drag = new PlotDrag(drag.purpose, drag.layout, drag.fromX, drag.fromY, event.x, event.y);
    TimeScale scale = drag.layout.scale();
    double moved = scale.position(drag.fromX) - scale.position(event.x);
    switch (drag.purpose) {
      case SCRUB -> owner.seek(scale.step(event.x));
      case PAN -> plot.change(any -> scale.window().moved(moved));
      case ZOOM, DRAW -> canvas.redraw();
    }
  }

  private void release() {
    PlotDrag done = drag;
    drag = null;
    plot.control().redraw();
    if (done != null && done.purpose == DragPurpose.DRAW) {
      owner.draw(done.stroke());
    } else if (done != null
        && done.purpose == DragPurpose.ZOOM
        && Math.abs(done.toX - done.fromX) >= LEAST_RANGE) {
      TimeScale scale = done.layout.scale();
      plot.change(
          any ->
              new StepWindow(
                  scale.step(Math.min(done.fromX, done.toX)) - 1.0,
                  (double) scale.step(Math.max(done.fromX, done.toX))));
    }
  }

  private void wheel(Event event, PlotLayout layout) {
    int notch = Integer.signum(event.count);
    if ((event.stateMask & SWT.MOD1) != 0) {
      double point = layout.scale().position(Math.max(event.x, layout.area().x));
      plot.change(window -> window.zoomed(Math.pow(WHEEL_ZOOM, notch), point));
      event.doit = false;
    } else if ((event.stateMask & SWT.SHIFT) != 0) {
      pan(-notch);
      event.doit = false;
    }
  }

  private void pan(int direction) {
    plot.change(window -> window.moved(direction * PAN * window.span()));
  }

  private void key(Event event, PlotLayout layout) {
    boolean shifted = (event.stateMask & SWT.SHIFT) != 0;
    boolean isKnown = true;
    switch (event.keyCode) {
      case SWT.ARROW_LEFT, SWT.ARROW_RIGHT -> {
        int direction = event.keyCode == SWT.ARROW_LEFT ? -1 : 1;
        if (shifted) {
          pan(direction);
        } else {
          long stride = Math.max(1, Math.round(layout.scale().window().span() / 20));
          owner.shift(direction * ((event.stateMask & SWT.MOD1) != 0 ? stride : 1));
        }
      }
      case SWT.HOME -> owner.seek(1);
      case SWT.END -> owner.seek(Long.MAX_VALUE);
      case SWT.ARROW_UP -> plot.choose(plot.chosenRow() - 1);
      case SWT.ARROW_DOWN -> plot.choose(plot.chosenRow() + 1);
      case SWT.PAGE_UP -> plot.choose(plot.chosenRow() - layout.rows());
      case SWT.PAGE_DOWN -> plot.choose(plot.chosenRow() + layout.rows());
      case SWT.CR -> plot.chosenSignal().ifPresent(owner::togglePin);
      case SWT.ESC -> {
        drag = null;
        plot.control().redraw();
      }
      default -> isKnown = typed(Character.toLowerCase(event.character));
    }
    // Else GTK would also scroll, or move the focus.
    event.doit = !isKnown;
  }

  private boolean typed(char character) {
    switch (character) {
      case '+', '=' -> plot.zoomIn();
      case '-' -> plot.zoomOut();
      case ' ' -> plot.fit();
      case 'n' -> owner.findDifference(true);
      case 'p' -> owner.findDifference(false);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** What the drag under way will do. */
  void paint(PlotPainter painter) {
    if (drag != null && drag.purpose == DragPurpose.ZOOM) {
      painter.paintRange(drag.fromX, Math.max(drag.layout.area().x, drag.toX));
    } else if (drag != null && drag.purpose == DragPurpose.DRAW) {
      painter.paintStroke(drag.row(), drag.layout.levels(drag.row()), drag.stroke());
    }
  }
}
