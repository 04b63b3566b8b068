package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.covey.ui.look.Ui;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Widget;

/**
 * Mouse and keyboard gestures, sent straight to a widget's listeners: events posted to the display
 * get lost where there is no window manager.
 */
public final class InputEvents {
  private static final int DRAG_STEPS = 4;

  private InputEvents() {}

  /** Clicks a button, a tool or a menu item; one that shows a choice changes it. */
  public static void press(Widget widget) {
    if (widget instanceof Button button) {
      assertThat(button.isEnabled()).as(button.getText() + " is enabled").isTrue();
      button.setSelection((button.getStyle() & SWT.RADIO) != 0 || !button.getSelection());
    } else if (widget instanceof ToolItem tool) {
      assertThat(tool.isEnabled()).as(tool.getToolTipText() + " is enabled").isTrue();
      tool.setSelection((tool.getStyle() & SWT.RADIO) != 0 || !tool.getSelection());
    }
    send(widget, SWT.Selection, new Event());
  }

  /** Clicks a tool that drops a menu, and then an item of that. */
  public static void pick(ToolItem tool, String text) {
    Listener shown =
        event -> {
          if (event.widget instanceof Menu menu) {
            Stream.of(menu.getItems())
                .filter(item -> item.getText().equals(text))
                .forEach(item -> item.notifyListeners(SWT.Selection, new Event()));
            Ui.later(() -> menu.setVisible(false));
          }
        };
    tool.getDisplay().addFilter(SWT.Show, shown);
    press(tool);
    tool.getDisplay().removeFilter(SWT.Show, shown);
  }

  /** Clicks the link with this text, once there is one. */
  public static void follow(Control root, String text) {
    Event event = new Event();
    event.text = text;
    send(
        Widgets.find(root, Link.class, link -> link.getText().contains(">" + text + "</a>")),
        SWT.Selection,
        event);
  }

  /** Clicks the first row of a list that has this text. */
  public static void choose(Control root, String text) {
    Workbench.await(text, () -> Widgets.rows(root).stream().anyMatch(row -> row.contains(text)));
    List<String> rows = Widgets.rows(root);
    Table table = Widgets.find(root, Table.class);
    table.select((int) rows.stream().takeWhile(row -> !row.contains(text)).count());
    send(table, SWT.Selection, new Event());
  }

  /** Double-clicks that row. */
  public static void open(Control root, String text) {
    choose(root, text);
    send(Widgets.find(root, Table.class), SWT.DefaultSelection, new Event());
  }

  public static void click(Control control, Point at) {
    click(control, at, SWT.NONE);
  }

  public static void click(Control control, Point at, int modifiers) {
    mouse(control, SWT.MouseMove, at, modifiers, 0);
    mouse(control, SWT.MouseDown, at, modifiers, 1);
    mouse(control, SWT.MouseUp, at, modifiers | SWT.BUTTON1, 1);
  }

  public static void doubleClick(Control control, Point at) {
    click(control, at);
    mouse(control, SWT.MouseDown, at, SWT.NONE, 2);
    mouse(control, SWT.MouseDoubleClick, at, SWT.NONE, 2);
    mouse(control, SWT.MouseUp, at, SWT.BUTTON1, 2);
  }

  public static void drag(Control control, Point from, Point to) {
    carry(control, from, to);
    drop(control, to);
  }

  /** A drag up to the release of the button. */
  public static void carry(Control control, Point from, Point to) {
    mouse(control, SWT.MouseMove, from, SWT.NONE, 0);
    mouse(control, SWT.MouseDown, from, SWT.NONE, 1);
    for (int i = 1; i <= DRAG_STEPS; i++) {
      Point at =
          new Point(
              from.x + (to.x - from.x) * i / DRAG_STEPS, from.y + (to.y - from.y) * i / DRAG_STEPS);
      mouse(control, SWT.MouseMove, at, SWT.BUTTON1, 0);
    }
  }

  public static void drop(Control control, Point at) {
    mouse(control, SWT.MouseUp, at, SWT.BUTTON1, 1);
  }

  /** Presses a key such as {@code SWT.CR}, {@code SWT.F2} or a letter. */
  public static void key(Control control, int modifiers, int key) {
    for (int type : new int[] {SWT.KeyDown, SWT.KeyUp}) {
      Event event = new Event();
      event.keyCode = key;
      event.character = (key & SWT.KEYCODE_BIT) == 0 ? (char) key : 0;
      event.stateMask = modifiers;
      send(control, type, event);
    }
  }

  /** Types into a control that handles keys itself, such as a styled text. */
  public static void type(Control control, String text) {
    text.chars().forEach(letter -> key(control, SWT.NONE, letter == '\n' ? SWT.CR : letter));
  }

  private static void mouse(Control control, int type, Point at, int state, int count) {
    Event event = new Event();
    event.x = at.x;
    event.y = at.y;
    event.button = type == SWT.MouseMove ? 0 : 1;
    event.stateMask = state;
    event.count = count;
    send(control, type, event);
  }

  private static void send(Widget widget, int type, Event event) {
    if (!widget.isDisposed()) {
      widget.notifyListeners(type, event);
      Workbench.settle();
    }
  }
}
