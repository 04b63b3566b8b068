package org.covey.ui.suite;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.Banner;
import org.covey.ui.look.Colour;
import org.covey.ui.look.SignalFilterBar;
import org.covey.ui.look.Ui;
import org.covey.ui.session.EditedTest;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.testdraft.SheetDraft;
import org.covey.ui.testedit.StepEditor;
import org.covey.ui.testedit.StepStatus;
import org.eclipse.core.commands.operations.IUndoContext;
import org.eclipse.core.commands.operations.UndoContext;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The chosen test's grid, above a line that says how it runs and whether it is saved. */
final class StepsPane {
  private final Composite frame;
  private final Composite place;
  private final Banner notice;
  private final Composite footer;
  private final Label status;
  private final Label saving;
  private final SignalFilterBar filter;
  private final Runnable leave;
  private final ObservedValue<IUndoContext> undo = new ObservedValue<>(new UndoContext());
  private Runnable stop = () -> {};
  private @Nullable OpenSuite suite;
  private @Nullable SheetDraft draft;
  private @Nullable StepEditor editor;
  private @Nullable SheetRun published;
  private boolean wantsFocus;

  /** The action takes the keyboard out of the grid. */
  StepsPane(Composite parent, SignalFilterBar filter, Runnable leave) {
    this.filter = filter;
    this.leave = leave;
    frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(frame);
    notice = new Banner(frame, link -> Objects.requireNonNull(draft).saveAgain());
    place = new Composite(frame, SWT.NONE);
    place.setLayout(new FillLayout());
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(place);
    footer = new Composite(frame, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).margins(6, 2).applyTo(footer);
    GridDataFactory.fillDefaults().applyTo(footer);
    status = new Label(footer, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(status);
    // The dark theme would paint it grey each time that the view is activated.
    status.setData("org.eclipse.e4.ui.css.disabled", true);
    footer.setBackgroundMode(SWT.INHERIT_DEFAULT);
    saving = new Label(footer, SWT.NONE);
    Colour.follow(status, this::showStatus);
    Focus.step().watch(frame, any -> followStep());
    frame.addListener(SWT.Dispose, event -> forget());
  }

  /** What Undo and Redo work on. */
  ObservedValue<IUndoContext> undo() {
    return undo;
  }

  Optional<StepEditor> editor() {
    return Optional.ofNullable(editor);
  }

  boolean hasFocus() {
    return editor().filter(StepEditor::hasFocus).isPresent();
  }

  /** Gives the grid the keyboard, as soon as there is one. */
  void focus() {
    wantsFocus = editor == null;
    editor().ifPresent(StepEditor::setFocus);
  }

  void showNone(String message) {
    forget();
    say(message);
  }

  boolean shows(OpenSuite reading, String name) {
    return reading == suite && draft != null && draft.entry().name().equals(name);
  }

  void show(OpenSuite reading, SheetDraft next) {
    suite = reading;
    if (next != draft) {
      forget();
      draft = next;
      stop = next.revision().watch(any -> update(next));
    }
  }

  private void forget() {
    editor().filter(shown -> !shown.control().isDisposed()).ifPresent(StepEditor::finishTyping);
    stop.run();
    draft = null;
    editor = null;
    published = null;
    wantsFocus = false;
    EditedTest.NOW.set(Optional.empty());
  }

  private void clear() {
    editor = null;
    Stream.of(place.getChildren()).forEach(Control::dispose);
  }

  private void say(String message) {
    clear();
    Composite margin = new Composite(place, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(margin);
    Ui.setText(Ui.heading(margin), message);
    place.layout();
    notice.hide();
    Ui.setShown(footer, false);
    undo.set(new UndoContext());
  }

  private void update(SheetDraft shown) {
    if (!shown.unreadable().isEmpty() || shown.sheet().isEmpty()) {
      say(
          shown.unreadable().isEmpty()
              ? "Reading " + shown.entry().file() + "…"
              : shown.unreadable());
      return;
    } else if (editor == null) {
      open(shown);
    }
    showSaving(shown);
    editor().ifPresent(grid -> offerSignals(shown, grid));
    if (shown.run().filter(run -> run != published).isPresent()) {
      published = shown.run().orElseThrow();
      EditedTest.NOW.set(shown.asRun());
    }
  }

  private void open(SheetDraft shown) {
    clear();
    StepEditor opened = new StepEditor(place, shown, leave);
    editor = opened;
    Ui.setShown(footer, true);
    frame.layout();
    place.layout();
    opened.status().watch(any -> showStatus());
    // Undo must not change the rows under a cell that is being typed.
    opened.isTyping().watch(typing -> undo.set(typing ? new UndoContext() : shown.undoContext()));
    opened.hidden().watch(any -> offerSignals(shown, opened));
    followStep();
    if (wantsFocus) {
      focus();
    }
  }

  private void offerSignals(SheetDraft shown, StepEditor grid) {
    List<String> signals =
        shown.sheet().orElseThrow().columns().stream()
            .filter(column -> column.role() == Role.INPUT || column.role() == Role.OUTPUT)
            .map(TestSheet.Column::name)
            .toList();
    filter.offer(signals, signals.size() - grid.hidden().get());
  }

  private void showStatus() {
    StepStatus now = editor().map(shown -> shown.status().get()).orElse(StepStatus.NONE);
    status.setForeground(now.ink().color());
    saving.setForeground(Colour.MUTED.color());
    Ui.setText(status, now.text());
  }

  private void showSaving(SheetDraft shown) {
    String state =
        shown.isSaving() ? "Saving…" : shown.wasEdited() ? "Saved" : "Edits are saved at once";
    Ui.setText(
        saving, !shown.unsaved().isEmpty() ? "Not saved" : shown.machine().isEmpty() ? "" : state);
    if (!shown.unsaved().isEmpty()) {
      String reason = LegacyActionTools.escapeMnemonics(shown.unsaved()).replace("<", "‹");
      notice.show("Not saved: " + reason + " <a>Try again</a>");
    } else if (shown.wasOvertaken()) {
      notice.show("The file was changed elsewhere. Undo brings your version back.");
    } else {
      notice.hide();
    }
  }

  private void followStep() {
    if (editor != null && draft != null) {
      String name = draft.entry().name();
      Optional<Focus.TestStep> step =
          Focus.step().get().filter(each -> each.test().name().equals(name));
      editor.follow(
          step.map(Focus.TestStep::step).orElse(0L), step.map(Focus.TestStep::origin).orElse(this));
    }
  }
}
