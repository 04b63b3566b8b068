package org.covey.ui.requirements;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.suite.ReportPhrases;
import org.covey.ui.link.RequirementDrag;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** The table of requirements. It keeps the user's choice, by name, when its rows are replaced. */
final class RequirementList {
  static final String REVIEW_MARK = "⚑";

  private final Table table;
  private List<RequirementRow> rows = List.of();
  private boolean hasTests;

  RequirementList(Composite parent) {
    Composite frame = new Composite(parent, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    frame.setLayout(layout);
    table = new Table(frame, SWT.VIRTUAL | SWT.FULL_SELECTION | SWT.MULTI);
    // With no header, whose height would be that of two rows, each cell has to speak for itself.
    PixelConverter pixels = new PixelConverter(table);
    column(layout, "ID", new ColumnWeightData(2, pixels.convertWidthInCharsToPixels(11)));
    column(layout, "Verdict", new ColumnPixelData(pixels.convertWidthInCharsToPixels(15)));
    column(layout, "Tests", new ColumnPixelData(pixels.convertWidthInCharsToPixels(10)));
    column(layout, "Text", new ColumnWeightData(9, pixels.convertWidthInCharsToPixels(11)));
    table.addListener(
        SWT.SetData,
        event -> {
          // GTK also asks for rows that it is removing.
          if (event.index >= 0 && event.index < rows.size()) {
            fill((TableItem) event.item, rows.get(event.index));
          }
        });
    Colour.follow(table, table::clearAll);
    RequirementDrag.from(table, () -> chosen().stream().map(RequirementRow::name).toList());
  }

  private void column(TableColumnLayout layout, String title, ColumnLayoutData width) {
    TableColumn column = new TableColumn(table, SWT.LEFT);
    column.setText(title);
    layout.setColumnData(column, width);
  }

  private void fill(TableItem item, RequirementRow row) {
    item.setText(
        new String[] {
          (row.needsReview() ? REVIEW_MARK + " " : "") + row.name(),
          row.verdictCell(),
          !row.tests().isEmpty()
              ? ReportPhrases.count(row.tests().size(), "test")
              : hasTests ? "no test" : "",
          row.wording().replace('\n', ' ')
        });
    item.setForeground(0, (row.needsReview() ? Colour.UNDECIDED : Colour.TEXT).color());
    item.setForeground(1, row.look().ink().color());
    item.setForeground(
        2, (!hasTests ? Colour.MUTED : row.tests().isEmpty() ? Colour.ERROR : Colour.TEXT).color());
  }

  Table control() {
    return table;
  }

  List<RequirementRow> rows() {
    return rows;
  }

  List<RequirementRow> chosen() {
    return IntStream.of(table.getSelectionIndices())
        .filter(i -> i < rows.size())
        .mapToObj(rows::get)
        .toList();
  }

  /** The flag tells whether the rows' tests are of the model as it is. */
  void show(List<RequirementRow> shown, boolean areTestsCurrent) {
    Set<String> names = chosen().stream().map(RequirementRow::name).collect(Collectors.toSet());
    rows = shown;
    hasTests = areTestsCurrent;
    Ui.setRowCount(table, shown.size());
    table.deselectAll();
    table.select(
        IntStream.range(0, rows.size()).filter(i -> names.contains(rows.get(i).name())).toArray());
  }
}
