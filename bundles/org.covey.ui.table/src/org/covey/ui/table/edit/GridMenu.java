package org.covey.ui.table.edit;

import java.util.List;
import org.covey.language.model.Column;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Table;
import org.covey.language.names.Paths;
import org.covey.language.table.edit.CellNames;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.look.CommandItem;
import org.covey.ui.session.Session;
import org.covey.ui.table.grid.GridCell;
import org.covey.ui.table.grid.GridLine;
import org.covey.ui.table.grid.GridLine.Role;
import org.covey.ui.table.grid.GridSheet;
import org.covey.ui.table.grid.TableGrid;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;

/** The context menu: what can be done to the cursor's column, line and table. */
public final class GridMenu {
  private final TableGrid grid;
  private final GridCommands commands;
  private final CellTyping typing;
  private final CellClipboard clipping;
  private final Session session;

  public GridMenu(
      TableGrid grid,
      GridCommands commands,
      CellTyping typing,
      CellClipboard clipping,
      Session session) {
    this.grid = grid;
    this.commands = commands;
    this.typing = typing;
    this.clipping = clipping;
    this.session = session;
  }

  public void fill(IMenuManager menu) {
    GridSheet sheet = grid.sheet();
    GridCell cell = grid.cursor();
    if (sheet.isEditable()) {
      if (sheet.columnOf(cell).isPresent()) {
        fillColumn(menu, cell);
      }
      fillLine(menu, cell, sheet.lineOf(cell));
      fillAdditions(menu, sheet);
      menu.add(new CommandItem("Cu&t", clipping::cut));
    }
    menu.add(new CommandItem("&Copy", clipping::copy));
    if (sheet.isEditable()) {
      menu.add(new CommandItem("&Paste", clipping::paste));
    }
    menu.add(new Separator());
    for (Column column : sheet.columnOf(cell).stream().toList()) {
      menu.add(
          new CommandItem(
              "Toggle &Breakpoint", () -> session.toggleBreakpoint(Paths.goalId(column))));
      menu.add(
          new CommandItem(
              "&Link to Requirements\u2026",
              () -> LinkTarget.ofGoal(session, Paths.goalId(column)).ifPresent(LinkTarget::ask)));
    }
  }

  private void fillColumn(IMenuManager menu, GridCell cell) {
    int column = cell.column();
    int last = grid.sheet().table().getColumns().size();
    menu.add(new CommandItem("Rename Column", () -> typing.edit(new GridCell(column, 0), "")));
    menu.add(new CommandItem("Insert Column Left", () -> commands.addColumn(column - 1)));
    menu.add(new CommandItem("Insert Column Right", () -> commands.addColumn(column)));
    menu.add(new CommandItem("Duplicate Column", () -> commands.duplicateColumn(cell)));
    menu.add(
        new CommandItem("Move Column Left\tAlt+Left", () -> commands.moveColumn(cell, column - 1))
            .onlyIf(column > 1));
    menu.add(
        new CommandItem("Move Column Right\tAlt+Right", () -> commands.moveColumn(cell, column + 1))
            .onlyIf(column < last));
    menu.add(new CommandItem("Delete Column", commands::deleteColumns));
    menu.add(new Separator());
  }

  private void fillLine(IMenuManager menu, GridCell cell, GridLine line) {
    if (line.is(Role.ROW)) {
      menu.add(new CommandItem("Edit Row", () -> typing.edit(new GridCell(0, cell.line()), "")));
      menu.add(new CommandItem("Insert Row Above", () -> typing.addRows(line.group(), line.row())));
    } else if (new CellNames(grid.sheet().source()).variable(line.text()).isPresent()
        && (line.is(Role.GROUP) || line.is(Role.VARIABLE))) {
      menu.add(
          new CommandItem("Edit Variable\u2026", () -> commands.variables().change(line.text())));
    }
    if (line.group() >= 0) {
      boolean row = line.is(Role.ROW);
      menu.add(
          new CommandItem((row ? "Insert Row Below" : "Add Row") + "\tInsert", commands::insert));
      menu.add(new CommandItem("Move Up\tAlt+Up", () -> commands.moveLine(cell, -1)));
      menu.add(new CommandItem("Move Down\tAlt+Down", () -> commands.moveLine(cell, 1)));
      menu.add(new CommandItem(row ? "Delete Row" : "Remove from Table", commands::deleteLines));
    } else if (line.is(Role.VARIABLE)) {
      menu.add(new CommandItem("Delete Variable", commands::deleteLines));
    }
    menu.add(new Separator());
  }

  private void fillAdditions(IMenuManager menu, GridSheet sheet) {
    menu.add(
        new CommandItem("Add Input\u2026", () -> commands.variables().addGroup(GroupKind.WHEN)));
    menu.add(
        new CommandItem("Add Output\u2026", () -> commands.variables().addGroup(GroupKind.THEN)));
    MenuManager calls = new MenuManager("Add Sub-table");
    List<Table> tables = new CellNames(sheet.source()).tables();
    for (Table other : tables) {
      if (!other.equals(sheet.table())) {
        calls.add(
            new CommandItem(other.getName().replace("&", "&&"), () -> commands.addCall(other)));
      }
    }
    menu.add(calls);
    menu.add(new Separator());
  }
}
