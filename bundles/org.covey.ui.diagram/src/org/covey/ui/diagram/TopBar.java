package org.covey.ui.diagram;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.report.diagram.layout.LayoutFile;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.ShownDiagram;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.ZoomedView;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Chooses the diagram, and has the commands about the view. */
final class TopBar {
  private static final String MODEL = "Block diagram";

  private static final int ROOM_FOR_SYMBOLS = 1150;

  private final Combo diagrams;
  private final ToolBar tools;

  TopBar(Composite parent) {
    Composite row = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).applyTo(row);
    GridLayoutFactory.fillDefaults().numColumns(2).margins(4, 2).applyTo(row);
    diagrams = new Combo(row, SWT.READ_ONLY);
    diagrams.setToolTipText("The model's top level, or one of its charts");
    GridDataFactory.swtDefaults().hint(190, SWT.DEFAULT).applyTo(diagrams);
    tools = new ToolBar(row, SWT.FLAT | SWT.RIGHT);
    GridDataFactory.swtDefaults().align(SWT.END, SWT.CENTER).grab(true, false).applyTo(tools);
  }

  void follow(DiagramView view, DiagramCommands commands, Consumer<Boolean> showSymbols) {
    Drawing drawing = view.drawing();
    drawing.shown().watch(this::list);
    diagrams.addListener(
        SWT.Selection,
        event -> {
          int index = diagrams.getSelectionIndex();
          drawing.show(
              index <= 0 ? LayoutFile.MODEL : drawing.shown().get().charts().get(index - 1));
          view.canvas().forceFocus();
        });
    add(
        tools,
        SWT.PUSH,
        "Arrange",
        "Lay the whole diagram out anew (A)",
        () -> drawing.attempt(commands::arrangeAll));
    addZoom(tools, view);
    add(
        tools,
        SWT.PUSH,
        "Export\u2026",
        "Save the diagram as PNG or SVG",
        () ->
            drawing.attempt(
                () ->
                    PictureExport.ask(
                        view, drawing.session().path(), drawing.shown().get().diagram())));
    ToolItem symbols =
        add(tools, SWT.CHECK, "Symbols", "Show the inputs, outputs, events and blocks", () -> {});
    // Until the user decides, the table is shown where it leaves the diagram enough room.
    Composite row = tools.getParent();
    Listener byWidth =
        event -> {
          symbols.setSelection(row.getSize().x >= ROOM_FOR_SYMBOLS);
          showSymbols.accept(symbols.getSelection());
        };
    row.addListener(SWT.Resize, byWidth);
    symbols.addListener(
        SWT.Selection,
        event -> {
          row.removeListener(SWT.Resize, byWidth);
          showSymbols.accept(symbols.getSelection());
        });
  }

  static void addZoom(ToolBar tools, ZoomedView view) {
    add(tools, SWT.PUSH, "\u2212", "Zoom out (-)", () -> view.zoom(1 / DiagramCommands.ZOOM_STEP));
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
    add(tools, SWT.PUSH, "+", "Zoom in (+)", () -> view.zoom(DiagramCommands.ZOOM_STEP));
    add(tools, SWT.PUSH, "Fit", "Show the whole diagram (Space)", view::fit);
  }

  private void list(ShownDiagram shown) {
    String[] titles =
        Stream.concat(Stream.of(MODEL), shown.charts().stream().map(name -> "Chart " + name))
            .toArray(String[]::new);
    if (!Arrays.equals(titles, diagrams.getItems())) {
      diagrams.setItems(titles);
    }
    diagrams.select(shown.charts().indexOf(shown.diagram()) + 1);
  }

  static ToolItem add(ToolBar tools, int style, String text, String tip, Runnable action) {
    ToolItem item = new ToolItem(tools, style);
    item.setText(" " + text + " ");
    item.setToolTipText(tip);
    item.addListener(SWT.Selection, event -> action.run());
    return item;
  }
}
