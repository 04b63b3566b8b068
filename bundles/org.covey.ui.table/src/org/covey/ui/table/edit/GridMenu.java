package org.covey.ui.table.edit;

import java.util.List;
import org.covey.language.model.Column;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Table;
import org.covey.language.names.Paths;
import org.covey.language.table.edit.Vocabulary;
import org.covey.ui.session.Session;
import org.covey.ui.table.grid.Cell;
import org.covey.ui.table.grid.Grid;
import org.covey.ui.table.grid.Line;
import org.covey.ui.table.grid.Line.Role;
import org.covey.ui.table.grid.Sheet;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;

/** The context menu: what can be done to the cursor's column, line and table. */
public final class GridMenu {
  private final Grid grid;
  private final Commands commands;
  private final Typing typing;
  private final Clipping clipping;
  private final Session session;

  public GridMenu(Grid grid, Commands commands, Typing typing, Clipping clipping, Session session) {
    this.grid = grid;
    this.commands = commands;
    this.typing = typing;
    this.clipping = clipping;
    this.session = session;
  }

  public void fill(IMenuManager menu) {
    Sheet sheet = grid.sheet();
    Cell cell = grid.cursor();
    if (sheet.isEditable()) {
      if (sheet.columnOf(cell).isPresent()) {
        fillColumn(menu, cell);
      }
      fillLine(menu, cell, sheet.lineOf(cell));
      fillAdditions(menu, sheet);
      menu.add(new Item("Cu&t", clipping::cut));
    }
    menu.add(new Item("&Copy", clipping::copy));
    if (sheet.isEditable()) {
      menu.add(new Item("&Paste", clipping::paste));
    }
    menu.add(new Separator());
    for (Column column : sheet.columnOf(cell).stream().toList()) {
      menu.add(
          new Item("Toggle &Breakpoint", () -> session.toggleBreakpoint(Paths.goalId(column))));
    }
  }

  private void fillColumn(IMenuManager menu, Cell cell) {
    int column = cell.column();
    int last = grid.sheet().table().getColumns().size();
    menu.add(new Item("Rename Column", () -> typing.edit(new Cell(column, 0), "")));
    menu.add(new Item("Insert Column Left", () -> commands.addColumn(column - 1)));
    menu.add(new Item("Insert Column Right", () -> commands.addColumn(column)));
    menu.add(new Item("Duplicate Column", () -> commands.duplicateColumn(cell)));
    menu.add(
        new Item("Move Column Left\tAlt+Left", () -> commands.moveColumn(cell, column - 1))
            .onlyIf(column > 1));
    menu.add(
        new Item("Move Column Right\tAlt+Right", () -> commands.moveColumn(cell, column + 1))
            .onlyIf(column < last));
    menu.add(new Item("Delete Column", commands::deleteColumns));
    menu.add(new Separator());
  }

  private void fillLine(IMenuManager menu, Cell cell, Line line) {
    if (line.is(Role.ROW)) {
      menu.add(new Item("Edit Row", () -> typing.edit(new Cell(0, cell.line()), "")));
      menu.add(new Item("Insert Row Above", () -> typing.addRows(line.group(), line.row())));
    } else if (new Vocabulary(grid.sheet().source()).variable(line.text()).isPresent()
        && (line.is(Role.GROUP) || line.is(Role.VARIABLE))) {
      menu.add(new Item("Edit Variable\u2026", () -> commands.variables().change(line.text())));
    }
    if (line.group() >= 0) {
      boolean row = line.is(Role.ROW);
      menu.add(new Item((row ? "Insert Row Below" : "Add Row") + "\tInsert", commands::insert));
      menu.add(new Item("Move Up\tAlt+Up", () -> commands.moveLine(cell, -1)));
      menu.add(new Item("Move Down\tAlt+Down", () -> commands.moveLine(cell, 1)));
      menu.add(new Item(row ? "Delete Row" : "Remove from Table", commands::deleteLines));
    } else if (line.is(Role.VARIABLE)) {
      menu.add(new Item("Delete Variable", commands::deleteLines));
    }
    menu.add(new Separator());
  }

  private void fillAdditions(IMenuManager menu, Sheet sheet) {
    menu.add(new Item("Add Input\u2026", () -> commands.variables().addGroup(GroupKind.WHEN)));
    menu.add(new Item("Add Output\u2026", () -> commands.variables().addGroup(GroupKind.THEN)));
    MenuManager calls = new MenuManager("Add Sub-table");
    List<Table> tables = new Vocabulary(sheet.source()).tables();
    for (Table other : tables) {
      if (!other.equals(sheet.table())) {
        calls.add(new Item(other.getName().replace("&", "&&"), () -> commands.addCall(other)));
      }
    }
    menu.add(calls);
    menu.add(new Separator());
  }
}
