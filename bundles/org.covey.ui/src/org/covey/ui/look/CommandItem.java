package org.covey.ui.look;

import org.eclipse.jface.action.Action;

/** An entry of a menu or a tool bar. */
public final class CommandItem extends Action {
  private final Runnable action;

  public CommandItem(String text, Runnable action) {
    super(text);
    this.action = action;
  }

  public CommandItem onlyIf(boolean possible) {
    setEnabled(possible);
    return this;
  }

  @Override
  public void run() {
    action.run();
  }
}
