package org.covey.ui.testedit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.util.Geometry;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Slider;

/** Draws a test's steps with the selection, and scrolls its inputs and its outputs. */
final class StepCanvas {
  /** So that the first column of a pane can hold the pane's title. */
  private static final int NARROWEST_FIRST = 9;

  private final Composite frame;
  private final DataGrid grid;
  private final Composite bars;
  private final List<Slider> sliders = new ArrayList<>();
  private final List<ColumnPane> panes = new ArrayList<>();
  private StepGrid wanted;
  private StepGrid drawn;
  private List<Integer> widths = List.of();
  private boolean offersChoices;

  /** The content has no columns in sight yet; this class chooses them. */
  StepCanvas(Composite parent, StepGrid first) {
    wanted = first;
    drawn = first;
    frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(frame);
    grid = new DataGrid(frame, first);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(control());
    bars = new Composite(frame, SWT.NONE);
    for (int pane = 0; pane < 2; pane++) {
      int own = pane;
      Slider slider = new Slider(bars, SWT.HORIZONTAL | SWT.NO_FOCUS);
      slider.addListener(SWT.Selection, event -> scroll(own, slider.getSelection()));
      sliders.add(slider);
      panes.add(new ColumnPane(0, List.of(), 0, 0));
    }
    GridDataFactory.fillDefaults()
        .hint(1, sliders.get(0).computeSize(SWT.DEFAULT, SWT.DEFAULT).y)
        .applyTo(bars);
    frame.setTabList(new Control[] {control()});
    Colour.follow(control(), () -> control().setBackground(Colour.BACKGROUND.color()));
    control().addListener(SWT.Resize, event -> Ui.later(this::fit));
    control().addListener(SWT.Paint, event -> decorate(event.gc));
    control().addListener(SWT.MouseHorizontalWheel, this::wheel);
    control().addListener(SWT.FocusIn, event -> control().redraw());
    control().addListener(SWT.FocusOut, event -> control().redraw());
  }

  Composite frame() {
    return frame;
  }

  NatTable control() {
    return grid.control();
  }

  int page() {
    return grid.page();
  }

  /** The arrow of a list is drawn in the cursor's cell if that offers choices. */
  void show(StepGrid next, boolean withArrow) {
    if (next.cells() != wanted.cells()
        || !next.shown().equals(wanted.shown())
        || widths.isEmpty()) {
      widths =
          IntStream.range(0, next.shown().size()).mapToObj(place -> widthOf(next, place)).toList();
    }
    wanted = next;
    offersChoices = withArrow;
    fit();
  }

  private int widthOf(StepGrid content, int place) {
    StepCells cells = content.cells();
    int column = content.shown().get(place);
    boolean isFirst =
        place > 0 && cells.roleOf(column) != cells.roleOf(content.shown().get(place - 1));
    return Math.max(isFirst ? NARROWEST_FIRST : 0, cells.width(column)) + grid.padding();
  }

  private void fit() {
    if (frame.isDisposed() || widths.isEmpty()) {
      return;
    }
    int margin =
        IntStream.range(-wanted.headerColumns(), 0)
            .map(column -> wanted.width(column) + grid.padding())
            .sum();
    int repeat =
        Math.min(
            widths.get(0), Math.max(NARROWEST_FIRST + grid.padding(), (grid.room() - margin) / 3));
    int room = Math.max(2 * (NARROWEST_FIRST + grid.padding()), grid.room() - margin - repeat);
    int split =
        1
            + (int)
                wanted.shown().stream()
                    .filter(column -> wanted.cells().roleOf(column) == Role.INPUT)
                    .count();
    List<Integer> inputs = widths.subList(1, split);
    List<Integer> outputs = widths.subList(split, widths.size());
    int share = ColumnPane.share(inputs, outputs, room);
    panes.set(0, new ColumnPane(1, inputs, share, panes.get(0).offset()));
    panes.set(1, new ColumnPane(split, outputs, room - share, panes.get(1).offset()));
    List<Integer> places = new ArrayList<>(List.of(0));
    List<Integer> seen = new ArrayList<>(List.of(repeat));
    for (ColumnPane pane : panes) {
      List<Integer> own = pane.inSight();
      IntStream.range(0, own.size()).forEach(i -> places.add(pane.first() + pane.offset() + i));
      seen.addAll(own);
    }
    seen.replaceAll(width -> width - grid.padding());
    drawn = wanted.withInSight(places, seen);
    grid.show(drawn);
    placeSliders();
  }

  private void placeSliders() {
    int column = 1;
    for (int i = 0; i < panes.size(); i++) {
      ColumnPane pane = panes.get(i);
      Slider slider = sliders.get(i);
      int count = pane.inSight().size();
      slider.setVisible(pane.scrolls());
      if (pane.scrolls()) {
        Rectangle span = grid.boundsOf(0, column).union(grid.boundsOf(0, column + count - 1));
        slider.setBounds(span.x, 0, span.width, ((GridData) bars.getLayoutData()).heightHint);
        slider.setValues(
            pane.offset(),
            0,
            pane.widths().size(),
            pane.widths().size() - pane.lastOffset(),
            1,
            count);
      }
      column += count;
    }
    Ui.setShown(bars, panes.stream().anyMatch(ColumnPane::scrolls));
  }

  private void scroll(int pane, int offset) {
    control().forceFocus();
    panes.set(pane, panes.get(pane).scrolledTo(offset));
    fit();
  }

  private void wheel(Event event) {
    int pane = placeAt(event).filter(at -> at.x < panes.get(1).first()).isPresent() ? 0 : 1;
    scroll(pane, panes.get(pane).offset() - Integer.signum(event.count));
  }

  void reveal(int row, int place) {
    if (!control().getClientArea().isEmpty()) {
      panes.replaceAll(pane -> pane.revealing(place));
      fit();
      grid.scrollTo(row);
    }
  }

  /** The place and the row under the pointer. Those of a header are negative. */
  Optional<Point> placeAt(Event event) {
    return grid.cellAt(event)
        .map(at -> new Point(at.x < 0 ? at.x : drawn.inSight().get(at.x), at.y));
  }

  /** Empty if the column is scrolled away. */
  Optional<Rectangle> boundsOf(int row, int place) {
    int column = drawn.inSight().indexOf(place);
    return column < 0 || row >= drawn.rows()
        ? Optional.empty()
        : Optional.of(grid.boundsOf(row, column));
  }

  /** Where a click opens the list of the cursor's choices. */
  Optional<Rectangle> arrow() {
    return boundsOf(drawn.selection().row(), drawn.selection().column())
        .filter(any -> offersChoices)
        .map(box -> new Rectangle(box.x + box.width - box.height, box.y, box.height, box.height));
  }

  private void decorate(GC gc) {
    Rectangle area = control().getClientArea();
    int bottom =
        drawn.rows() == 0 || drawn.columns() == 0
            ? 0
            : grid.boundsOf(drawn.rows() - 1, 0).y + grid.boundsOf(0, 0).height;
    gc.setForeground(Colour.LINE.color());
    for (int column = 0; column < drawn.columns(); column++) {
      if (drawn.startsGroup(column)) {
        int x = grid.boundsOf(0, column).x - 1;
        gc.drawLine(x, 0, x, Math.min(area.height, bottom - 1));
      }
    }
    Rectangle body = new Rectangle(0, grid.headerHeight(), area.width, area.height);
    gc.setClipping(body.intersection(gc.getClipping()));
    Colour ink = control().isFocusControl() ? Colour.SELECTED : Colour.MUTED;
    gc.setForeground(ink.color());
    gc.setBackground(ink.color());
    gc.setLineWidth(2);
    boundsOf(drawn.selection().row(), drawn.selection().column())
        .ifPresent(box -> gc.drawRectangle(box.x + 1, box.y + 1, box.width - 3, box.height - 3));
    arrow()
        .map(Geometry::centerPoint)
        .ifPresent(
            at ->
                gc.fillPolygon(
                    new int[] {at.x - 3, at.y - 2, at.x + 5, at.y - 2, at.x + 1, at.y + 3}));
  }
}
