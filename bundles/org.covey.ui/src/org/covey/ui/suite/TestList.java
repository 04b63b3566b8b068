package org.covey.ui.suite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Note;
import org.covey.ui.look.Ui;
import org.covey.ui.session.CoverageText;
import org.covey.ui.session.OpenSuite;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** The suite's tests with their marks, above the notes on the chosen one. */
final class TestList {
  private final Table table;
  private final Note notes;
  private Optional<OpenSuite> suite = Optional.empty();
  private Set<String> failing = Set.of();

  /** Columns that were sized behind another view are too wide until they are laid out again. */
  private boolean mayBeMisfitted;

  /** The listener hears of the test that the user picks. */
  TestList(Composite parent, Consumer<TestEntry> picked) {
    Composite frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(frame);
    Composite columns = new Composite(frame, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(columns);
    TableColumnLayout layout = new TableColumnLayout();
    columns.setLayout(layout);
    table = new Table(columns, SWT.VIRTUAL | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (String title : List.of("Test", "Steps", "Goals")) {
      TableColumn column =
          new TableColumn(table, table.getColumnCount() == 0 ? SWT.LEFT : SWT.RIGHT);
      column.setText(title);
      layout.setColumnData(
          column,
          new ColumnWeightData(title.equals("Test") ? 3 : 1, title.equals("Steps") ? 66 : 50));
    }
    notes = new Note(frame);
    table.addListener(
        SWT.SetData,
        event -> suite.ifPresent(shown -> fill((TableItem) event.item, shown, event.index)));
    // A click on the test that is selected already gives no selection event.
    table.addListener(SWT.MouseUp, event -> selected().ifPresent(picked));
    table.addListener(SWT.Selection, event -> selected().ifPresent(picked));
    table.addListener(
        SWT.Paint,
        event -> {
          if (mayBeMisfitted) {
            mayBeMisfitted = false;
            table.requestLayout();
          }
        });
    // Longer notes take their room from the list.
    table.addListener(SWT.Resize, event -> table.showSelection());
    Colour.follow(table, table::clearAll);
  }

  Table control() {
    return table;
  }

  Optional<TestEntry> selected() {
    int index = table.getSelectionIndex();
    return suite.filter(any -> index >= 0).map(shown -> shown.file().tests().get(index));
  }

  private void fill(TableItem item, OpenSuite shown, int index) {
    // GTK also asks for rows that it is removing.
    if (index < 0 || index >= shown.file().tests().size()) {
      return;
    }
    TestEntry test = shown.file().tests().get(index);
    boolean flagged = !test.fault().isEmpty() || !test.caveats().isEmpty();
    boolean fails = failing.contains(test.name());
    item.setText(
        new String[] {
          (fails ? "✗ " : "") + test.name() + (flagged ? " ⚠" : ""),
          ReportPhrases.number(test.steps()),
          ReportPhrases.number(shown.goalsCoveredBy(index))
        });
    item.setForeground(fails ? Colour.ERROR.color() : null);
  }

  void show(Optional<OpenSuite> next) {
    suite = next;
    Ui.setRowCount(table, next.map(shown -> shown.file().tests().size()).orElse(0));
    mayBeMisfitted = true;
    if (table.getItemCount() == 0) {
      notes.show("");
    }
  }

  void markFailing(Set<String> names) {
    failing = names;
    table.clearAll();
  }

  void select(TestEntry test) {
    OpenSuite shown = suite.orElseThrow();
    if (table.getSelectionIndex() != shown.indexOf(test)) {
      table.setSelection(shown.indexOf(test));
    }
    notes.show(String.join("\n", CoverageText.notes(shown.file(), test)));
  }
}
