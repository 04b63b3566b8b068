package org.covey.ui.testedit;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.covey.language.edit.EditRefusal;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.covey.ui.look.Colour;
import org.covey.ui.look.InlineEditor;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.ReportedFailure;
import org.covey.ui.session.Session;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.testdraft.SheetDraft;
import org.covey.ui.testdraft.SheetSurvey;
import org.covey.ui.worker.SuiteRevisions;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * One test in its grid: the columns that are shown, the selection, and the cell that is being
 * typed.
 */
public final class StepEditor {
  /** So that a test in the making looks the same when the user comes back to it. */
  private static final Map<SheetDraft, ColumnChoice> CHOICES = new WeakHashMap<>();

  private final SheetDraft draft;
  private final ColumnChoice choice;
  private final ObservedValue<StepStatus> status = new ObservedValue<>(StepStatus.NONE);
  private final ObservedValue<Integer> hidden = new ObservedValue<>(0);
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
  private boolean hasAnnounced;

  /** The draft has been read. Esc runs the action, which takes the keyboard elsewhere. */
  public StepEditor(Composite parent, SheetDraft draft, Runnable leave) {
    this.draft = draft;
    choice = CHOICES.computeIfAbsent(draft, any -> new ColumnChoice(!draft.entry().generated()));
    cells = new StepCells(draft, ShownSignals.filter().get());
    shown = choice.shown(cells.survey(), ShownSignals.filter().get());
    canvas = new StepCanvas(parent, content());
    commands = new StepCommands(this);
    StepGestures.install(this, leave);
    StepMenu.install(this);
    draft.revision().watch(canvas.control(), any -> update());
    ReportedFailure.NOW.watch(canvas.control(), any -> update());
    SuiteWriting.NOW.watch(canvas.control(), any -> paint());
    SuiteRevisions.watch(canvas.control(), this::paint);
    Focus.watch(canvas.control(), Session::checked, CheckedText.NOTHING, any -> paint());
    ShownSignals.filter()
        .watch(
            canvas.control(),
            any -> {
              finishTyping();
              choice.release();
              update();
            });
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

  /** How many of the inputs and outputs are not shown. */
  public ObservedValue<Integer> hidden() {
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

  StepCells cells() {
    return cells;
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
    cells =
        cells.isOf(draft, ShownSignals.filter().get())
            ? cells
            : new StepCells(draft, ShownSignals.filter().get());
    shown = choice.shown(cells.survey(), ShownSignals.filter().get());
    if (!shown.equals(wereShown) && shown.contains(cursor)) {
      selection = StepSelection.at(selection.row(), shown.indexOf(cursor));
    }
    selection = selection.within(rows(), shown.size());
    hidden.set(sheet().columns().size() - shown.size());
    paint();
    if (before != sheet() && !isEditing && hasFocus() && !isTyping.get()) {
      goToChange(before);
    }
  }

  /** Undo may change what is out of sight. */
  private void goToChange(TestSheet before) {
    if (!before.columns().equals(sheet().columns())) {
      return;
    }
    int common = Math.min(before.rowCount(), sheet().rowCount());
    int cursor = selection.row();
    // It is most often near the cursor, and to look there first spares a long test the search.
    int row =
        IntStream.rangeClosed(0, 2 * Math.max(common, cursor))
            .map(tried -> cursor + (tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2))
            .filter(each -> each >= 0 && each < common && changedPlace(before, each) >= 0)
            .findFirst()
            .orElse(common);
    while (row > 0 && changedPlace(before, row - 1) >= 0) {
      row--;
    }
    if (before.rowCount() != sheet().rowCount()) {
      select(StepSelection.at(row, selection.column()));
    } else if (row < common) {
      select(StepSelection.at(row, changedPlace(before, row)));
    }
  }

  private int changedPlace(TestSheet before, int row) {
    return Iterables.indexOf(
        shown, column -> !before.cell(row, column).equals(sheet().cell(row, column)));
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
    canvas.show(content(), !choices().isEmpty(), isTyping.get());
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

  /**
   * Has the simulator stand at the end of the cursor's row, unless the user has taken it elsewhere.
   */
  void announceIfWanted() {
    if (!hasAnnounced || Focus.step().get().isPresent()) {
      announce();
    }
  }

  void announce() {
    hasAnnounced = true;
    draft.whenSurveyed(
        survey -> {
          long step = survey.lastStep(selection.row());
          if (!control().isDisposed() && selection.row() < sheet().rowCount() && step > 0) {
            announce(step);
          }
        });
  }

  void announce(long step) {
    Focus.step().set(Optional.of(new Focus.TestStep(draft.entry(), step, this)));
  }

  /**
   * Marks the row of a step that was chosen anywhere, or none for 0. The cursor goes there, and to
   * a cell that first goes wrong in it, unless it is in use.
   */
  public void follow(long step, Object origin) {
    activeStep = step;
    paint();
    if (step > 0 && origin != this && !hasFocus()) {
      draft.whenSurveyed(survey -> goToStep(survey, step));
    }
  }

  private void goToStep(SheetSurvey survey, long step) {
    if (control().isDisposed() || step != activeStep || hasFocus()) {
      return;
    }
    Optional<SheetRun.Difference> wrong =
        survey.differences().stream().filter(each -> each.step() == step).findFirst();
    if (wrong.isPresent()) {
      goTo(wrong.get().row(), wrong.get().column());
    } else if (cells.reported().filter(cell -> cell.row() == survey.rowOf(step)).isPresent()) {
      cells.reported().ifPresent(cell -> goTo(cell.row(), cell.column()));
    } else if (survey.rowOf(step) != selection.row()) {
      select(StepSelection.at(survey.rowOf(step), selection.column()));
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
      Focus.step().get().ifPresent(any -> announce());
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
              paint();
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
