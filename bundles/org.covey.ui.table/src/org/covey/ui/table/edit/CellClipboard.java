package org.covey.ui.table.edit;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.SheetExport;
import org.covey.frontend.sheet.SheetImport;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.language.table.edit.NewTables;
import org.covey.ui.look.SheetClipboard;
import org.covey.ui.table.grid.GridCell;
import org.covey.ui.table.grid.GridSheet;
import org.covey.ui.table.grid.TableGrid;

/** Copies and pastes the cells of a table, or all of it. */
public final class CellClipboard {
  private final TableGrid grid;
  private final TableEditing editing;
  private final GridCommands commands;

  public CellClipboard(TableGrid grid, TableEditing editing, GridCommands commands) {
    this.grid = grid;
    this.editing = editing;
    this.commands = commands;
  }

  /** The whole table is copied as a spreadsheet file has it, and a part as it is seen. */
  public void copy() {
    // Brings the grid up to the last click.
    editing.session().current();
    GridSheet sheet = grid.sheet();
    List<GridCell> cells = grid.selected();
    List<List<String>> rows =
        cells.size() == sheet.width() * sheet.lines().size()
            ? SheetExport.rows(sheet.source(), sheet.table())
            : CellBlock.copy(sheet, cells);
    SheetClipboard.put(rows);
  }

  /** Cuts bullets only: rows and columns are moved by dragging. */
  public void cut() {
    copy();
    commands.mark(grid.selected(), false);
  }

  public void paste() {
    String text = SheetClipboard.text();
    editing.perform(
        source -> {
          List<List<String>> rows = SheetClipboard.cellsOf(text);
          return isWholeTable(rows)
              ? NewTables.replace(source, grid.sheet().table(), modelOf(text))
              : CellBlock.paste(grid.sheet(), grid.selected().get(0), rows);
        });
  }

  /** Adds the table that is on the clipboard to the model. */
  public static Change pasteNew(Source source) {
    return NewTables.adopt(source, modelOf(SheetClipboard.text()));
  }

  /** A spreadsheet has its sections in one column and its conditions in the next; the grid not. */
  private static boolean isWholeTable(List<List<String>> rows) {
    boolean sections =
        rows.stream().flatMap(List::stream).anyMatch("inputs"::equalsIgnoreCase)
            && rows.stream().flatMap(List::stream).anyMatch("outputs"::equalsIgnoreCase);
    return sections && rows.stream().anyMatch(row -> row.size() > 1 && row.get(0).isEmpty());
  }

  private static Source modelOf(String text) {
    try {
      String model = SheetImport.toText(new ModelSource(Path.of("clipboard.csv"), text));
      Source pasted = Language.parse("", model);
      if (!pasted.syntaxProblems().isEmpty()) {
        throw new InputException(pasted.syntaxProblems());
      }
      return pasted;
    } catch (InputException e) {
      Problem first = e.problems().get(0);
      throw new EditRefusal("Not pasted: " + first.message());
    }
  }
}
