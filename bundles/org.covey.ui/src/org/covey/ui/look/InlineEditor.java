package org.covey.ui.look;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;

/** A text field over a grid's cell. It stays open on Enter while what was typed is refused. */
public final class InlineEditor {
  private static final int NARROWEST = 140;

  private final Composite grid;
  private final Text field;
  private final Predicate<String> commit;
  private final IntConsumer closed;
  private IntPredicate leaves = key -> false;
  private boolean busy;

  /**
   * @param box where the cell is drawn
   * @param commit takes the text, and tells whether it was accepted
   * @param closed hears the key that the field was left with, as {@code SWT.CR} or {@code SWT.SHIFT
   *     | SWT.TAB}, or else {@code SWT.NONE}
   */
  public InlineEditor(
      Composite grid, Rectangle box, String text, Predicate<String> commit, IntConsumer closed) {
    this.grid = grid;
    this.commit = commit;
    this.closed = closed;
    field = new Text(grid, SWT.SINGLE | SWT.BORDER);
    field.setData(this);
    field.setText(text);
    place(box);
    field.selectAll();
    field.setFocus();
    field.addListener(SWT.Modify, event -> place(box));
    field.addListener(SWT.KeyDown, this::keyPressed);
    field.addListener(SWT.Traverse, event -> event.doit = false);
    field.addListener(SWT.FocusOut, event -> leave());
  }

  /** Ends the typing in whichever of them has the keyboard, as a click on a tool does not. */
  static void leaveFocused(Display display) {
    Control focus = display.getFocusControl();
    if (focus != null && focus.getData() instanceof InlineEditor typing) {
      typing.leave();
    }
  }

  private void place(Rectangle box) {
    Point wanted = field.computeSize(SWT.DEFAULT, SWT.DEFAULT);
    Rectangle room = grid.getClientArea();
    int width = Math.min(room.width, Math.max(Math.max(box.width, wanted.x), NARROWEST));
    field.setBounds(
        Math.max(0, Math.min(box.x, room.width - width)),
        Math.max(0, Math.min(box.y + (box.height - wanted.y) / 2, room.height - wanted.y)),
        width,
        wanted.y);
  }

  /** Replaces the text by what the user has begun to type. */
  public void begin(String typed) {
    field.setText(typed);
    field.setSelection(typed.length());
  }

  /** Has these keys end the typing, as Tab does. */
  public void leaveOn(IntPredicate keys) {
    leaves = keys;
  }

  private void keyPressed(Event event) {
    int modifiers = event.stateMask & SWT.MODIFIER_MASK;
    if (event.keyCode == SWT.ESC) {
      event.doit = false;
      cancel();
    } else if (event.keyCode == SWT.CR || event.keyCode == SWT.KEYPAD_CR) {
      event.doit = false;
      if (accepted()) {
        close(modifiers | SWT.CR);
      } else {
        field.setBackground(Colour.ERROR_FILL.color());
      }
    } else if (event.keyCode == SWT.TAB || leaves.test(modifiers | event.keyCode)) {
      event.doit = false;
      leave(modifiers | event.keyCode);
    }
  }

  /** Keeps what was typed if it is valid, and closes. */
  public void leave() {
    leave(SWT.NONE);
  }

  private void leave(int key) {
    if (isOpen()) {
      accepted();
      close(key);
    }
  }

  /** Closes, unless its own commit is what changed the grid. */
  public void cancel() {
    if (isOpen()) {
      close(SWT.NONE);
    }
  }

  public boolean isOpen() {
    return !busy && !field.isDisposed();
  }

  private boolean accepted() {
    busy = true;
    try {
      return commit.test(field.getText());
    } finally {
      busy = false;
    }
  }

  private void close(int key) {
    busy = true;
    if (field.isFocusControl()) {
      grid.forceFocus();
    }
    field.dispose();
    closed.accept(key);
  }
}
