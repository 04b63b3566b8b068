package org.covey.ui.testedit;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.covey.language.edit.EditRefusal;
import org.covey.suite.TestSheet;
import org.covey.ui.look.Colour;
import org.covey.ui.look.InlineEditor;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.testdraft.SheetDraft;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * One test in its grid: the columns that are shown, the selection, and the cell that is being
 * typed.
 */
public final class StepEditor {
  private final SheetDraft draft;
  private final ColumnChoice choice = new ColumnChoice();
  private final ObservedValue<StepStatus> status = new ObservedValue<>(StepStatus.NONE);
  private final ObservedValue<List<String>> hidden = new ObservedValue<>(List.of());
  private final ObservedValue<Boolean> isTyping = new ObservedValue<>(false);
  private final StepCanvas canvas;
  private final StepCommands commands;
  private StepCells cells;
  private List<Integer> shown;
  private StepSelection selection = StepSelection.at(0, 0);
  private @Nullable InlineEditor typing;
  private String refusal = "";
  private long activeStep;
  private boolean isEditing;

  /** The draft has been read. Esc runs the action, which takes the keyboard elsewhere. */
  public StepEditor(Composite parent, SheetDraft draft, Runnable leave) {
    this.draft = draft;
    cells = cellsOf(draft);
    shown = choice.shown(cells.survey(), ShownSignals.filter().get());
    canvas = new StepCanvas(parent, content());
    commands = new StepCommands(this);
    StepGestures.install(this, leave);
    StepMenu.install(this);
    draft.revision().watch(canvas.control(), any -> update());
    SuiteWriting.NOW.watch(canvas.control(), any -> paint());
    ShownSignals.filter()
        .watch(
            canvas.control(),
            any -> {
              finishTyping();
              choice.release();
              update();
            });
  }

  private static StepCells cellsOf(SheetDraft draft) {
    return new StepCells(
        draft.sheet().orElseThrow(),
        draft.survey().orElseThrow(),
        draft.machine(),
        ShownSignals.filter().get());
  }

  public Composite control() {
    return canvas.frame();
  }

  public StepCommands commands() {
    return commands;
  }

  public ObservedValue<StepStatus> status() {
    return status;
  }

  /** The names of the inputs and outputs that are not shown. */
  public ObservedValue<List<String>> hidden() {
    return hidden;
  }

  public ObservedValue<Boolean> isTyping() {
    return isTyping;
  }

  public boolean setFocus() {
    return canvas.control().forceFocus();
  }

  public boolean hasFocus() {
    return isTyping.get() || canvas.control().isFocusControl();
  }

  SheetDraft draft() {
    return draft;
  }

  StepCanvas canvas() {
    return canvas;
  }

  TestSheet sheet() {
    return cells.sheet();
  }

  List<Integer> shown() {
    return shown;
  }

  StepSelection selection() {
    return selection;
  }

  /** The sheet's column that the cursor is in. */
  int column() {
    return shown.get(selection.column());
  }

  /** With the empty one at the end, where the test can be edited. */
  int rows() {
    return sheet().rowCount() + (draft.machine().isPresent() ? 1 : 0);
  }

  /** Empty while the test cannot be edited. */
  Optional<SheetEdits> edits() {
    return draft
        .machine()
        .filter(any -> draft.obstacle().isEmpty())
        .map(machine -> new SheetEdits(sheet(), machine, shown));
  }

  List<String> choices() {
    return edits().map(edits -> edits.choices(column())).orElse(List.of());
  }

  private void update() {
    TestSheet before = sheet();
    int cursor = column();
    List<Integer> wereShown = shown;
    cells = cellsOf(draft);
    shown = choice.shown(cells.survey(), ShownSignals.filter().get());
    if (!shown.equals(wereShown) && shown.contains(cursor)) {
      selection = StepSelection.at(selection.row(), shown.indexOf(cursor));
    }
    selection = selection.within(rows(), shown.size());
    Set<Integer> seen = Set.copyOf(shown);
    List<TestSheet.Column> all = sheet().columns();
    hidden.set(
        IntStream.range(0, all.size())
            .filter(column -> !seen.contains(column))
            .mapToObj(column -> all.get(column).name())
            .toList());
    paint();
    if (before != sheet() && !isEditing && hasFocus() && !isTyping.get()) {
      goToChange(before);
    }
  }

  /** Undo may change what is out of sight. */
  private void goToChange(TestSheet before) {
    int common = Math.min(before.rowCount(), sheet().rowCount());
    int row =
        IntStream.range(0, common)
            .filter(each -> !before.row(each).equals(sheet().row(each)))
            .findFirst()
            .orElse(common);
    if (row < common
        && before.rowCount() == sheet().rowCount()
        && before.columns().equals(sheet().columns())) {
      shown.stream()
          .filter(column -> !before.cell(row, column).equals(sheet().cell(row, column)))
          .findFirst()
          .ifPresent(column -> select(StepSelection.at(row, shown.indexOf(column))));
    } else if (before.rowCount() != sheet().rowCount()) {
      select(StepSelection.at(row, selection.column()));
    }
  }

  private StepGrid content() {
    int activeRow = activeStep > 0 ? cells.survey().rowOf(activeStep) : -1;
    return new StepGrid(
        cells,
        shown,
        List.of(),
        List.of(),
        draft.period(),
        selection,
        activeRow,
        draft.machine().isPresent());
  }

  private void paint() {
    canvas.show(content(), !choices().isEmpty());
    status.set(
        refusal.isEmpty()
            ? StepStatus.of(draft, cells, selection.row(), column())
            : new StepStatus(refusal, Colour.UNDECIDED));
  }

  /** Selects cells, and scrolls to the corner that moved. */
  void select(StepSelection wanted) {
    mark(wanted);
    canvas.reveal(selection.farRow(), selection.farColumn());
  }

  /** The same without scrolling. */
  void mark(StepSelection wanted) {
    selection = wanted.within(rows(), shown.size());
    refusal = "";
    paint();
  }

  /** Selects a cell of the sheet, even in a column that was hidden. */
  void goTo(int row, int column) {
    choice.force(sheet().columns().get(column).name());
    update();
    select(StepSelection.at(row, shown.indexOf(column)));
  }

  /** Has the simulator stand at the end of the cursor's row. */
  void announce() {
    long step = cells.survey().lastStep(selection.row());
    if (selection.row() < sheet().rowCount() && step > 0) {
      announce(step);
    }
  }

  void announce(long step) {
    Focus.step().set(Optional.of(new Focus.TestStep(draft.entry(), step, this)));
  }

  /**
   * Marks the row of a step that was chosen anywhere, or none for 0. The cursor goes there unless
   * it is in use.
   */
  public void follow(long step, Object origin) {
    activeStep = step;
    int row = cells.survey().rowOf(step);
    if (step > 0 && origin != this && !hasFocus() && row != selection.row()) {
      select(StepSelection.at(row, selection.column()));
    } else {
      paint();
    }
  }

  /** False, with the reason in the status line, if nothing can be edited now. */
  boolean mayEdit() {
    refuse(draft.obstacle());
    return refusal.isEmpty();
  }

  void refuse(String reason) {
    refusal = reason;
    paint();
  }

  /** Makes one undoable edit, or says why not. */
  boolean perform(String label, Function<SheetEdits, TestSheet> change) {
    if (!mayEdit()) {
      return false;
    }
    isEditing = true;
    try {
      draft.edit(label, change.apply(edits().orElseThrow()));
      return true;
    } catch (EditRefusal e) {
      refuse(String.valueOf(e.getMessage()));
      return false;
    } finally {
      isEditing = false;
    }
  }

  /**
   * Opens the cursor's cell for typing. Text that was begun replaces the cell's, and the listener
   * hears which key ended it.
   */
  void type(String begun, IntConsumer left) {
    finishTyping();
    if (!mayEdit()) {
      return;
    }
    int row = selection.row();
    int column = column();
    canvas.reveal(row, selection.column());
    String before = row < sheet().rowCount() ? sheet().cell(row, column) : "";
    String name = sheet().columns().get(column).name();
    InlineEditor field =
        new InlineEditor(
            canvas.control(),
            canvas.boundsOf(row, selection.column()).orElse(new Rectangle(0, 0, 0, 0)),
            before,
            text -> text.equals(before) || enter(row, name, text),
            key -> {
              isTyping.set(false);
              left.accept(key);
            });
    typing = field;
    isTyping.set(true);
    field.leaveOn(key -> key == SWT.ARROW_UP || key == SWT.ARROW_DOWN);
    if (!begun.isEmpty()) {
      field.begin(begun);
    }
  }

  /** By the column's name, since a change of the model or the file may have moved it meanwhile. */
  private boolean enter(int row, String name, String text) {
    int column = Lists.transform(sheet().columns(), TestSheet.Column::name).indexOf(name);
    return column >= 0
        && perform(
            "Typing",
            edits ->
                new SheetEdits(edits.sheet(), edits.machine(), List.of(column))
                    .typed(StepSelection.at(row, 0), text));
  }

  /** Takes what is being typed. */
  public void finishTyping() {
    if (typing != null) {
      typing.leave();
    }
  }
}
