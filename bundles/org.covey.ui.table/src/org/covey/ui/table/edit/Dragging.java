package org.covey.ui.table.edit;

import java.util.Optional;
import org.covey.ui.look.Ink;
import org.covey.ui.table.grid.Cell;
import org.covey.ui.table.grid.Grid;
import org.covey.ui.table.grid.Sheet;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.nebula.widgets.nattable.ui.action.IDragMode;
import org.eclipse.swt.SWT;
import org.eclipse.swt.events.MouseEvent;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;

/** Moves a column by its header, and a row or a variable by its label. */
final class Dragging implements IDragMode {
  private static final int BAR = 3;

  private final Grid grid;
  private final Commands commands;
  private Cell from = Cell.CORNER;
  private Cell to = Cell.CORNER;

  private Dragging(Grid grid, Commands commands) {
    this.grid = grid;
    this.commands = commands;
  }

  static void install(Grid grid, Commands commands) {
    Dragging dragging = new Dragging(grid, commands);
    grid.control()
        .getUiBindingRegistry()
        .registerFirstMouseDragMode(
            (table, event, regions) ->
                event.button == 1
                    && (event.stateMask & SWT.MODIFIER_MASK) == 0
                    && dragging.handleAt(event).isPresent(),
            dragging);
    grid.control().addOverlayPainter((gc, layer) -> dragging.paintTarget(gc));
  }

  private Optional<Cell> handleAt(MouseEvent event) {
    Sheet sheet = grid.sheet();
    return grid.cellAt(event.x, event.y)
        .filter(cell -> sheet.isEditable())
        .filter(
            cell ->
                cell.isHeader()
                    ? sheet.columnOf(cell).isPresent()
                    : cell.isLabel() && sheet.lineOf(cell).group() >= 0);
  }

  @Override
  public void mouseDown(NatTable table, MouseEvent event) {
    from = handleAt(event).orElse(Cell.CORNER);
    to = from;
  }

  @Override
  public void mouseMove(NatTable table, MouseEvent event) {
    Optional<Cell> under = from.isHeader() ? grid.cellAt(event.x, 0) : grid.cellAt(0, event.y);
    under.filter(cell -> !cell.equals(Cell.CORNER)).ifPresent(cell -> to = cell);
    table.redraw();
  }

  @Override
  public void mouseUp(NatTable table, MouseEvent event) {
    mouseMove(table, event);
    Cell start = from;
    from = to;
    if (start.equals(to) || start.equals(Cell.CORNER)) {
      return;
    }
    if (start.isHeader()) {
      commands.moveColumn(start, to.column());
    } else {
      commands.moveLine(start, to);
    }
  }

  private void paintTarget(GC gc) {
    if (from.equals(to)) {
      return;
    }
    Rectangle box = grid.boundsOf(to);
    NatTable table = grid.control();
    gc.setBackground(Ink.SELECTED.color());
    if (from.isHeader()) {
      int x = to.column() > from.column() ? box.x + box.width - BAR : box.x;
      gc.fillRectangle(x, 0, BAR, table.getHeight());
    } else {
      int y = to.line() > from.line() ? box.y + box.height - BAR : box.y;
      gc.fillRectangle(0, y, table.getWidth(), BAR);
    }
  }
}
