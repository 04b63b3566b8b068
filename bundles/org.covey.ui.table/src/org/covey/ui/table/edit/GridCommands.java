package org.covey.ui.table.edit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.TagEdits;
import org.covey.language.model.Column;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.covey.language.table.edit.ColumnEdits;
import org.covey.language.table.edit.MarkEdits.Mark;
import org.covey.language.table.edit.RowEdits;
import org.covey.ui.table.grid.GridCell;
import org.covey.ui.table.grid.GridLine;
import org.covey.ui.table.grid.GridLine.Role;
import org.covey.ui.table.grid.GridSheet;
import org.covey.ui.table.grid.TableGrid;
import org.eclipse.emf.ecore.EObject;

/** What keys, clicks and menus do to the table in the grid. */
public final class GridCommands {
  private final TableGrid grid;
  private final TableEditing editing;
  private final CellTyping typing;
  private final VariableCommands variables;

  public GridCommands(TableGrid grid, TableEditing editing, CellTyping typing) {
    this.grid = grid;
    this.editing = editing;
    this.typing = typing;
    variables = new VariableCommands(grid, editing, typing);
  }

  VariableCommands variables() {
    return variables;
  }

  /** Does what the cursor's cell is for. */
  public void activate() {
    GridCell cell = grid.cursor();
    GridSheet sheet = grid.sheet();
    GridLine line = sheet.lineOf(cell);
    if (CellTyping.isTyped(sheet, cell)) {
      typing.edit(cell, "");
    } else if (cell.isHeader()) {
      addColumn(sheet.table().getColumns().size());
    } else if (line.is(Role.ADD_GROUP)) {
      variables.addGroup(line.kind());
    } else if (line.is(Role.ADD_VARIABLE)) {
      variables.declare();
    } else if (line.is(Role.GROUP) || line.is(Role.VARIABLE)) {
      variables.change(line.text());
    }
  }

  /** Clears the selected cells if all have a bullet, and else gives each one. */
  void toggle() {
    List<GridCell> cells = grid.selected().stream().filter(grid.sheet()::takesMark).toList();
    mark(cells, !cells.stream().allMatch(grid.sheet()::isMarked));
  }

  void mark(List<GridCell> cells, boolean set) {
    editing.mark(
        source ->
            cells.stream().filter(grid.sheet()::takesMark).map(cell -> markOf(cell, set)).toList());
  }

  private Mark markOf(GridCell cell, boolean set) {
    return new Mark((Row) elementOf(cell).orElseThrow(), columnOf(cell).getName(), set);
  }

  void addColumn(int place) {
    if (editing.perform(source -> ColumnEdits.add(source, grid.sheet().table(), place, 1))) {
      grid.reveal(new GridCell(place + 2, 0));
      grid.select(new GridCell(place + 1, 0));
    }
  }

  void duplicateColumn(GridCell cell) {
    if (editing.perform(source -> ColumnEdits.duplicate(source, columnOf(cell)))) {
      grid.select(new GridCell(cell.column() + 1, 0));
    }
  }

  private Column columnOf(GridCell cell) {
    return grid.sheet().columnOf(cell).orElseThrow(() -> new EditRefusal("Select a column first."));
  }

  /** Adds a column beside a header, a row below a row or a variable, or a section's variable. */
  void insert() {
    GridCell cell = grid.cursor();
    GridLine line = grid.sheet().lineOf(cell);
    if (cell.isHeader()) {
      addColumn(Math.min(cell.column(), grid.sheet().table().getColumns().size()));
    } else if (line.element() instanceof RowGroup group) {
      typing.addRows(line.group(), group.getRows().size());
    } else if (line.is(Role.ROW)) {
      typing.addRows(line.group(), line.row() + 1);
    } else if (line.is(Role.VARIABLE) || line.is(Role.ADD_VARIABLE)) {
      variables.declare();
    } else {
      variables.addGroup(line.kind());
    }
  }

  void addCall(Table called) {
    if (editing.perform(source -> RowEdits.addCall(source, grid.sheet().table(), called))) {
      grid.sheet().find(line -> line.kind() == GroupKind.CALL).ifPresent(grid::select);
    }
  }

  /** Deletes columns by their headers and rows by their labels, or else clears the cells. */
  public void delete() {
    GridCell cursor = grid.cursor();
    if (grid.sheet().takesTags(cursor)) {
      clearTags();
    } else if (cursor.isHeader() == cursor.isLabel()) {
      mark(grid.selected(), false);
    } else if (cursor.isHeader()) {
      deleteColumns();
    } else {
      deleteLines();
    }
  }

  private void clearTags() {
    editing.perform(
        source ->
            TagEdits.set(
                source,
                grid.selected().stream()
                    .filter(grid.sheet()::takesTags)
                    .collect(Collectors.toMap(this::columnOf, cell -> ""))));
  }

  void deleteColumns() {
    editing.perform(
        source ->
            ColumnEdits.delete(
                source,
                grid.sheet().table(),
                grid.selected().stream()
                    .flatMap(cell -> grid.sheet().columnOf(cell).stream())
                    .distinct()
                    .toList()));
  }

  void deleteLines() {
    editing.perform(
        source ->
            RowEdits.delete(
                source,
                grid.selected().stream()
                    .filter(cell -> !cell.isHeader())
                    .flatMap(cell -> elementOf(cell).stream())
                    .distinct()
                    .toList()));
  }

  private Optional<EObject> elementOf(GridCell cell) {
    return Optional.ofNullable(grid.sheet().lineOf(cell).element());
  }

  void moveColumn(GridCell from, int column) {
    int last = grid.sheet().table().getColumns().size();
    int to = Math.max(1, Math.min(column, last));
    if (editing.perform(source -> ColumnEdits.move(source, columnOf(from), to - 1))) {
      grid.select(new GridCell(to, from.line()));
    }
  }

  /** Moves a row, or a variable with its rows, past its neighbour. */
  void moveLine(GridCell from, int direction) {
    if (!editing.isReady()) {
      return;
    }
    GridSheet sheet = grid.sheet();
    Role role = sheet.lineOf(from).role();
    GridCell to = new GridCell(0, from.line() + direction);
    if (role == Role.GROUP || role == Role.ROW) {
      while (role == Role.GROUP && sheet.lineOf(to).is(Role.ROW)) {
        to = new GridCell(0, to.line() + direction);
      }
      if (sheet.lineOf(to).is(role)) {
        moveLine(from, to);
      }
    }
  }

  void moveLine(GridCell from, GridCell to) {
    GridLine moved = grid.sheet().lineOf(from);
    GridLine target = grid.sheet().lineOf(to);
    if (target.group() < 0) {
      return;
    }
    boolean whole = moved.is(Role.GROUP);
    int row = whole ? -1 : Math.max(0, target.row());
    if (editing.perform(
        source ->
            RowEdits.move(source, part(moved.group(), moved.row()), part(target.group(), row)))) {
      grid.sheet()
          .find(line -> line.group() == target.group() && line.row() == row)
          .ifPresent(label -> grid.select(new GridCell(from.column(), label.line())));
    }
  }

  private EObject part(int group, int row) {
    RowGroup whole = grid.sheet().table().getGroups().get(group);
    return row < 0 || whole.getRows().isEmpty() ? whole : whole.getRows().get(row);
  }
}
