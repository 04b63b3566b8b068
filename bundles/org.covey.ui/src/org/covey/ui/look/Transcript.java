package org.covey.ui.look;

import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** Shows what a command printed. {@link #open} tells which of the buttons closed it. */
public final class Transcript extends MessageDialog {
  private static final int COLUMNS = 110;
  private static final int MOST_LINES = 24;

  private final String printed;

  public Transcript(String title, String printed, String... buttons) {
    super(Ui.shell(), title, null, null, MessageDialog.NONE, 0, buttons);
    this.printed = printed;
  }

  @Override
  protected Control createCustomArea(Composite parent) {
    Text text = new Text(parent, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setFont(JFaceResources.getTextFont());
    text.setText(printed);
    int lines = printed.lines().mapToInt(line -> 1 + line.length() / COLUMNS).sum() + 2;
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(
            convertWidthInCharsToPixels(COLUMNS),
            Math.min(MOST_LINES, lines) * text.getLineHeight())
        .applyTo(text);
    return text;
  }

  @Override
  protected boolean customShouldTakeFocus() {
    return false;
  }

  @Override
  protected boolean isResizable() {
    return true;
  }
}
