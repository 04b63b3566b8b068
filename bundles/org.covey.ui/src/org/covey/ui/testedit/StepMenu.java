package org.covey.ui.testedit;

import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.CommandItem;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ShownSignals;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;

/** The menus of a test's grid. */
final class StepMenu {
  private StepMenu() {}

  static void install(StepEditor editor) {
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(shown -> fill(shown, editor));
    Control grid = editor.canvas().control();
    grid.setMenu(menu.createContextMenu(grid));
    grid.addListener(
        SWT.MenuDetect,
        event -> {
          if (event.detail == SWT.MENU_KEYBOARD) {
            Point at = underCursor(editor);
            event.x = at.x;
            event.y = at.y;
          }
        });
  }

  private static Point underCursor(StepEditor editor) {
    StepSelection at = editor.selection();
    editor.canvas().reveal(at.row(), at.column());
    Rectangle box =
        editor.canvas().boundsOf(at.row(), at.column()).orElse(new Rectangle(0, 0, 0, 0));
    return editor.canvas().control().toDisplay(box.x, box.y + box.height);
  }

  /** Lists the values that the cursor's column can have. */
  static void showChoices(StepEditor editor) {
    Menu menu = Ui.popup(editor.canvas().control());
    editor.choices().forEach(value -> Ui.item(menu, value, () -> editor.commands().choose(value)));
    menu.setLocation(underCursor(editor));
    menu.setVisible(true);
  }

  private static void fill(IMenuManager menu, StepEditor editor) {
    StepCommands commands = editor.commands();
    boolean edits = editor.edits().isPresent();
    for (CellForm form : CellForm.values()) {
      if (edits && form.columnFor(editor.sheet(), editor.column()) >= 0) {
        menu.add(new CommandItem(form.title() + "…", () -> commands.ask(form)));
      }
    }
    if (edits && !commands.selectedOutputs().isEmpty()) {
      menu.add(new CommandItem("Fill in the &Model's Outputs Here", commands::fillSelectedOutputs));
    }
    menu.add(new Separator());
    menu.add(new CommandItem("Cu&t", commands::cut).onlyIf(edits));
    menu.add(new CommandItem("&Copy", commands::copy));
    menu.add(new CommandItem("&Paste", commands::paste).onlyIf(edits));
    menu.add(new CommandItem("&Fill Down\tCtrl+D", commands::fillDown).onlyIf(edits));
    menu.add(new Separator());
    if (edits) {
      fillRows(menu, editor);
    }
    if (edits && editor.sheet().columns().stream().noneMatch(each -> each.role() == Role.NOTE)) {
      menu.add(new CommandItem("Add a Column for &Notes", commands::addNotes));
    }
    TestSheet.Column column = editor.sheet().columns().get(editor.column());
    if (column.role() == Role.INPUT || column.role() == Role.OUTPUT) {
      SignalFilter filter = ShownSignals.filter().get();
      menu.add(
          new CommandItem(
              (filter.isPinned(column.name()) ? "Unpin " : "Pin ")
                  + LegacyActionTools.escapeMnemonics(filter.label(column.name())),
              () -> ShownSignals.togglePin(column.name())));
    }
  }

  private static void fillRows(IMenuManager menu, StepEditor editor) {
    StepCommands commands = editor.commands();
    boolean any = editor.selection().top() < editor.sheet().rowCount();
    menu.add(new CommandItem("Insert Row &Above\tInsert", () -> commands.insertRows(false)));
    menu.add(new CommandItem("Insert Row &Below\tCtrl+Enter", () -> commands.insertRows(true)));
    menu.add(new CommandItem("D&uplicate Rows\tCtrl+Shift+D", commands::duplicateRows).onlyIf(any));
    menu.add(
        new CommandItem("Move Up\tAlt+Up", () -> commands.moveRows(-1))
            .onlyIf(commands.canMoveRows(-1)));
    menu.add(
        new CommandItem("Move Down\tAlt+Down", () -> commands.moveRows(1))
            .onlyIf(commands.canMoveRows(1)));
    menu.add(new CommandItem("&Delete Rows\tCtrl+Delete", commands::deleteRows).onlyIf(any));
    menu.add(new Separator());
  }
}
