package org.covey.ui.table.edit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.TagEdits;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.source.Source;
import org.covey.language.table.edit.ColumnEdits;
import org.covey.language.table.edit.RowEdits;
import org.covey.ui.look.InlineEditor;
import org.covey.ui.table.grid.GridCell;
import org.covey.ui.table.grid.GridLine;
import org.covey.ui.table.grid.GridSheet;
import org.covey.ui.table.grid.TableGrid;
import org.eclipse.swt.SWT;
import org.jspecify.annotations.Nullable;

/** Names and rows that are typed in place. */
public final class CellTyping {
  private final TableGrid grid;
  private final TableEditing editing;
  private final Consumer<GridSheet> display;
  private @Nullable InlineEditor editor;

  /** The display shows a sheet in the grid, with all that goes with it. */
  public CellTyping(TableGrid grid, TableEditing editing, Consumer<GridSheet> display) {
    this.display = display;
    this.grid = grid;
    this.editing = editing;
  }

  static boolean isTyped(GridSheet sheet, GridCell cell) {
    return cell.isHeader()
        ? !sheet.addsColumn(cell)
        : sheet.takesTags(cell) || (cell.isLabel() && sheet.lineOf(cell).element() instanceof Row);
  }

  /**
   * Edits the table's name, a column's, its tags or a row; {@code typed} replaces it unless empty.
   */
  void edit(GridCell cell, String typed) {
    finish();
    if (editing.isReady()) {
      editor = open(cell, text -> editing.perform(now -> change(now, cell, text)), key -> {});
      if (!typed.isEmpty()) {
        editor.begin(typed);
      }
    }
  }

  private InlineEditor open(GridCell cell, Predicate<String> commit, IntConsumer closed) {
    grid.reveal(cell);
    return new InlineEditor(
        grid.control(), grid.boundsOf(cell), grid.sheet().textOf(cell), commit, closed);
  }

  private Change change(Source source, GridCell cell, String text) {
    GridSheet sheet = grid.sheet();
    if (sheet.lineOf(cell).element() instanceof Row row) {
      return RowEdits.set(source, row, text);
    } else if (sheet.takesTags(cell)) {
      return TagEdits.set(source, sheet.columnOf(cell).orElseThrow(), text);
    }
    return sheet
        .columnOf(cell)
        .map(column -> ColumnEdits.rename(source, column, text))
        .orElseGet(() -> DeclarationEdits.rename(source, sheet.table(), Fragments.name(text)));
  }

  /** Offers an empty row at a place in a group, and another after each one that is entered. */
  void addRows(int group, int place) {
    finish();
    if (!editing.isReady()) {
      return;
    }
    GridSheet before = grid.sheet();
    GridSheet blank = before.withBlankRow(group, place);
    GridCell cell = blankRowOf(blank).orElseThrow();
    display.accept(blank);
    grid.select(cell);
    editor =
        open(
            cell,
            text -> text.isBlank() || editing.perform(now -> add(now, group, place, text)),
            key -> {
              if (grid.sheet().equals(blank)) {
                display.accept(before);
                grid.select(new GridCell(0, cell.line() - 1));
              } else if (key == SWT.CR) {
                addRows(group, place + 1);
              }
            });
  }

  private static Optional<GridCell> blankRowOf(GridSheet sheet) {
    return sheet.find(line -> line.is(GridLine.Role.ROW) && line.element() == null);
  }

  /** What to type, if the sheet offers an empty row. */
  public static Optional<String> hintFor(GridSheet sheet) {
    return blankRowOf(sheet)
        .map(
            cell ->
                switch (sheet.lineOf(cell).kind()) {
                  case WHEN -> "a condition, such as > 5 or 1..9";
                  case THEN -> "an update, such as 0 or += 1";
                  case CALL -> "a table's name";
                })
        .map(what -> "Type " + what + ". Enter adds it; Esc stops.");
  }

  private Change add(Source source, int group, int place, String text) {
    RowGroup parent = grid.sheet().table().getGroups().get(group);
    return RowEdits.add(source, parent, place, List.of(text));
  }

  /** Takes what is being typed, if it is valid. */
  void finish() {
    if (editor != null) {
      editor.leave();
    }
  }

  /** Drops what is being typed, as when the table has changed under it. */
  public void cancel() {
    if (editor != null) {
      editor.cancel();
    }
  }
}
