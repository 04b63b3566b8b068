package org.covey.ui.look;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The place of a {@link DataGrid}, which shows a message while there is nothing to tabulate. */
public final class GridHolder {
  private final Composite frame;
  private @Nullable DataGrid grid;

  public GridHolder(Composite parent) {
    frame = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(frame);
  }

  /** A new version of the same cells stays scrolled as the old one was. */
  public void show(DataGrid.Content content, DataGrid.Choice selected, DataGrid.Choice opened) {
    Optional<Point> scrolled =
        Optional.ofNullable(grid).filter(old -> old.hasSizeOf(content)).map(DataGrid::origin);
    clear(0);
    grid = new DataGrid(frame, content, selected, opened);
    grid.control().setBackground(Colour.BACKGROUND.color());
    frame.layout();
    scrolled.ifPresent(grid::scrollTo);
  }

  public void say(String message) {
    clear(10);
    new Label(frame, SWT.WRAP).setText(LegacyActionTools.escapeMnemonics(message));
    frame.layout();
  }

  private void clear(int margin) {
    grid = null;
    Stream.of(frame.getChildren()).forEach(Control::dispose);
    FillLayout layout = new FillLayout();
    layout.marginWidth = margin;
    layout.marginHeight = margin;
    frame.setLayout(layout);
  }

  /** Takes the height of its rows, rather than all that is left. */
  public void fitHeight() {
    int height = 0;
    if (grid != null) {
      grid.control().setScrollbarsMode(SWT.SCROLLBAR_OVERLAY);
      height = grid.control().getPreferredHeight() + 2;
    }
    GridDataFactory.fillDefaults().grab(true, false).hint(1, height).applyTo(frame);
    frame.requestLayout();
  }

  public void reveal(int row, int column) {
    if (grid != null) {
      grid.reveal(row, column);
    }
  }

  public void setFocus() {
    frame.setFocus();
  }
}
