package org.covey.ui.table.grid;

import static org.covey.ui.table.grid.CellMetrics.INDENT;
import static org.covey.ui.table.grid.CellMetrics.PADDING;

import java.util.Optional;
import org.covey.report.diagram.paint.StatusBadge;
import org.covey.ui.look.Colour;
import org.covey.ui.look.StatusLook;
import org.covey.ui.table.grid.GridLine.Role;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;

/** Draws cells. Whatever has a colour has a shape too. */
final class CellPainter {
  private static final String FIRED = "\u25bc";
  private static final int FLAG = 9;
  private static final int DOT = 8;

  private final TableGrid grid;
  private final CellMetrics metrics;

  CellPainter(TableGrid grid, CellMetrics metrics) {
    this.grid = grid;
    this.metrics = metrics;
  }

  /** The goal is that of the cell's column, or empty. */
  void paint(GC gc, Rectangle box, GridCell cell, String goal) {
    GridSheet sheet = grid.sheet();
    GridOverlay overlay = grid.overlay();
    boolean fired = overlay.fired().contains(goal);
    Colour fill = fill(cell, goal, fired);
    if (fill != Colour.BACKGROUND) {
      gc.setBackground(fill.color());
      gc.fillRectangle(box);
    }
    if (cell.isLabel()) {
      paintLabel(gc, box, sheet.lineOf(cell));
    } else if (cell.isHeader()) {
      paintHeader(gc, box, sheet.textOf(cell), goal);
    } else if (sheet.takesTags(cell)) {
      Rectangle strip =
          new Rectangle(box.x, box.y + (box.height - metrics.textHeight) / 2, box.width, 0);
      centre(gc, metrics.plain, strip, sheet.textOf(cell), Colour.TEXT);
    } else if (sheet.isMarked(cell)) {
      gc.setBackground((fired ? Colour.ACTIVE : bulletInk(goal)).color());
      gc.setAntialias(SWT.ON);
      Rectangle bullet = bulletIn(box);
      gc.fillOval(bullet.x, bullet.y, bullet.width, bullet.height);
    } else if (sheet.addsColumn(cell) && overlay.stressed().contains(cell)) {
      gc.setForeground(Colour.ERROR.color());
      gc.setAntialias(SWT.ON);
      Rectangle bullet = bulletIn(box);
      gc.drawOval(bullet.x, bullet.y, bullet.width, bullet.height);
    }
    if (overlay.warnings().containsKey(cell)) {
      int right = box.x + box.width;
      gc.setBackground(Colour.ERROR.color());
      gc.fillPolygon(new int[] {right - FLAG, box.y, right, box.y, right, box.y + FLAG});
    }
    if (cell.equals(grid.cursor())) {
      gc.setForeground(Colour.SELECTED.color());
      gc.setLineWidth(2);
      gc.drawRectangle(box.x + 1, box.y + 1, box.width - 2, box.height - 2);
      gc.setLineWidth(0);
    }
  }

  private Colour fill(GridCell cell, String goal, boolean fired) {
    GridLine line = grid.sheet().lineOf(cell);
    if (grid.overlay().stressed().contains(cell)) {
      return Colour.ERROR_FILL;
    } else if (grid.isSelected(cell)) {
      return Colour.SELECTED_FILL;
    } else if (line.is(Role.GROUP) || (line.is(Role.VARIABLE) && cell.isLabel())) {
      return Colour.UNREACHABLE_FILL;
    } else if (fired && (cell.isHeader() || line.is(Role.ROW))) {
      return Colour.ACTIVE_FILL;
    } else if (cell.isHeader() && !grid.overlay().coverage().stale()) {
      return look(goal).map(StatusLook::fill).orElse(Colour.PANEL);
    }
    GridCell cursor = grid.cursor();
    boolean guide =
        cursor.column() == cell.column() ? !cell.isLabel() : cursor.line() == cell.line();
    return cell.isHeader() || (guide && line.is(Role.ROW)) ? Colour.PANEL : Colour.BACKGROUND;
  }

  private Colour bulletInk(String goal) {
    return grid.overlay().coverage().stale()
        ? Colour.TEXT
        : look(goal).map(StatusLook::ink).orElse(Colour.TEXT);
  }

  private Optional<StatusLook> look(String goal) {
    return Optional.ofNullable(grid.overlay().changes().get(goal))
        .map(StatusBadge::of)
        .map(StatusLook::of)
        .or(() -> grid.overlay().coverage().statusOf(goal).map(StatusLook::of));
  }

  private Rectangle bulletIn(Rectangle box) {
    int size = metrics.textHeight / 2 + 1;
    return new Rectangle(
        box.x + (box.width - size) / 2, box.y + (box.height - size) / 2, size, size);
  }

  private void paintLabel(GC gc, Rectangle box, GridLine line) {
    int y = box.y + (box.height - metrics.textHeight) / 2;
    int x = box.x + PADDING + (line.is(Role.ROW) ? INDENT : 0);
    int end = box.x + box.width - PADDING;
    if (line.is(Role.GROUP) && grid.sheet().isEditable()) {
      int side = metrics.lineHeight();
      centre(gc, new Rectangle(box.x + box.width - side, y, side, 0), "+", Colour.SELECTED);
      end -= side - PADDING;
    }
    Font font = metrics.fontOf(line);
    String text = metrics.shorten(gc, font, (line.adds() ? "+ " : "") + line.text(), end - x);
    write(
        gc,
        font,
        text,
        x,
        y,
        line.adds() ? Colour.SELECTED : line.is(Role.TAGS) ? Colour.MUTED : Colour.TEXT);
    int room = end - x - metrics.width(gc, font, text) - INDENT;
    String detail = metrics.shorten(gc, metrics.plain, line.detail(), room);
    write(
        gc, metrics.plain, detail, end - metrics.width(gc, metrics.plain, detail), y, Colour.MUTED);
  }

  private void paintHeader(GC gc, Rectangle box, String name, String goal) {
    GridOverlay overlay = grid.overlay();
    Rectangle upper = new Rectangle(box.x, box.y + PADDING / 2, box.width, 0);
    Rectangle lower = new Rectangle(box.x, upper.y + metrics.textHeight, box.width, 0);
    centre(gc, upper, name, goal.isEmpty() ? Colour.SELECTED : Colour.TEXT);
    if (overlay.fired().contains(goal)) {
      centre(gc, lower, FIRED, Colour.ACTIVE);
    } else {
      boolean stale = overlay.coverage().stale();
      look(goal)
          .ifPresent(look -> centre(gc, lower, look.symbol(), stale ? Colour.MUTED : look.ink()));
    }
    if (overlay.breakpoints().contains(goal)) {
      gc.setBackground(Colour.ERROR.color());
      gc.setAntialias(SWT.ON);
      gc.fillOval(box.x + 2, lower.y + (metrics.textHeight - DOT) / 2, DOT, DOT);
    }
  }

  private void centre(GC gc, Rectangle strip, String text, Colour ink) {
    centre(gc, metrics.bold, strip, text, ink);
  }

  private void centre(GC gc, Font font, Rectangle strip, String text, Colour ink) {
    String shown = metrics.shorten(gc, font, text, strip.width - PADDING);
    int x = strip.x + (strip.width - metrics.width(gc, font, shown)) / 2;
    write(gc, font, shown, x, strip.y, ink);
  }

  private static void write(GC gc, Font font, String text, int x, int y, Colour ink) {
    gc.setFont(font);
    gc.setForeground(ink.color());
    gc.drawString(text, x, y, true);
  }
}
