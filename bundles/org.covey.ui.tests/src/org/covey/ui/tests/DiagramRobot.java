package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.Scene;
import org.covey.ui.diagram.DiagramPage;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.editor.CoveyEditor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

/** Works the diagram page with the mouse and the keyboard. Points are the diagram's. */
final class DiagramRobot {
  final CoveyEditor editor;
  final DiagramView view;
  final Canvas canvas;
  private final Composite page;

  DiagramRobot(CoveyEditor editor) {
    this.editor = editor;
    view = ((DiagramPage) editor.showPage("Diagram")).view();
    canvas = view.canvas();
    page = canvas.getParent().getParent();
    Workbench.settle();
  }

  String text() {
    return editor.session().document().get();
  }

  Scene scene() {
    return view.drawing().scene();
  }

  String message() {
    return view.drawing().message().get();
  }

  Part part(String key) {
    return scene()
        .graph()
        .withKey(key)
        .orElseThrow(() -> new AssertionError("no " + key + " in\n" + text() + message()));
  }

  Rect rect(String key) {
    return scene().bounds(part(key));
  }

  Route route(String key) {
    return scene().linkOf((Edge) part(key)).flatMap(scene()::route).orElseThrow();
  }

  /** On a state's name, or in the middle of a junction. */
  Point grip(String key) {
    Rect rect = rect(key);
    return ((GraphNode) part(key)).shape().isRound() ? rect.centre() : rect.corner().plus(22, 15);
  }

  /** On the right edge, clear of the middle, where lines are likeliest. */
  Point edge(String key) {
    Rect rect = rect(key);
    return new Point(rect.right(), rect.bottom() - 11);
  }

  /** Shows the diagram from its origin at full size, so that points are pixels. */
  void home() {
    view.look(new Viewport(Point.ZERO, 1));
  }

  void pick(String tool) {
    InputEvents.press(Widgets.tool(page, tool));
  }

  void click(Point at) {
    InputEvents.click(canvas, pixel(at));
  }

  void shiftClick(Point at) {
    InputEvents.click(canvas, pixel(at), SWT.SHIFT);
  }

  void doubleClick(Point at) {
    InputEvents.doubleClick(canvas, pixel(at));
  }

  void drag(Point from, Point to) {
    InputEvents.drag(canvas, pixel(from), pixel(to));
  }

  void key(int key) {
    InputEvents.key(canvas, SWT.NONE, key);
  }

  Text field() {
    return Widgets.find(canvas, Text.class);
  }

  /** Replaces the label that is being edited, and presses Enter. */
  void enter(String label) {
    assertThat(Widgets.all(canvas, Text.class)).as("the label's field; " + message()).hasSize(1);
    Text field = field();
    field.setText(label);
    InputEvents.key(field, SWT.NONE, SWT.CR);
  }

  /** Chooses from the context menu of what is selected. */
  void choose(String command) {
    canvas.getMenu().notifyListeners(SWT.Show, new org.eclipse.swt.widgets.Event());
    press(canvas.getMenu(), command);
  }

  /** Adds a row to the symbols table, and types its name. */
  void addSymbol(String kind, String name) {
    if (Widgets.all(page, Table.class).isEmpty()) {
      pick("Show the inputs");
    }
    press(Widgets.tool(page, "Add").getParent().getMenu(), kind);
    Text cell = Widgets.find(Widgets.find(page, Table.class), Text.class);
    cell.setText(name);
    cell.notifyListeners(SWT.DefaultSelection, new org.eclipse.swt.widgets.Event());
    Workbench.settle();
  }

  private static void press(Menu menu, String title) {
    InputEvents.press(
        Stream.of(menu.getItems())
            .filter(item -> item.getText().split("\t", 2)[0].equals(title))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no item " + title)));
  }

  private org.eclipse.swt.graphics.Point pixel(Point at) {
    Point pixel = view.viewport().get().toWindow(at);
    return new org.eclipse.swt.graphics.Point((int) pixel.x(), (int) pixel.y());
  }
}
