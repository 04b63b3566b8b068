package org.covey.sirius.workbench;

import org.covey.language.edit.EditRefusal;
import org.covey.language.resource.TextResource;
import org.covey.ui.look.Ui;
import org.eclipse.emf.common.command.AbstractCommand;

/** Puts an edit that one of Covey's views has made on Sirius's undo stack. */
final class ReplaceText extends AbstractCommand {
  private final TextResource resource;
  private final String before;
  private final String after;

  ReplaceText(TextResource resource, String after) {
    super("Edit");
    this.resource = resource;
    this.after = after;
    before = resource.text();
  }

  @Override
  protected boolean prepare() {
    return true;
  }

  @Override
  public void execute() {
    replace(after);
  }

  @Override
  public void undo() {
    replace(before);
  }

  @Override
  public void redo() {
    replace(after);
  }

  private void replace(String text) {
    try {
      resource.replace(text);
    } catch (EditRefusal refusal) {
      Ui.later(() -> Ui.refuse("Nothing was changed", refusal.getMessage()));
    }
  }
}
