package org.covey.ui.look;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** Read-only text across a grid layout. It takes the room that it needs, up to a third. */
public final class Note {
  private static final int SCROLL_BAR = 24;

  /** GTK complains of a scroll bar that is shorter. */
  private static final int FEWEST_LINES = 3;

  private final Text text;

  public Note(Composite parent) {
    text = new Text(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, 1).indent(4, 0).applyTo(text);
    parent.addListener(SWT.Resize, event -> fit());
    show("");
  }

  /** An empty text hides it. */
  public void show(String shown) {
    text.setText(shown);
    Ui.setShown(text, !shown.isEmpty());
    fit();
  }

  private void fit() {
    Point room = text.getParent().getSize();
    int most = Math.max(FEWEST_LINES * text.getLineHeight(), room.y / 3);
    int needed = text.computeSize(Math.max(1, room.x - SCROLL_BAR), SWT.DEFAULT).y;
    text.getVerticalBar().setVisible(needed > most);
    ((GridData) text.getLayoutData()).heightHint = Math.min(needed, most);
    text.requestLayout();
  }
}
