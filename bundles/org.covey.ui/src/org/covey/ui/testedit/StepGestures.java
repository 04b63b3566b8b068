package org.covey.ui.testedit;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.ui.look.Ui;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** The mouse and the keys of a test's grid, which work as in a spreadsheet. */
final class StepGestures {
  private final StepEditor editor;
  private final StepCanvas canvas;
  private final Map<Integer, Runnable> keys = new HashMap<>();

  /** The cell or header at which the button went down. */
  private Optional<Point> pressed = Optional.empty();

  private StepGestures(StepEditor editor) {
    this.editor = editor;
    canvas = editor.canvas();
  }

  static void install(StepEditor editor, Runnable leave) {
    StepGestures gestures = new StepGestures(editor);
    gestures.bindKeys(leave);
    Control grid = editor.canvas().control();
    grid.addListener(SWT.KeyDown, gestures::keyPressed);
    grid.addListener(
        SWT.Traverse,
        event -> event.doit = (event.stateMask & SWT.MOD1) != 0 && event.keyCode == SWT.TAB);
    grid.addListener(SWT.MouseDown, gestures::mouseDown);
    grid.addListener(SWT.MouseMove, gestures::mouseMoved);
    grid.addListener(SWT.MouseUp, gestures::mouseUp);
    grid.addListener(SWT.MouseVerticalWheel, event -> editor.finishTyping());
    editor
        .canvas()
        .control()
        .getVerticalBar()
        .addListener(SWT.Selection, event -> editor.finishTyping());
  }

  private void bindKeys(Runnable leave) {
    StepCommands commands = editor.commands();
    keys.put((int) SWT.ESC, leave);
    keys.put(SWT.F2, commands::editCell);
    keys.put((int) SWT.BS, commands::delete);
    keys.put((int) SWT.DEL, commands::delete);
    keys.put((int) SWT.SPACE, this::space);
    keys.put(
        SWT.SHIFT | SWT.SPACE,
        () -> selectRows(editor.selection().row(), editor.selection().farRow()));
    keys.put(SWT.INSERT, () -> commands.insertRows(false));
    keys.put(SWT.MOD1 | SWT.CR, () -> commands.insertRows(true));
    keys.put(SWT.MOD1 | SWT.DEL, commands::deleteRows);
    keys.put(SWT.MOD1 | 'd', commands::fillDown);
    keys.put(SWT.MOD1 | SWT.SHIFT | 'd', commands::duplicateRows);
    keys.put(SWT.MOD3 | SWT.ARROW_UP, () -> commands.moveRows(-1));
    keys.put(SWT.MOD3 | SWT.ARROW_DOWN, () -> commands.moveRows(1));
  }

  private void keyPressed(Event event) {
    int modifiers = event.stateMask & SWT.MODIFIER_MASK;
    int key = modifiers | (event.keyCode == SWT.KEYPAD_CR ? SWT.CR : event.keyCode);
    Runnable bound = keys.get(key);
    // AltGr comes as Ctrl and Alt together on some systems.
    boolean isCommand = Integer.bitCount(modifiers & (SWT.MOD1 | SWT.MOD3)) == 1;
    if (bound != null) {
      bound.run();
    } else if (!isCommand && !Character.isISOControl(event.character)) {
      editor.commands().type(String.valueOf(event.character));
    } else if (!move(editor, key)) {
      return;
    }
    event.doit = false;
  }

  private void space() {
    if (editor.choices().size() > 2) {
      StepMenu.showChoices(editor);
    } else {
      editor.commands().chooseNext();
    }
  }

  /** Moves the selection as a key with its modifiers does. False if it is no such key. */
  static boolean move(StepEditor editor, int key) {
    StepSelection now = editor.selection();
    int code = key & ~SWT.MODIFIER_MASK;
    boolean shift = (key & SWT.SHIFT) != 0;
    Optional<StepSelection> next;
    if (code == SWT.CR) {
      next = Optional.of(StepSelection.at(now.row() + (shift ? -1 : 1), now.column()));
    } else if (code == SWT.TAB) {
      int width = editor.shown().size();
      long place = Math.max(0, (long) now.row() * width + now.column() + (shift ? -1 : 1));
      next = Optional.of(StepSelection.at((int) (place / width), (int) (place % width)));
    } else {
      Point from =
          shift ? new Point(now.farColumn(), now.farRow()) : new Point(now.column(), now.row());
      next =
          target(editor, from, code, (key & SWT.MOD1) != 0)
              .map(to -> shift ? now.reaching(to.y, to.x) : StepSelection.at(to.y, to.x));
    }
    next.ifPresent(editor::select);
    if (editor.selection().row() != now.row()) {
      editor.announceIfWanted();
    }
    return next.isPresent();
  }

  private static Optional<Point> target(StepEditor editor, Point from, int code, boolean far) {
    int lastRow = editor.sheet().rowCount() - 1;
    int lastColumn = editor.shown().size() - 1;
    return Optional.ofNullable(
        switch (code) {
          case SWT.ARROW_UP -> new Point(from.x, far ? 0 : from.y - 1);
          case SWT.ARROW_DOWN -> new Point(from.x, far ? lastRow : from.y + 1);
          case SWT.ARROW_LEFT -> new Point(far ? 0 : from.x - 1, from.y);
          case SWT.ARROW_RIGHT -> new Point(far ? lastColumn : from.x + 1, from.y);
          case SWT.PAGE_UP -> new Point(from.x, from.y - editor.canvas().page());
          case SWT.PAGE_DOWN -> new Point(from.x, from.y + editor.canvas().page());
          case SWT.HOME -> new Point(0, far ? 0 : from.y);
          case SWT.END -> new Point(lastColumn, far ? lastRow : from.y);
          default -> null;
        });
  }

  private void selectRows(int from, int to) {
    editor.mark(new StepSelection(from, 0, to, editor.shown().size() - 1));
  }

  private void mouseDown(Event event) {
    Optional<Point> under = canvas.placeAt(event);
    editor.finishTyping();
    editor.setFocus();
    pressed = Optional.empty();
    if (under.isEmpty()) {
      return;
    }
    Point at = under.get();
    StepSelection now = editor.selection();
    if (event.button == 1
        && canvas.arrow().filter(box -> box.contains(event.x, event.y)).isPresent()) {
      Ui.later(() -> StepMenu.showChoices(editor));
    } else if (event.button == 1 && (event.stateMask & SWT.SHIFT) != 0) {
      select(new Point(at.x < 0 ? at.x : now.column(), at.y < 0 ? at.y : now.row()), at);
    } else if (event.button == 1 || !now.contains(at.y, Math.max(0, at.x))) {
      pressed = under.filter(any -> event.button == 1);
      select(at, at);
    }
  }

  /** A drag that starts in a header takes whole rows or columns. */
  private void select(Point from, Point to) {
    if (from.x < 0 && from.y < 0) {
      editor.commands().selectAll();
    } else if (from.x < 0) {
      selectRows(from.y, to.y);
    } else if (from.y < 0) {
      editor.mark(new StepSelection(0, from.x, editor.sheet().rowCount() - 1, to.x));
    } else {
      editor.select(new StepSelection(from.y, from.x, to.y, to.x));
    }
  }

  private void mouseMoved(Event event) {
    if (pressed.isEmpty() || (event.stateMask & SWT.BUTTON1) == 0) {
      return;
    }
    StepSelection now = editor.selection();
    Optional<Point> under =
        canvas.placeAt(event).filter(at -> at.y >= 0 || pressed.orElseThrow().y < 0);
    if (under.isPresent()) {
      select(pressed.get(), under.get());
    } else if (pressed.get().y >= 0
        && (event.y < 0 || event.y > canvas.control().getClientArea().height)) {
      editor.select(now.reaching(now.farRow() + (event.y < 0 ? -1 : 1), now.farColumn()));
    }
  }

  private void mouseUp(Event event) {
    Optional<Point> cell = pressed.filter(at -> at.y >= 0);
    pressed = Optional.empty();
    if (cell.isPresent() && event.count == 2 && cell.get().x >= 0) {
      editor.commands().editCell();
    } else if (cell.filter(at -> at.x < 0).isPresent()) {
      editor.announce();
    } else if (cell.isPresent()) {
      editor.announceIfWanted();
    }
  }
}
