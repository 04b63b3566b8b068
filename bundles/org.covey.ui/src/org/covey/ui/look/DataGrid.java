package org.covey.ui.look;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.nebula.widgets.nattable.config.CellConfigAttributes;
import org.eclipse.nebula.widgets.nattable.data.IDataProvider;
import org.eclipse.nebula.widgets.nattable.grid.layer.ColumnHeaderLayer;
import org.eclipse.nebula.widgets.nattable.grid.layer.DimensionallyDependentLayer;
import org.eclipse.nebula.widgets.nattable.grid.layer.GridLayer;
import org.eclipse.nebula.widgets.nattable.grid.layer.RowHeaderLayer;
import org.eclipse.nebula.widgets.nattable.layer.DataLayer;
import org.eclipse.nebula.widgets.nattable.layer.ILayer;
import org.eclipse.nebula.widgets.nattable.layer.NoScalingDpiConverter;
import org.eclipse.nebula.widgets.nattable.layer.command.ConfigureScalingCommand;
import org.eclipse.nebula.widgets.nattable.selection.SelectionLayer;
import org.eclipse.nebula.widgets.nattable.selection.event.ColumnSelectionEvent;
import org.eclipse.nebula.widgets.nattable.selection.event.ISelectionEvent;
import org.eclipse.nebula.widgets.nattable.selection.event.RowSelectionEvent;
import org.eclipse.nebula.widgets.nattable.viewport.ViewportLayer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.FontMetrics;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;

/** A table with frozen headers that asks only for the cells in sight. */
public final class DataGrid {
  /** The row or the column of a choice that was made in a header. */
  public static final int HEADER = -1;

  private static final int PADDING = 6;

  /** What a grid shows. Rows below 0 are the header's, and so are columns below 0. */
  public interface Content {
    int rows();

    int columns();

    int headerRows();

    int headerColumns();

    /** In average characters, or else the whole column's in pixels. */
    int width(int column);

    default boolean countsPixels() {
      return false;
    }

    Cell cell(int row, int column);

    /** How many lines of text a row of the header has. */
    default int lines(int headerRow) {
      return 1;
    }

    default String tip(int row, int column) {
      return "";
    }
  }

  /** A cell's look. The alignment is {@code SWT.LEFT}, {@code SWT.CENTER} or {@code SWT.RIGHT}. */
  public record Cell(String text, int alignment, Colour ink, Colour fill) {
    public static Cell header(String text, int alignment) {
      return new Cell(text, alignment, Colour.TEXT, Colour.PANEL);
    }

    /** What is copied to the clipboard. */
    @Override
    public String toString() {
      return text;
    }
  }

  /** Hears of a cell that the user points at. */
  public interface Choice {
    void chosen(int row, int column);
  }

  private final FontMetrics font;
  private final DataLayer body = new DataLayer(new Region(false, false));
  private final DataLayer top = new DataLayer(new Region(true, false));
  private final DataLayer left = new DataLayer(new Region(false, true));
  private final DataLayer corner = new DataLayer(new Region(true, true));
  private final SelectionLayer selection;
  private final ViewportLayer viewport;
  private final NatTable table;
  private Content content;
  private boolean revealing;

  /** A grid to read, in which the user selects cells. */
  public DataGrid(Composite parent, Content content, Choice selected, Choice opened) {
    this(parent, content, true);
    table.addListener(
        SWT.MouseDoubleClick, event -> cellAt(event).ifPresent(at -> opened.chosen(at.y, at.x)));
    selection.addLayerListener(
        event -> {
          if (event instanceof ISelectionEvent) {
            table.redraw();
            announce(event, selected);
          }
        });
  }

  /** A grid that only paints and scrolls, for an owner that takes the mouse and the keys. */
  public DataGrid(Composite parent, Content content) {
    this(parent, content, false);
  }

  private DataGrid(Composite parent, Content content, boolean selects) {
    this.content = content;
    GC gc = new GC(parent);
    font = gc.getFontMetrics();
    gc.dispose();
    measure();
    selection = new SelectionLayer(body, selects);
    viewport = new ViewportLayer(selection);
    ILayer columns = new ColumnHeaderLayer(top, viewport, selection, selects);
    // Its default would swallow clicks near a row's edge, to resize the row.
    ILayer rows = new RowHeaderLayer(left, viewport, selection, false);
    ILayer both = new DimensionallyDependentLayer(corner, rows, columns);
    table = new NatTable(parent, new GridLayer(viewport, columns, rows, both, false), false);
    table.addConfiguration(new DataGridPainter());
    table.configure();
    // Sizes come from the font, which is scaled already.
    table.doCommand(new ConfigureScalingCommand(new NoScalingDpiConverter()));
    // Bars that hide themselves would not tell that there is more.
    table.setScrollbarsMode(SWT.NONE);
    Colour.follow(
        table,
        () ->
            table
                .getConfigRegistry()
                .registerConfigAttribute(
                    CellConfigAttributes.GRID_LINE_COLOR, Colour.GRID.color()));

    table.addListener(SWT.MouseDown, event -> showTip(Optional.empty()));
    table.addListener(SWT.MouseWheel, event -> showTip(Optional.empty()));
    table.addListener(SWT.MouseMove, event -> showTip(cellAt(event)));
  }

  private void announce(Object event, Choice selected) {
    var anchor = selection.getSelectionAnchor();
    if (!revealing && anchor.rowPosition >= 0) {
      selected.chosen(
          event instanceof ColumnSelectionEvent ? HEADER : anchor.rowPosition,
          event instanceof RowSelectionEvent ? HEADER : anchor.columnPosition);
    }
  }

  private void measure() {
    for (DataLayer layer : List.of(body, top, left, corner)) {
      layer.setDefaultRowHeight(font.getHeight() + PADDING);
    }
    for (int i = 0; i < content.headerRows(); i++) {
      int height = content.lines(i - content.headerRows()) * font.getHeight() + PADDING;
      top.setDefaultRowHeightByPosition(i, height);
      corner.setDefaultRowHeightByPosition(i, height);
    }
    for (int i = -content.headerColumns(); i < content.columns(); i++) {
      int width =
          content.countsPixels()
              ? content.width(i)
              : (int) (content.width(i) * font.getAverageCharacterWidth()) + 2 * PADDING;
      for (DataLayer layer : i < 0 ? List.of(left, corner) : List.of(body, top)) {
        layer.setDefaultColumnWidthByPosition(i < 0 ? i + content.headerColumns() : i, width);
      }
    }
  }

  /** Shows other cells, and stays scrolled as far down as it was. */
  public void show(Content next) {
    int scrolled = viewport.getOrigin().getY();
    content = next;
    measure();
    // NatTable's own structural refresh visits every row, and a test may have a million.
    viewport.invalidateHorizontalStructure();
    viewport.invalidateVerticalStructure();
    viewport.setOriginY(
        Math.max(0, Math.min(scrolled, body.getHeight() - viewport.getClientAreaHeight())));
    viewport.recalculateScrollBars();
    table.redraw();
  }

  /** How many pixels a column needs for the widest of these texts. */
  public int widthFor(List<String> texts) {
    GC gc = new GC(table);
    gc.setFont(JFaceResources.getDefaultFont());
    int widest =
        texts.stream().mapToInt(text -> gc.textExtent(text, SWT.DRAW_DELIMITER).x).max().orElse(0);
    gc.dispose();
    return widest + 2 * PADDING;
  }

  /** How many rows fit below the header. */
  public int page() {
    return Math.max(
        1, (table.getClientArea().height - top.getHeight()) / (font.getHeight() + PADDING));
  }

  /** Where a cell of the body is drawn, or would be. */
  public Rectangle boundsOf(int row, int column) {
    return new Rectangle(
        left.getWidth() + body.getStartXOfColumnPosition(column) - viewport.getOrigin().getX(),
        top.getHeight() + body.getStartYOfRowPosition(row) - viewport.getOrigin().getY(),
        body.getColumnWidthByPosition(column),
        body.getRowHeightByPosition(row));
  }

  /** How far it is scrolled, in pixels. */
  Point origin() {
    return new Point(viewport.getOrigin().getX(), viewport.getOrigin().getY());
  }

  void scrollTo(Point origin) {
    viewport.setOriginX(origin.x);
    viewport.setOriginY(origin.y);
  }

  boolean hasSizeOf(Content other) {
    return content.rows() == other.rows() && content.columns() == other.columns();
  }

  public int headerHeight() {
    return top.getHeight();
  }

  public void scrollTo(int row) {
    if (table.getClientArea().height > top.getHeight()) {
      viewport.moveRowPositionIntoViewport(row);
    }
  }

  public NatTable control() {
    return table;
  }

  /** Selects a row's cell and scrolls to it, without telling anyone. */
  public void reveal(int row, int column) {
    revealing = true;
    selection.selectCell(column, row, false, false);
    viewport.moveCellPositionIntoViewport(column, row);
    revealing = false;
    table.redraw();
  }

  /** The column and the row under the pointer. */
  public Optional<Point> cellAt(Event event) {
    int row = table.getRowPositionByY(event.y);
    int column = table.getColumnPositionByX(event.x);
    if (row < 0 || column < 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Point(
            column < content.headerColumns()
                ? column - content.headerColumns()
                : table.getColumnIndexByPosition(column),
            row < content.headerRows()
                ? row - content.headerRows()
                : table.getRowIndexByPosition(row)));
  }

  private void showTip(Optional<Point> cell) {
    table.setToolTipText(
        cell.map(at -> LegacyActionTools.escapeMnemonics(content.tip(at.y, at.x))).orElse(""));
  }

  /** One of the four parts that the frozen headers divide the grid into. */
  private final class Region implements IDataProvider {
    private final boolean isTop;
    private final boolean isLeft;

    Region(boolean isTop, boolean isLeft) {
      this.isTop = isTop;
      this.isLeft = isLeft;
    }

    @Override
    public Object getDataValue(int column, int row) {
      return content.cell(
          isTop ? row - getRowCount() : row, isLeft ? column - getColumnCount() : column);
    }

    @Override
    public void setDataValue(int column, int row, Object value) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int getColumnCount() {
      return isLeft ? content.headerColumns() : content.columns();
    }

    @Override
    public int getRowCount() {
      return isTop ? content.headerRows() : content.rows();
    }
  }
}
