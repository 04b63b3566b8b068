package org.covey.ui.diagram.find;

import java.util.List;
import java.util.function.Function;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** A row above a diagram in which the user types what to find, and steps through the matches. */
public final class FindBar {
  private static final int DELAY_MS = 250;

  private final Composite row;
  private final Text field;
  private final Label count;
  private final Runnable typed = this::showFirst;
  private Function<String, List<Runnable>> search = words -> List.of();
  private Runnable closed = () -> {};

  /** The match that is shown, or -1 if the words are new. */
  private int current = -1;

  /** It takes a whole row of the parent's grid, and none until it is opened. */
  public FindBar(Composite parent) {
    row = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults()
        .span(((GridLayout) parent.getLayout()).numColumns, 1)
        .grab(true, false)
        .applyTo(row);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(4, 1).applyTo(row);
    field = new Text(row, SWT.SINGLE | SWT.BORDER);
    field.setMessage("Find a name, a label or an action");
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(80, SWT.DEFAULT)
        .applyTo(field);
    count = new Label(row, SWT.NONE);
    ToolBar tools = new ToolBar(row, SWT.FLAT | SWT.RIGHT);
    add(tools, "Previous", "Shift+Enter", () -> step(-1));
    add(tools, "Next", "Enter", () -> step(1));
    add(tools, "Close", "Esc", this::close);

    field.addListener(
        SWT.Modify,
        event -> {
          current = -1;
          field.getDisplay().timerExec(DELAY_MS, typed);
        });
    field.addListener(SWT.KeyDown, this::key);
    field.addListener(SWT.Traverse, event -> event.doit &= event.detail != SWT.TRAVERSE_ESCAPE);
    Ui.setShown(row, false);
  }

  /** The search gives, for each match, what shows it. The keyboard goes back to the canvas. */
  public void serve(Control canvas, Function<String, List<Runnable>> matches) {
    search = matches;
    closed = canvas::forceFocus;
  }

  public void open() {
    Ui.setShown(row, true);
    field.selectAll();
    field.setFocus();
  }

  private void showFirst() {
    step(0);
  }

  private void close() {
    field.getDisplay().timerExec(-1, typed);
    closed.run();
    Ui.setShown(row, false);
  }

  private static void add(ToolBar tools, String text, String key, Runnable action) {
    ToolItem item = new ToolItem(tools, SWT.PUSH);
    item.setText(" " + text + " ");
    item.setToolTipText(key);
    item.addListener(SWT.Selection, event -> action.run());
  }

  private void key(Event event) {
    if (event.character == SWT.ESC) {
      close();
    } else if (event.character == SWT.CR) {
      step((event.stateMask & SWT.SHIFT) == 0 ? 1 : -1);
    } else if (event.keyCode == SWT.ARROW_DOWN || event.keyCode == SWT.ARROW_UP) {
      event.doit = false;
      step(event.keyCode == SWT.ARROW_DOWN ? 1 : -1);
    }
  }

  /** It searches anew each time, as the model may have changed. */
  private void step(int by) {
    if (field.isDisposed()) {
      return;
    }
    field.getDisplay().timerExec(-1, typed);
    List<Runnable> matches = search.apply(field.getText());
    if (matches.isEmpty()) {
      Ui.setText(count, field.getText().isBlank() ? "" : "Not found");
      return;
    }
    current = Math.floorMod(current < 0 ? Math.min(by, 0) : current + by, matches.size());
    Ui.setText(count, (current + 1) + " of " + matches.size());
    matches.get(current).run();
  }
}
