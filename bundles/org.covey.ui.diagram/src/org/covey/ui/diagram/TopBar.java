package org.covey.ui.diagram;

import java.util.Locale;
import java.util.function.Consumer;
import org.covey.report.diagram.layout.LayoutFile;
import org.covey.ui.diagram.drawing.DiagramTrail;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.find.FindBar;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.ZoomedView;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Leads to the other pages, and has the commands about the view. */
final class TopBar {
  private static final String MODEL = "Block diagram";

  private static final int NARROW = 560;
  private static final int ROOM_FOR_SYMBOLS = 1350;

  private final PathBar path;
  private final ToolBar zoom;
  private final ToolBar tools;
  private Runnable showTable = () -> {};
  private Runnable fitTable = () -> {};

  TopBar(Composite parent) {
    Composite row = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).applyTo(row);
    GridLayoutFactory.fillDefaults().numColumns(4).margins(2, 0).applyTo(row);
    path = new PathBar(row);
    zoom = new ToolBar(row, SWT.FLAT | SWT.RIGHT);
    tools = new ToolBar(row, SWT.FLAT | SWT.RIGHT);
    hideWhenNarrow(tools, parent);
  }

  void follow(
      DiagramView view, DiagramCommands commands, FindBar find, Consumer<Boolean> showSymbols) {
    Drawing drawing = view.drawing();
    DiagramTrail trail = new DiagramTrail(drawing);
    path.serve(view.canvas(), trail::leaveTo);
    drawing.shown().watch(any -> path.show(trail.names()));
    add(
        path.tools(),
        SWT.PUSH,
        "▾",
        "Go to the model's top level, or to one of its charts",
        () -> list(view));
    addFind(tools, find);
    add(
        tools,
        SWT.PUSH,
        "Arrange",
        "Lay the whole diagram out anew (A)",
        () -> drawing.attempt(commands::arrangeAll));
    addZoom(zoom, view);

    ToolItem symbols =
        add(
            tools,
            SWT.CHECK,
            "Symbols",
            "Show the inputs, outputs, events and blocks (Y)",
            () -> {});
    // Until the user decides, the table is shown where it leaves the diagram enough room.
    Composite row = tools.getParent();
    Runnable mark = () -> Palette.mark(symbols);
    Runnable show =
        () -> {
          mark.run();
          showSymbols.accept(symbols.getSelection());
        };
    Colour.follow(tools, mark);
    Listener byWidth =
        event -> {
          symbols.setSelection(row.getSize().x >= ROOM_FOR_SYMBOLS);
          show.run();
        };
    row.addListener(SWT.Resize, byWidth);
    fitTable = () -> showSymbols.accept(symbols.getSelection() && row.getSize().x >= NARROW);
    row.addListener(SWT.Resize, event -> fitSymbols());
    Runnable chosen =
        () -> {
          row.removeListener(SWT.Resize, byWidth);
          show.run();
        };
    symbols.addListener(SWT.Selection, event -> chosen.run());
    showTable =
        () -> {
          symbols.setSelection(true);
          chosen.run();
        };
  }

  /** A narrow page is for looking; the keys and the context menu still do everything. */
  static void hideWhenNarrow(Control control, Composite page) {
    if (control.getLayoutData() == null) {
      GridDataFactory.swtDefaults().applyTo(control);
    }
    page.addListener(SWT.Resize, event -> Ui.setShown(control, page.getSize().x >= NARROW));
  }

  void showSymbols() {
    showTable.run();
  }

  /** A narrow page has no button to hide the table, so it shows that only while it is in use. */
  void fitSymbols() {
    fitTable.run();
  }

  static void addFind(ToolBar tools, FindBar find) {
    add(
        tools,
        SWT.PUSH,
        "Find",
        "Find text in all diagrams (" + DiagramCommands.withCommandKey('F') + ")",
        find::open);
  }

  static void addZoom(ToolBar tools, ZoomedView view) {
    add(tools, SWT.PUSH, "\u2212", "Zoom out (-)", () -> view.zoom(1 / ZoomedView.ZOOM_STEP));
    ToolItem zoom =
        add(
            tools,
            SWT.PUSH,
            "100%",
            "Actual size (0)",
            () -> view.zoom(1 / view.viewport().get().zoom()));
    view.viewport()
        .watch(
            viewport ->
                zoom.setText(
                    String.format(Locale.ROOT, "%3.0f%% ", viewport.zoom() * 100)
                        .replace(' ', '\u2007')));
    add(tools, SWT.PUSH, "+", "Zoom in (+)", () -> view.zoom(ZoomedView.ZOOM_STEP));
    add(tools, SWT.PUSH, "Fit", "Show the whole diagram (Space)", view::fit);
  }

  private void list(DiagramView view) {
    Drawing drawing = view.drawing();
    Menu menu = Ui.popup(view.canvas());
    Ui.item(menu, MODEL, () -> drawing.show(LayoutFile.MODEL));
    drawing
        .shown()
        .get()
        .charts()
        .forEach(chart -> Ui.item(menu, "Chart " + chart, () -> drawing.show(chart)));
    menu.setLocation(path.tools().toDisplay(0, path.tools().getSize().y));
    menu.setVisible(true);
    view.canvas().forceFocus();
  }

  static ToolItem add(ToolBar tools, int style, String text, String tip, Runnable action) {
    ToolItem item = new ToolItem(tools, style);
    item.setText(" " + text + " ");
    item.setToolTipText(tip);
    item.addListener(SWT.Selection, event -> action.run());
    return item;
  }
}
