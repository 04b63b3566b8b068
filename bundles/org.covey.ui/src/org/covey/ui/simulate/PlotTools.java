package org.covey.ui.simulate;

import java.util.function.Consumer;
import org.covey.ui.look.Icons;
import org.covey.ui.look.Ui;
import org.covey.ui.plot.PlotCanvas;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.trace.TracedSignal.Kind;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** The plot's tool bar and its menus. */
final class PlotTools {
  private final PlotCanvas plot;
  private final PlottedRuns runs;
  private final ToolItem previous;
  private final ToolItem next;
  private final ToolItem pen;

  PlotTools(
      ToolBar bar, PlotCanvas plot, PlottedRuns runs, Consumer<Boolean> find, Runnable penChanged) {
    this.plot = plot;
    this.runs = runs;
    dropDown(bar, "lanes", "Choose the kinds of signal, and the axis", this::offerKinds);
    dropDown(bar, "overlay", "Compare with another run", this::offerComparisons);
    previous =
        Icons.tool(bar, "difference-back", "Previous difference (P)", () -> find.accept(false));
    next = Icons.tool(bar, "difference", "Next difference (N)", () -> find.accept(true));
    Icons.tool(bar, "zoom-in", "Zoom in (+, or Ctrl and the wheel)", plot::zoomIn);
    Icons.tool(bar, "zoom-out", "Zoom out (-)", plot::zoomOut);
    Icons.tool(bar, "zoom-fit", "Zoom to fit (Space)", plot::fit);
    pen = new ToolItem(bar, SWT.CHECK);
    pen.setImage(Icons.image("pen"));
    pen.setToolTipText("Draw an input of the test: drag a level or a ramp in its lane");
    pen.addListener(SWT.Selection, event -> penChanged.run());
    plot.control().addListener(SWT.MenuDetect, event -> Ui.later(this::offerAll));
  }

  boolean isDrawing() {
    return pen.getSelection();
  }

  void enable(boolean hasDifferences, boolean canDraw) {
    previous.setEnabled(hasDifferences);
    next.setEnabled(hasDifferences);
    pen.setEnabled(canDraw);
  }

  private static void dropDown(ToolBar bar, String icon, String tip, Consumer<Menu> fill) {
    ToolItem tool = new ToolItem(bar, SWT.PUSH);
    tool.setImage(Icons.image(icon));
    tool.setToolTipText(tip);
    tool.addListener(
        SWT.Selection,
        event -> {
          Menu menu = Ui.popup(bar);
          fill.accept(menu);
          Rectangle bounds = tool.getBounds();
          menu.setLocation(bar.toDisplay(bounds.x, bounds.y + bounds.height));
          menu.setVisible(true);
        });
  }

  private void offerAll() {
    Menu menu = Ui.popup(plot.control());
    plot.chosenSignal().ifPresent(name -> ShownSignals.addPinItem(menu, name));
    Ui.item(menu, "Zoom to Fit", plot::fit);
    offerKinds(submenu(menu, "Show"));
    offerComparisons(submenu(menu, "Compare"));
    menu.setVisible(true);
  }

  private static Menu submenu(Menu menu, String text) {
    MenuItem item = new MenuItem(menu, SWT.CASCADE);
    item.setText(text);
    item.setMenu(new Menu(item));
    return item.getMenu();
  }

  private void offerComparisons(Menu menu) {
    Focus.session().ifPresent(session -> new ComparisonMenu(session, runs).fill(menu));
  }

  private void offerKinds(Menu menu) {
    for (Kind kind : Kind.values()) {
      String text =
          switch (kind) {
            case INPUT -> "Inputs";
            case STATE -> "States";
            case OUTPUT -> "Outputs";
            case VARIABLE -> "Internal Variables";
          };
      ComparisonMenu.check(menu, text, runs.kinds().contains(kind), () -> runs.toggle(kind));
    }
    if (runs.pair().flatMap(pair -> pair.run().period()).isPresent()) {
      new MenuItem(menu, SWT.SEPARATOR);
      ComparisonMenu.check(
          menu,
          "Time in Seconds",
          plot.isInSeconds(),
          () -> plot.setInSeconds(!plot.isInSeconds()));
    }
  }
}
