package org.covey.ui.table;

import java.nio.file.Path;
import java.util.List;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.SheetExport;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.OrderEdits;
import org.covey.language.load.Language;
import org.covey.language.model.Table;
import org.covey.language.source.Source;
import org.covey.language.table.edit.NewTables;
import org.covey.ui.look.Background;
import org.covey.ui.look.CommandItem;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.table.edit.CellClipboard;
import org.covey.ui.table.edit.TableEditing;
import org.covey.ui.table.grid.GridCell;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;

/** What can be done to whole tables, from the tabs' menu and their tool bar. */
final class TableActions {
  private final TableBook book;
  private final TableEditing editing;

  TableActions(TableBook book, TableEditing editing) {
    this.book = book;
    this.editing = editing;
  }

  void install(CTabFolder tabs) {
    MenuManager manager = new MenuManager();
    manager.setRemoveAllWhenShown(true);
    manager.addMenuListener(this::fill);
    Menu menu = manager.createContextMenu(tabs);
    tabs.setMenu(menu);
    ToolBarManager tools = new ToolBarManager(SWT.FLAT | SWT.RIGHT);
    tools.add(
        new CommandItem(
            "Tables \u25be",
            () -> {
              Rectangle last = tools.getControl().getItem(0).getBounds();
              menu.setLocation(tools.getControl().toDisplay(last.x, last.y + last.height));
              menu.setVisible(true);
            }));
    ToolBar bar = tools.createControl(tabs);
    tabs.setTopRight(bar);
    tabs.setTabHeight(Math.max(tabs.getTabHeight(), bar.computeSize(SWT.DEFAULT, SWT.DEFAULT).y));
  }

  private void fill(IMenuManager menu) {
    boolean any = book.view().isPresent();
    if (editing.session().isEditable()) {
      int place = any ? book.tables().indexOf(shown()) : 0;
      menu.add(new CommandItem("New Table", () -> book.add(NewTables::add)));
      menu.add(new CommandItem("Paste as New Table", () -> book.add(CellClipboard::pasteNew)));
      menu.add(new Separator());
      menu.add(new CommandItem("Rename Table", this::rename).onlyIf(any));
      menu.add(new CommandItem("Run Earlier", () -> move(-1)).onlyIf(place > 0));
      menu.add(
          new CommandItem("Run Later", () -> move(1)).onlyIf(place < book.tables().size() - 1));
      menu.add(new CommandItem("Delete Table", this::delete).onlyIf(any));
      menu.add(new Separator());
    }
    menu.add(new CommandItem("Export as Spreadsheet\u2026", this::export).onlyIf(any));
  }

  private Table shown() {
    return book.view().orElseThrow().grid().sheet().table();
  }

  private void rename() {
    TableView view = book.view().orElseThrow();
    view.grid().select(GridCell.CORNER);
    view.commands().activate();
  }

  private void move(int direction) {
    editing.perform(
        source -> {
          Table neighbour = book.tables().get(book.tables().indexOf(shown()) + direction);
          return OrderEdits.setRank(source, shown(), OrderEdits.rankOf(neighbour));
        });
  }

  private void delete() {
    editing.perform(source -> DeclarationEdits.delete(source, List.of(shown())));
  }

  private void export() {
    Path model = editing.session().path();
    FileDialog dialog = new FileDialog(Ui.shell(), SWT.SAVE);
    dialog.setText("Export as Spreadsheet");
    dialog.setFilterPath(String.valueOf(model.getParent()));
    dialog.setFileName(model.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".xlsx");
    dialog.setFilterExtensions(new String[] {"*.xlsx;*.csv"});
    dialog.setOverwrite(true);
    String chosen = dialog.open();
    if (chosen != null) {
      Source source = editing.session().current();
      Background.run(
          "Export as Spreadsheet", () -> write(source, Path.of(chosen)), FileOpener::refresh);
    }
  }

  private static Path write(Source source, Path file) {
    Language.lower(source).orThrow();
    switch (ModelSource.of(file).extension()) {
      case "csv" -> SheetExport.writeCsv(source, file);
      case "xlsx" -> SheetExport.writeXlsx(source, file);
      default -> throw FileErrors.of(file, "end the file's name in .xlsx or .csv");
    }
    return file;
  }
}
