package org.covey.ui.look;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A list with columns. Under it stands all that there is to say of the chosen row. */
public final class DetailList {

  private static final int NARROWEST = 90;

  /** The weight is its share of the width. */
  public record Column(String title, int weight) {}

  /**
   * A row, with the colour of its first cell.
   *
   * @param chosen what a click does
   * @param opened what a double click or Enter does
   */
  public record Row(
      List<String> cells, Colour ink, String detail, Runnable chosen, Runnable opened) {}

  private final Composite frame;
  private final Table table;
  private final Note detail;
  private List<Row> rows = List.of();

  public DetailList(Composite parent, Column... columns) {
    frame = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(frame);
    TableColumnLayout layout = new TableColumnLayout();
    frame.setLayout(layout);
    table = new Table(frame, SWT.VIRTUAL | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (Column column : columns) {
      TableColumn made = new TableColumn(table, SWT.LEFT);
      made.setText(column.title());
      layout.setColumnData(made, new ColumnWeightData(column.weight(), NARROWEST));
    }
    detail = new Note(parent);
    table.addListener(
        SWT.SetData,
        event -> rowAt(event.index).ifPresent(row -> fill((TableItem) event.item, row)));
    table.addListener(
        SWT.Selection, event -> rowAt(table.getSelectionIndex()).ifPresent(this::choose));
    table.addListener(
        SWT.DefaultSelection,
        event -> rowAt(table.getSelectionIndex()).ifPresent(row -> row.opened().run()));
    Colour.follow(table, table::clearAll);
    show(List.of());
  }

  // GTK also asks for rows that it is removing.
  private Optional<Row> rowAt(int index) {
    return index >= 0 && index < rows.size() ? Optional.of(rows.get(index)) : Optional.empty();
  }

  private static void fill(TableItem item, Row row) {
    item.setText(row.cells().stream().map(cell -> cell.replace('\n', ' ')).toArray(String[]::new));
    item.setForeground(0, row.ink().color());
  }

  private void choose(Row row) {
    detail.show(row.detail());
    row.chosen().run();
  }

  /** In place of the chosen row's own. */
  void showDetail(String text) {
    detail.show(text);
  }

  public void show(List<Row> shown) {
    rows = shown;
    Ui.setRowCount(table, shown.size());
    table.deselectAll();
    table.setTopIndex(0);
    Ui.setShown(frame, !shown.isEmpty());
    detail.show("");
  }

  /**
   * GTK chooses the first row of a table that gets the focus, so the view takes it, and Tab goes
   * on.
   */
  public void setFocus() {
    frame.getParent().forceFocus();
  }
}
