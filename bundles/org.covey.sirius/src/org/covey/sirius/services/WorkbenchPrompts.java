package org.covey.sirius.services;

import java.util.Optional;
import java.util.function.Function;
import org.covey.ui.look.Ui;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The dialogue in the workbench. */
final class WorkbenchPrompts implements UserPrompts {
  private static final int LINES = 6;

  @Override
  public Optional<String> ask(Question question, Function<String, Optional<String>> objection) {
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            question.title(),
            question.hint(),
            question.initial(),
            text -> objection.apply(text).orElse(null)) {
          @Override
          protected int getInputTextStyle() {
            return question.multiline()
                ? SWT.MULTI | SWT.BORDER | SWT.V_SCROLL
                : super.getInputTextStyle();
          }

          @Override
          protected Control createDialogArea(Composite parent) {
            Control area = super.createDialogArea(parent);
            if (question.multiline()) {
              ((GridData) getText().getLayoutData()).heightHint =
                  convertHeightInCharsToPixels(LINES);
              // Enter starts a line, so the keyboard needs Tab to reach the buttons.
              getText().addTraverseListener(key -> key.doit |= key.detail == SWT.TRAVERSE_TAB_NEXT);
            }
            return area;
          }
        };
    return dialog.open() == Window.OK ? Optional.of(dialog.getValue()) : Optional.empty();
  }

  /** Waits until the tool's transaction is over, and the diagram is as it was. */
  @Override
  public void refuse(String reason) {
    Ui.later(() -> Ui.refuse("Nothing was changed", reason));
  }
}
