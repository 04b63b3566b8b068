package org.covey.ui.table.edit;

import org.eclipse.jface.action.Action;

/** An entry of a menu or a tool bar. */
public final class Item extends Action {
  private final Runnable action;

  public Item(String text, Runnable action) {
    super(text);
    this.action = action;
  }

  public Item onlyIf(boolean possible) {
    setEnabled(possible);
    return this;
  }

  @Override
  public void run() {
    action.run();
  }
}
