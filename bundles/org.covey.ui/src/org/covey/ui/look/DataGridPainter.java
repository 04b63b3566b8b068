package org.covey.ui.look;

import java.util.List;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.nebula.widgets.nattable.config.AbstractRegistryConfiguration;
import org.eclipse.nebula.widgets.nattable.config.CellConfigAttributes;
import org.eclipse.nebula.widgets.nattable.config.IConfigRegistry;
import org.eclipse.nebula.widgets.nattable.grid.GridRegion;
import org.eclipse.nebula.widgets.nattable.layer.cell.ILayerCell;
import org.eclipse.nebula.widgets.nattable.painter.cell.BackgroundPainter;
import org.eclipse.nebula.widgets.nattable.painter.cell.ICellPainter;
import org.eclipse.nebula.widgets.nattable.style.DisplayMode;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;

/** Paints a {@link DataGrid}'s cells as they ask, in the colours of the theme. */
final class DataGridPainter extends AbstractRegistryConfiguration {
  private static final int MARGIN = 5;

  @Override
  public void configureRegistry(IConfigRegistry registry) {
    ICellPainter painter = new Painter();
    registry.registerConfigAttribute(CellConfigAttributes.CELL_PAINTER, painter);
    for (String region :
        List.of(GridRegion.COLUMN_HEADER, GridRegion.ROW_HEADER, GridRegion.CORNER)) {
      registry.registerConfigAttribute(
          CellConfigAttributes.CELL_PAINTER, painter, DisplayMode.NORMAL, region);
      registry.registerConfigAttribute(
          CellConfigAttributes.RENDER_GRID_LINES, true, DisplayMode.NORMAL, region);
    }
  }

  private static final class Painter extends BackgroundPainter {
    @Override
    public void paintCell(ILayerCell position, GC gc, Rectangle area, IConfigRegistry registry) {
      if (!(position.getDataValue() instanceof DataGrid.Cell cell)) {
        return;
      }
      boolean selected = position.getDisplayMode() == DisplayMode.SELECT;
      gc.setBackground((selected ? Colour.SELECTED_FILL : cell.fill()).color());
      gc.fillRectangle(area);
      gc.setFont(JFaceResources.getDefaultFont());
      gc.setForeground(cell.ink().color());
      List<String> lines =
          cell.text()
              .lines()
              .limit(Math.max(1, area.height / gc.getFontMetrics().getHeight()))
              .toList();
      int y = (area.height - lines.size() * gc.getFontMetrics().getHeight()) / 2;
      for (String line : lines) {
        String text = fitted(gc, line, area.width - MARGIN);
        Point size = gc.stringExtent(text);
        int x =
            switch (cell.alignment()) {
              case SWT.RIGHT -> area.width - size.x - MARGIN;
              case SWT.CENTER -> (area.width - size.x) / 2;
              default -> MARGIN;
            };
        gc.drawString(text, area.x + x, area.y + y, true);
        y += gc.getFontMetrics().getHeight();
      }
    }

    private static String fitted(GC gc, String text, int width) {
      String shown = text;
      // Goals of one decision differ at their ends, so it is the middle that goes.
      for (int kept = text.length(); kept > 1 && gc.stringExtent(shown).x > width; ) {
        kept = Math.max(1, Math.min(kept - 1, kept * width / gc.stringExtent(shown).x));
        shown = text.substring(0, kept - kept / 2) + "…" + text.substring(text.length() - kept / 2);
      }
      return shown;
    }
  }
}
