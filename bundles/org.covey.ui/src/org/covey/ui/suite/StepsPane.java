package org.covey.ui.suite;

import java.util.Optional;
import org.covey.exchange.suite.TestEntry;
import org.covey.ui.editor.Focus;
import org.covey.ui.look.Background;
import org.covey.ui.look.Grid;
import org.covey.ui.look.GridHolder;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.simulate.PlotView;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** One test: its notes, then its steps with their inputs and expected outputs. */
final class StepsPane {

  private static final int SCROLL_BAR = 24;

  private final Object origin;
  private final Composite frame;
  private final Text notes;
  private final GridHolder grid;
  private @Nullable TestEntry test;
  private @Nullable Steps steps;
  private long step;

  StepsPane(Composite parent, Object origin) {
    this.origin = origin;
    frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(frame);
    notes = new Text(frame, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, 1).indent(4, 0).applyTo(notes);

    frame.addListener(SWT.Resize, event -> fitNotes());
    grid = new GridHolder(frame);
  }

  /** The notes get the room they need, up to half. */
  private void fitNotes() {
    Point room = frame.getSize();
    int needed = notes.computeSize(Math.max(1, room.x - SCROLL_BAR), SWT.DEFAULT).y;
    ((GridData) notes.getLayoutData()).heightHint = Math.max(1, Math.min(needed, room.y / 2));
    notes.requestLayout();
  }

  void showNone() {
    test = null;
    Ui.setShown(notes, false);
    grid.say("This suite has no tests.");
  }

  void show(OpenSuite suite, TestEntry shown, long at) {
    step = at;
    if (test == shown) {
      reveal();
      return;
    }
    test = shown;
    steps = null;
    notes.setText(String.join("\n", Summary.notes(suite.file(), shown)));
    Ui.setShown(notes, notes.getCharCount() > 0);
    fitNotes();
    grid.say("Reading " + shown.file() + "…");
    Background.run(
        "Reading a test",
        () -> new Steps(suite.file(), suite.folder().steps(suite.file(), shown)),
        read -> ifStillWanted(shown, () -> fill(shown, read)),
        reason -> ifStillWanted(shown, () -> grid.say(reason)));
  }

  private void ifStillWanted(TestEntry read, Runnable action) {
    if (test == read && !notes.isDisposed()) {
      action.run();
    }
  }

  private void fill(TestEntry shown, Steps read) {
    steps = read;
    if (read.rows() == 0) {
      grid.say("This test has no steps: reset alone covers its goals.");
      return;
    }
    Grid.Choice choose =
        (row, column) -> {
          if (row >= 0) {
            Focus.step().set(Optional.of(new Focus.TestStep(shown, read.lastStepOf(row), origin)));
          }
        };
    grid.show(read, choose, (row, column) -> Ui.showView(PlotView.ID));
    reveal();
  }

  private void reveal() {
    if (steps != null && step > 0) {
      grid.reveal(steps.rowOf(step), 0);
    }
  }
}
