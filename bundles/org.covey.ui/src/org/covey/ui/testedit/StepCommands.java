package org.covey.ui.testedit;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.covey.frontend.file.FileErrors;
import org.covey.language.edit.EditRefusal;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.SheetClipboard;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ReportedFailure;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.testdraft.SheetDraft;
import org.eclipse.jface.window.Window;

/** What menus, tools and keys do to the selected cells. */
public final class StepCommands {
  private static final String FILL = "Fill in the Model's Outputs";

  private static final int MOST_CELLS_AT_ONCE = 50_000;

  private final StepEditor editor;

  StepCommands(StepEditor editor) {
    this.editor = editor;
  }

  private StepSelection range() {
    editor.finishTyping();
    return editor.selection();
  }

  private boolean isWholeRows(StepSelection range) {
    return range.width() == editor.shown().size() && range.width() > 1;
  }

  /** A change of many cells is worked out in the background. */
  private void change(String label, long cells, Function<SheetEdits, TestSheet> change) {
    if (cells <= MOST_CELLS_AT_ONCE) {
      editor.perform(label, change);
    } else if (editor.mayEdit()) {
      SheetEdits edits = editor.edits().orElseThrow();
      SheetDraft draft = editor.draft();
      editor.refuse(label + " is under way…");
      SuiteQueue.add(
          label,
          () -> {
            try {
              return change.apply(edits);
            } catch (EditRefusal e) {
              throw FileErrors.of(edits.sheet().file(), String.valueOf(e.getMessage()));
            }
          },
          next -> {
            if (!editor.control().isDisposed()) {
              editor.refuse("");
            }
            if (draft.sheet().orElseThrow() == edits.sheet()) {
              draft.edit(label, next);
            } else {
              Ui.refuse(label, "The test was edited meanwhile, so this was not done.");
            }
          },
          reason -> Ui.refuse(label, reason));
    }
  }

  public void copy() {
    StepSelection range = range();
    SheetClipboard.put(SheetEdits.copy(editor.sheet(), editor.shown(), range));
  }

  /** Whole rows take their hidden cells along, which would otherwise be lost. */
  public void cut() {
    StepSelection range = range();
    if (isWholeRows(range) && editor.hidden().get() > 0) {
      SheetClipboard.put(SheetEdits.copyRows(editor.sheet(), range));
    } else {
      copy();
    }
    delete();
  }

  public void paste() {
    StepSelection range = range();
    String text = SheetClipboard.text();
    UnaryOperator<String> labels = ShownSignals.filter().get()::label;
    change(
        "Paste",
        Math.max(range.cells(), text.length() / 2),
        edits -> edits.pasted(range, SheetClipboard.cellsOf(text), labels));
  }

  /** Whole rows go, and other cells are cleared. */
  public void delete() {
    StepSelection range = range();
    if (isWholeRows(range)) {
      deleteRows();
    } else {
      change("Clear", range.cells(), edits -> edits.cleared(range));
    }
  }

  public void selectAll() {
    editor.mark(new StepSelection(0, 0, editor.rows() - 1, editor.shown().size() - 1));
  }

  public void editCell() {
    type("");
  }

  void type(String begun) {
    editor.type(begun, key -> StepGestures.move(editor, key));
  }

  void fillDown() {
    StepSelection range = range();
    change("Fill Down", range.cells(), edits -> edits.filledDown(range));
  }

  void insertRows(boolean below) {
    StepSelection range = range();
    int before = Math.min(below ? range.end() : range.top(), editor.sheet().rowCount());
    if (editor.perform("Insert Row", edits -> edits.inserted(before, range.end() - range.top()))) {
      editor.select(StepSelection.at(before, range.column()));
    }
  }

  void deleteRows() {
    StepSelection range = range();
    if (editor.perform("Delete Row", edits -> edits.withoutRows(range))) {
      editor.select(StepSelection.at(range.top(), range.column()));
    }
  }

  void duplicateRows() {
    StepSelection range = range();
    int before = editor.sheet().rowCount();
    if (editor.perform("Duplicate Row", edits -> edits.duplicated(range))) {
      editor.select(range.shifted(editor.sheet().rowCount() - before));
    }
  }

  void addNotes() {
    int row = range().row();
    if (editor.perform("Add Notes", edits -> edits.sheet().withNotes())) {
      editor.goTo(row, editor.sheet().columns().size() - 1);
    }
  }

  boolean canMoveRows(int by) {
    return editor.edits().filter(edits -> edits.canMove(editor.selection(), by)).isPresent();
  }

  void moveRows(int by) {
    StepSelection range = range();
    if (canMoveRows(by) && editor.perform("Move Row", edits -> edits.moved(range, by))) {
      editor.select(range.shifted(by));
    }
  }

  /** Gives the value to the selected cells of the cursor's column. */
  void choose(String value) {
    StepSelection range = range();
    int end = Math.max(range.top(), Math.min(range.end(), editor.sheet().rowCount()) - 1);
    editor.perform(
        "Choose Value",
        edits ->
            edits.typed(
                new StepSelection(range.top(), range.column(), end, range.column()), value));
  }

  void chooseNext() {
    editor
        .edits()
        .flatMap(edits -> edits.nextChoice(range().row(), editor.column()))
        .ifPresent(this::choose);
  }

  /** Asks for a ramp, a pulse or the like, and writes it into the cursor's row. */
  public void ask(CellForm form) {
    int row = range().row();
    if (!editor.mayEdit()) {
      return;
    }
    SheetEdits edits = editor.edits().orElseThrow();
    int column = form.columnFor(edits.sheet(), editor.column());
    if (column < 0) {
      editor.refuse(form.refusal());
      return;
    }
    CellDialog dialog = new CellDialog(form, edits, row, column);
    if (dialog.open() == Window.OK && editor.sheet().columns().equals(edits.sheet().columns())) {
      editor.perform(form.title(), now -> now.with(dialog.cells()));
    }
    editor.setFocus();
  }

  public void fillAllOutputs() {
    editor.finishTyping();
    fill(row -> true, output -> true);
  }

  List<Integer> selectedOutputs() {
    StepSelection range = editor.selection();
    return editor.shown().subList(range.left(), range.left() + range.width()).stream()
        .map(editor.sheet().columns()::get)
        .filter(column -> column.role() == Role.OUTPUT)
        .map(TestSheet.Column::index)
        .toList();
  }

  void fillSelectedOutputs() {
    StepSelection range = range();
    fill(row -> row >= range.top() && row < range.end(), Set.copyOf(selectedOutputs())::contains);
  }

  private void fill(IntPredicate rows, IntPredicate outputs) {
    if (editor.mayEdit()) {
      editor.draft().editAfterRun(FILL, (sheet, run) -> run.filled(rows, outputs));
    }
  }

  /**
   * Goes to the wrong cell after the cursor's, or else to the first. The cell at which the run ends
   * is the last.
   */
  public void nextDifference() {
    editor.finishTyping();
    editor.draft().whenRun(this::goOn);
  }

  private record Spot(int row, int column, long step) {}

  private void goOn(SheetRun run) {
    if (editor.control().isDisposed()) {
      return;
    }
    List<Spot> spots = new ArrayList<>();
    run.differences()
        .forEach(wrong -> spots.add(new Spot(wrong.row(), wrong.column(), wrong.step())));
    run.failure()
        .ifPresent(
            failure ->
                spots.add(
                    new Spot(
                        failure.row(), failure.column(), Math.min(run.steps(), failure.step()))));
    ReportedFailure.of(editor.draft().entry().name())
        .filter(any -> spots.isEmpty())
        .ifPresent(
            failure ->
                editor
                    .cells()
                    .reported()
                    .ifPresent(
                        cell -> spots.add(new Spot(cell.row(), cell.column(), failure.step()))));
    if (spots.isEmpty()) {
      editor.refuse("No cell of this test is wrong.");
      return;
    }
    int here =
        Iterables.indexOf(
            spots,
            spot -> spot.row() == editor.selection().row() && spot.column() == editor.column());
    Spot next = spots.get((here + 1) % spots.size());
    editor.setFocus();
    editor.goTo(next.row(), next.column());
    editor.announce(next.step());
  }
}
