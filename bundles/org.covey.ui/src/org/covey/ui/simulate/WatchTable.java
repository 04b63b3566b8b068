package org.covey.ui.simulate;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.frontend.ValueText;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ShownSignals;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.TableEditor;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** Shows lines, and edits in place those that can be set: a click turns a boolean over. */
final class WatchTable {
  private final Table table;
  private final TableEditor editor;
  private final Runnable changed;
  private final Consumer<String> refused;
  private List<WatchRow> lines = List.of();

  WatchTable(
      Composite parent, Runnable changed, Consumer<String> refused, Consumer<String> goalChosen) {
    this.changed = changed;
    this.refused = refused;
    Composite frame = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(frame);
    TableColumnLayout layout = new TableColumnLayout();
    frame.setLayout(layout);
    table = new Table(frame, SWT.VIRTUAL | SWT.FULL_SELECTION);
    layout.setColumnData(new TableColumn(table, SWT.LEFT), new ColumnWeightData(3));
    layout.setColumnData(new TableColumn(table, SWT.LEFT), new ColumnWeightData(2));
    editor = new TableEditor(table);
    editor.grabHorizontal = true;
    table.addListener(SWT.SetData, event -> fill((TableItem) event.item, event.index));
    table.addListener(SWT.EraseItem, event -> event.detail &= ~SWT.FOREGROUND);
    table.addListener(SWT.PaintItem, this::paint);
    table.addListener(
        SWT.MouseUp,
        event -> itemAt(event).filter(item -> event.button == 1).ifPresent(this::edit));
    table.addListener(SWT.MenuDetect, event -> Ui.later(this::offerPin));
    table.addListener(
        SWT.MouseHover,
        event ->
            table.setToolTipText(
                itemAt(event)
                    .map(item -> LegacyActionTools.escapeMnemonics(tip(lineOf(item))))
                    .orElse("")));
    table.addListener(
        SWT.KeyDown,
        event -> {
          if ((event.character == SWT.SPACE || event.character == SWT.CR)
              && table.getSelectionCount() > 0) {
            event.doit = false;
            edit(table.getSelection()[0]);
          }
        });
    table.addListener(
        SWT.Selection,
        event ->
            Optional.ofNullable((TableItem) event.item)
                .map(item -> lineOf(item).goal())
                .filter(goal -> !goal.isEmpty())
                .ifPresent(goalChosen));
  }

  private void offerPin() {
    Stream.of(table.getSelection())
        .map(item -> lineOf(item).signal())
        .filter(signal -> !signal.isEmpty())
        .forEach(
            signal -> {
              Menu menu = Ui.popup(table);
              ShownSignals.addPinItem(menu, signal);
              menu.setVisible(true);
            });
  }

  Table control() {
    return table;
  }

  void show(List<WatchRow> next) {
    if (!next.equals(lines)) {
      lines = next;
      Ui.setRowCount(table, next.size());
    }
  }

  /** Painted here, so that a text which has the row to itself can run across both columns. */
  private void paint(Event event) {
    TableItem item = (TableItem) event.item;
    WatchRow line = lineOf(item);
    int column = line.value().isEmpty() ? 0 : event.index;
    if (line.isHeading()) {
      event.gc.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
    }
    if ((event.detail & SWT.SELECTED) == 0) {
      event.gc.setForeground(
          (column == 1 && line.setting().isPresent() ? Colour.SELECTED : Colour.TEXT).color());
    }
    int top = event.y + (event.height - event.gc.getFontMetrics().getHeight()) / 2;
    event.gc.drawString(item.getText(column), item.getTextBounds(column).x + 2, top, true);
  }

  private Optional<TableItem> itemAt(Event event) {
    return Optional.ofNullable(table.getItem(new Point(event.x, event.y)));
  }

  private WatchRow lineOf(TableItem item) {
    return item.getData() instanceof WatchRow line ? line : WatchRow.wide("", "");
  }

  private static String tip(WatchRow line) {
    return line.name()
        + "  "
        + line.setting().map(setting -> "(" + setting.domain() + ")").orElse(line.value());
  }

  private void fill(TableItem item, int index) {
    // GTK also asks for rows that it is removing.
    if (index < 0 || index >= lines.size()) {
      return;
    }
    WatchRow line = lines.get(index);
    item.setData(line);
    item.setText(new String[] {(line.isHeading() ? "" : "  ") + line.name(), line.value()});
  }

  private void edit(TableItem item) {
    closeEditor();
    lineOf(item)
        .setting()
        .ifPresent(
            setting -> {
              Domain domain = setting.domain();
              if (domain.type() == Type.BOOL) {
                commit(setting, Long.toString(1 - setting.value()));
              } else if (domain.isEnumeration()) {
                offerLabels(item, setting);
              } else {
                openEditor(item, setting);
              }
            });
  }

  private void offerLabels(TableItem item, WatchRow.Setting setting) {
    Menu menu = Ui.popup(table);
    setting.domain().labels().forEach(label -> Ui.item(menu, label, () -> commit(setting, label)));
    Rectangle cell = item.getBounds(1);
    menu.setLocation(table.toDisplay(cell.x, cell.y + cell.height));
    menu.setVisible(true);
  }

  private void openEditor(TableItem item, WatchRow.Setting setting) {
    Text text = new Text(table, SWT.NONE);
    text.setText(setting.domain().format(setting.value()));
    text.selectAll();
    Listener done =
        event -> {
          if (editor.getEditor() == text) {
            String typed = text.getText();
            closeEditor();
            commit(setting, typed);
          }
        };
    text.addListener(SWT.DefaultSelection, done);
    text.addListener(SWT.FocusOut, done);
    text.addListener(
        SWT.Traverse,
        event -> {
          if (event.detail == SWT.TRAVERSE_ESCAPE) {
            closeEditor();
          }
        });
    editor.setEditor(text, item, 1);
    text.setFocus();
  }

  /** Takes a value that is still being typed. */
  void finishEditing() {
    if (editor.getEditor() != null) {
      editor.getEditor().notifyListeners(SWT.DefaultSelection, new Event());
    }
  }

  private void closeEditor() {
    Control open = editor.getEditor();
    if (open != null) {
      editor.setEditor(null);
      open.dispose();
    }
  }

  private void commit(WatchRow.Setting setting, String typed) {
    try {
      setting.set().accept(ValueText.parseWithin(setting.domain(), typed));
      changed.run();
    } catch (IllegalArgumentException e) {
      refused.accept(String.valueOf(e.getMessage()));
    }
  }
}
