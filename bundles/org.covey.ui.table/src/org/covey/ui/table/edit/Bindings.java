package org.covey.ui.table.edit;

import java.util.Optional;
import org.covey.ui.table.grid.Cell;
import org.covey.ui.table.grid.Grid;
import org.covey.ui.table.grid.Sheet;
import org.eclipse.nebula.widgets.nattable.ui.binding.UiBindingRegistry;
import org.eclipse.nebula.widgets.nattable.ui.matcher.KeyEventMatcher;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/** The grid's mouse and keys, beyond those that move the selection. */
public final class Bindings {

  private final Grid grid;
  private final Commands commands;
  private final Typing typing;
  private Optional<Cell> pressed = Optional.empty();

  private Bindings(Grid grid, Commands commands, Typing typing) {
    this.grid = grid;
    this.commands = commands;
    this.typing = typing;
  }

  public static void install(Grid grid, Commands commands, Typing typing) {
    Bindings bindings = new Bindings(grid, commands, typing);
    bindings.bindKeys();
    grid.control().addListener(SWT.MouseDown, bindings::mouseDown);
    grid.control().addListener(SWT.MouseUp, bindings::mouseUp);
    grid.control().addListener(SWT.MouseVerticalWheel, event -> typing.finish());
    Dragging.install(grid, commands);
  }

  private void bindKeys() {
    bind(SWT.NONE, SWT.SPACE, this::space);
    bind(SWT.NONE, SWT.CR, this::enter);
    bind(SWT.NONE, SWT.KEYPAD_CR, this::enter);
    bind(SWT.NONE, SWT.F2, commands::activate);
    bind(SWT.NONE, SWT.INSERT, commands::insert);
    bind(SWT.NONE, SWT.BS, commands::delete);
    bind(SWT.MOD3, SWT.ARROW_UP, () -> commands.moveLine(grid.cursor(), -1));
    bind(SWT.MOD3, SWT.ARROW_DOWN, () -> commands.moveLine(grid.cursor(), 1));
    bind(SWT.MOD3, SWT.ARROW_LEFT, () -> moveColumn(-1));
    bind(SWT.MOD3, SWT.ARROW_RIGHT, () -> moveColumn(1));
    grid.control()
        .getUiBindingRegistry()
        .registerKeyBinding(
            key ->
                (key.stateMask & (SWT.MOD1 | SWT.MOD3)) == 0
                    && !Character.isISOControl(key.character),
            (table, key) -> typed(key.character));
  }

  private void bind(int modifiers, int key, Runnable action) {
    UiBindingRegistry registry = grid.control().getUiBindingRegistry();
    registry.registerFirstKeyBinding(
        new KeyEventMatcher(modifiers, key), (table, event) -> action.run());
  }

  private void moveColumn(int direction) {
    commands.moveColumn(grid.cursor(), grid.cursor().column() + direction);
  }

  private void space() {
    if (isButton(grid.cursor())) {
      commands.activate();
    } else {
      commands.toggle();
    }
  }

  private void enter() {
    Cell cell = grid.cursor();
    if (grid.sheet().takesMark(cell)) {
      grid.select(new Cell(cell.column(), cell.line() + 1));
    } else {
      commands.activate();
    }
  }

  private void typed(char character) {
    if (Typing.isTyped(grid.sheet(), grid.cursor())) {
      typing.edit(grid.cursor(), String.valueOf(character));
    } else if (Character.toLowerCase(character) == 'x') {
      commands.mark(grid.selected(), true);
    }
  }

  private boolean isButton(Cell cell) {
    Sheet sheet = grid.sheet();
    return cell.isHeader() ? sheet.addsColumn(cell) : cell.isLabel() && sheet.lineOf(cell).adds();
  }

  private void mouseDown(Event event) {
    Sheet before = grid.sheet();
    Optional<Cell> cell = grid.cellAt(event.x, event.y);
    typing.finish();
    // Ending an edit can move the lines under the pointer.
    pressed = before.equals(grid.sheet()) ? cell : Optional.empty();
    if (event.button != 1) {
      cell.filter(under -> !grid.isSelected(under)).ifPresent(grid::select);
    }
  }

  private void mouseUp(Event event) {
    Optional<Cell> clicked =
        grid.cellAt(event.x, event.y).filter(at -> pressed.equals(Optional.of(at)));
    pressed = Optional.empty();
    if (clicked.isEmpty() || event.button != 1 || (event.stateMask & SWT.MODIFIER_MASK) != 0) {
      return;
    }
    Cell cell = clicked.get();
    if (grid.sheet().takesMark(cell)) {
      if (grid.sheet().isEditable()) {
        commands.toggle();
      }
    } else if (grid.addsRowAt(cell, event.x)) {
      commands.insert();
    } else if (isButton(cell) || event.count == 2) {
      commands.activate();
    }
  }
}
