package org.covey.ui.testedit;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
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
  private static final int NARROWEST_PANE = 70;
  private static final int TITLE_INDENT = 5;
  private static final String NARROW_TITLE = "0".repeat(13);

  private final Composite frame;
  private final DataGrid grid;
  private final Composite bars;
  private final List<Slider> sliders = new ArrayList<>();
  private final List<ColumnPane> panes = new ArrayList<>();
  private StepGrid wanted;
  private StepGrid drawn;
  private List<Integer> widths = List.of();
  private List<Integer> cellWidths = List.of();
  private List<Integer> titleWidths = List.of();
  private int narrowTitle;
  private StepGrid measured;
  private List<Integer> margin = List.of();
  private boolean offersChoices;

  /** The place and the row to scroll to once the grid has a size. */
  private Optional<Point> unrevealed = Optional.empty();

  /** The content has no columns in sight yet; this class chooses them. */
  StepCanvas(Composite parent, StepGrid first) {
    wanted = first;
    drawn = first;
    measured = first;
    frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(frame);
    grid = new DataGrid(frame, first);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(control());
    bars = new Composite(frame, SWT.NONE);
    for (int pane = 0; pane < 2; pane++) {
      int own = pane;
      Slider slider = new Slider(bars, SWT.HORIZONTAL | SWT.NO_FOCUS);
      slider.addListener(SWT.Selection, event -> scroll(own, slider.getSelection()));
      slider.pack();
      slider.setVisible(false);
      sliders.add(slider);
      panes.add(new ColumnPane(0, List.of(), 0, 0, 0));
    }
    GridDataFactory.fillDefaults()
        .hint(1, sliders.get(0).computeSize(SWT.DEFAULT, SWT.DEFAULT).y)
        .applyTo(bars);
    frame.setTabList(new Control[] {control()});
    Colour.follow(control(), () -> control().setBackground(Colour.BACKGROUND.color()));
    control().addListener(SWT.Resize, event -> Ui.later(this::resized));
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

  /**
   * The arrow of a list is drawn in the cursor's cell if that offers choices. Columns keep their
   * widths under a cell that is being typed.
   */
  void show(StepGrid next, boolean withArrow, boolean isTyping) {
    if ((next.cells() != measured.cells() && !isTyping)
        || !next.shown().equals(measured.shown())
        || margin.size() != next.headerColumns()) {
      measured = next;
      cellWidths =
          next.shown().stream().map(column -> grid.widthFor(next.samples(column))).toList();
      titleWidths =
          next.shown().stream()
              .map(column -> grid.widthFor(List.of(next.cells().title(column))))
              .toList();
      narrowTitle = grid.widthFor(List.of(NARROW_TITLE));
      margin =
          IntStream.range(-next.headerColumns(), 0)
              .mapToObj(column -> grid.widthFor(next.marginSamples(column)))
              .toList();
    }
    wanted = next;
    offersChoices = withArrow;
    int cursor = next.selection().column();
    boolean wasInSight = drawn.selection().column() == cursor && drawn.inSight().contains(cursor);
    fit();
    if (wasInSight && !drawn.inSight().contains(cursor)) {
      // A column grows when it shows a wrong value.
      panes.replaceAll(pane -> pane.revealing(cursor));
      fit();
    }
  }

  private void resized() {
    if (!frame.isDisposed()) {
      fit();
      unrevealed.ifPresent(at -> reveal(Math.min(at.y, Math.max(0, drawn.rows() - 1)), at.x));
    }
  }

  private void fit() {
    int all =
        control().getClientArea().width - margin.stream().mapToInt(Integer::intValue).sum() - 1;
    widths = widthsWithTitlesOf(Integer.MAX_VALUE);
    if (widths.stream().mapToInt(Integer::intValue).sum() > all) {
      // More columns in sight are worth the middle of a long name, which its tip still has.
      widths = widthsWithTitlesOf(narrowTitle);
    }
    int repeat = Math.min(widths.get(0), Math.max(NARROWEST_PANE, all / 3));
    int room = Math.max(2 * NARROWEST_PANE, all - repeat);
    int split =
        1
            + (int)
                wanted.shown().stream()
                    .filter(column -> wanted.cells().roleOf(column) == Role.INPUT)
                    .count();
    int share =
        ColumnPane.share(widths.subList(1, split), widths.subList(split, widths.size()), room);
    panes.set(0, pane(1, split, share, panes.get(0).offset()));
    panes.set(1, pane(split, widths.size(), room - share, panes.get(1).offset()));
    Map<Integer, Integer> seen = new TreeMap<>(Map.of(0, repeat));
    panes.forEach(pane -> seen.putAll(pane.inSight()));
    drawn =
        wanted.withInSight(
            List.copyOf(seen.keySet()),
            Stream.concat(margin.stream(), seen.values().stream()).toList());
    grid.show(drawn);
    placeSliders();
  }

  private List<Integer> widthsWithTitlesOf(int most) {
    return Streams.zip(
            cellWidths.stream(),
            titleWidths.stream(),
            (cells, title) -> Math.max(cells, Math.min(title, most)))
        .toList();
  }

  private ColumnPane pane(int first, int end, int room, int offset) {
    int pinned =
        (int)
            wanted.shown().subList(first, end).stream().takeWhile(wanted.cells()::isPinned).count();
    return new ColumnPane(first, widths.subList(first, end), pinned, room, offset);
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
    unrevealed = Optional.of(new Point(place, row));
    if (control().getClientArea().height > grid.headerHeight()) {
      unrevealed = Optional.empty();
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
    gc.setFont(JFaceResources.getDefaultFont());
    Rectangle clip = gc.getClipping();
    for (StepGrid.Group group : drawn.groups()) {
      Rectangle span = grid.boundsOf(0, group.first()).union(grid.boundsOf(0, group.last()));
      gc.setClipping(clip);
      gc.setForeground(Colour.LINE.color());
      gc.drawLine(span.x - 1, 0, span.x - 1, Math.min(area.height, bottom - 1));
      Rectangle title = new Rectangle(span.x, 0, span.width - 1, span.height - 1);
      gc.setClipping(title.intersection(clip));
      gc.setBackground(Colour.PANEL.color());
      gc.fillRectangle(title);
      gc.setForeground(Colour.MUTED.color());
      gc.drawString(
          group.title(),
          span.x + TITLE_INDENT,
          (span.height - gc.getFontMetrics().getHeight()) / 2,
          true);
    }
    Rectangle body = new Rectangle(0, grid.headerHeight(), area.width, area.height);
    gc.setClipping(body.intersection(clip));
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
