package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.action.Action;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Works the table page as a user does, finding cells by what they show. */
final class TableRobot {
  final Composite page;
  final NatTable grid;
  private final CoveyEditor editor;

  /** For an editor that shows a table. It gets the whole window, so that every cell is in view. */
  TableRobot(CoveyEditor editor) {
    this.editor = editor;
    if (!Ui.page().isPageZoomed()) {
      Ui.page().toggleZoom(Ui.page().getReference(editor));
    }
    grid =
        Widgets.find(
            (Composite) editor.getSite().getService(MPart.class).getWidget(),
            NatTable.class,
            NatTable::isVisible);
    page = grid.getParent().getParent().getParent();
    Workbench.settle();
  }

  List<String> labels() {
    return IntStream.range(0, grid.getRowCount()).mapToObj(line -> text(0, line)).toList();
  }

  List<String> headers() {
    return IntStream.range(0, grid.getColumnCount()).mapToObj(column -> text(column, 0)).toList();
  }

  String text(int column, int line) {
    return String.valueOf(grid.getDataValueByPosition(column, line));
  }

  /** The middle of a label; the last, if several read so. */
  Point label(String label) {
    assertThat(labels()).contains(label);
    return middle(0, labels().lastIndexOf(label));
  }

  Point header(String name) {
    assertThat(headers()).contains(name);
    return middle(headers().indexOf(name), 0);
  }

  Point cell(String label, String column) {
    return new Point(header(column).x, label(label).y);
  }

  Point middle(int column, int line) {
    Rectangle box = grid.getBoundsByPosition(column, line);
    return new Point(box.x + box.width / 2, box.y + box.height / 2);
  }

  void click(Point at) {
    InputEvents.click(grid, at);
  }

  /** Selects without toggling a bullet. */
  void select(Point at) {
    Event press = new Event();
    press.x = at.x;
    press.y = at.y;
    press.button = 3;
    grid.notifyListeners(SWT.MouseDown, press);
    grid.notifyListeners(SWT.MouseUp, press);
  }

  void key(int modifiers, int key) {
    InputEvents.key(grid, modifiers, key);
  }

  /** Types into the field that is open, and presses Enter. */
  void enter(String text) {
    Text field = Widgets.find(grid, Text.class);
    field.setText(text);
    InputEvents.key(field, SWT.NONE, SWT.CR);
  }

  void escape() {
    InputEvents.key(Widgets.find(grid, Text.class), SWT.NONE, SWT.ESC);
  }

  void rename(Point at, String text) {
    InputEvents.doubleClick(grid, at);
    enter(text);
  }

  /** Adds a variable under Inputs or Outputs. */
  void add(String side, String name, String values, String initial) {
    Workbench.answer(
        () -> click(label("Add " + side)),
        side.equals("input") ? "Add Input" : "Add Output",
        describing(name, values, initial));
  }

  static Consumer<Shell> describing(String name, String values, String initial) {
    return dialog -> {
      Widgets.after(dialog, "Name:", Combo.class).setText(name);
      Widgets.after(dialog, "Values:", Text.class).setText(values);
      Widgets.after(dialog, "Initial value:", Text.class).setText(initial);
      InputEvents.press(Widgets.button(dialog, "OK"));
      assertThat(dialog.isDisposed()).as("the dialog closed").isTrue();
    };
  }

  /** Picks an item of the context menu at a cell, through any submenus. */
  void choose(Point at, String... path) {
    select(at);
    choose(grid.getMenu(), List.of(path));
  }

  CTabFolder tabs() {
    return Widgets.find(page, CTabFolder.class);
  }

  static void choose(Menu menu, List<String> path) {
    menu.notifyListeners(SWT.Show, new Event());
    MenuItem item =
        Stream.of(menu.getItems())
            .filter(
                each ->
                    Action.removeMnemonics(Action.removeAcceleratorText(each.getText()))
                        .equals(path.get(0)))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no item " + path.get(0)));
    assertThat(item.isEnabled()).as(path.get(0) + " is enabled").isTrue();
    if (path.size() > 1) {
      choose(item.getMenu(), path.subList(1, path.size()));
    } else {
      InputEvents.press(item);
    }
  }

  /** The tool tip at a point. */
  String tip(Point at) {
    Event move = new Event();
    move.x = at.x;
    move.y = at.y;
    grid.notifyListeners(SWT.MouseMove, move);
    return grid.getToolTipText();
  }

  String status() {
    List<Label> labels = Widgets.all(page, Label.class);
    return labels.get(labels.size() - 1).getText();
  }

  /** The findings' headlines, once the check of the present text has ended. */
  List<String> findings() {
    Workbench.awaitChecked(editor);
    Workbench.await("the findings", () -> !status().startsWith("Checking"));
    return Widgets.all(page, org.eclipse.swt.widgets.List.class).stream()
        .flatMap(list -> Stream.of(list.getItems()))
        .toList();
  }

  /** Selects the first finding whose headline starts so, and gives its explanation. */
  String read(String headline) {
    List<String> all = findings();
    String found = all.stream().filter(each -> each.startsWith(headline)).findFirst().orElse("");
    assertThat(found).as("%s among %s", headline, all).isNotEmpty();
    org.eclipse.swt.widgets.List list = Widgets.find(page, org.eclipse.swt.widgets.List.class);
    list.setSelection(all.indexOf(found));
    InputEvents.press(list);
    return Widgets.find(list.getParent(), Text.class).getText();
  }
}
