package org.covey.ui.simulate;

import java.util.function.Consumer;
import org.covey.ui.look.Icons;
import org.covey.ui.look.Ui;
import org.covey.ui.plot.PlotCanvas;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.trace.TracedSignal.Kind;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.ToolItem;

/** The plot's tool bar and its menus. */
final class PlotTools {
  private final PlotCanvas plot;
  private final PlottedRuns runs;
  private final IAction previous;
  private final IAction next;
  private final IAction pen;

  PlotTools(
      IToolBarManager bar,
      PlotCanvas plot,
      PlottedRuns runs,
      Consumer<Boolean> find,
      Runnable penChanged) {
    this.plot = plot;
    this.runs = runs;
    bar.add(dropDown("Show", this::offerKinds));
    bar.add(dropDown("Compare", this::offerComparisons));
    previous = tool(bar, "difference-back", "Previous difference (P)", () -> find.accept(false));
    next = tool(bar, "difference", "Next difference (N)", () -> find.accept(true));
    bar.add(new Separator());
    tool(bar, "zoom-in", "Zoom in (+, or Ctrl and the wheel)", plot::zoomIn);
    tool(bar, "zoom-out", "Zoom out (-)", plot::zoomOut);
    tool(bar, "zoom-fit", "Zoom to fit (Space)", plot::fit);
    bar.add(new Separator());
    pen =
        new Action("Draw an input: drag a level or a ramp in its lane", IAction.AS_CHECK_BOX) {
          @Override
          public void run() {
            penChanged.run();
          }
        };
    pen.setImageDescriptor(Icons.of("pen"));
    bar.add(pen);
    plot.control().addListener(SWT.MenuDetect, event -> Ui.later(this::offerAll));
  }

  boolean isDrawing() {
    return pen.isChecked();
  }

  void putPenDown() {
    pen.setChecked(false);
  }

  void enable(boolean hasDifferences, boolean canDraw) {
    previous.setEnabled(hasDifferences);
    next.setEnabled(hasDifferences);
    pen.setEnabled(canDraw);
  }

  private static IAction tool(IToolBarManager bar, String icon, String tip, Runnable run) {
    IAction action = Ui.action(tip, run);
    action.setImageDescriptor(Icons.of(icon));
    bar.add(action);
    return action;
  }

  private static IAction dropDown(String text, Consumer<Menu> fill) {
    return new Action(text + " ▾") {
      @Override
      public void runWithEvent(Event event) {
        ToolItem tool = (ToolItem) event.widget;
        Menu menu = Ui.popup(tool.getParent());
        fill.accept(menu);
        Ui.dropDown(menu, tool);
      }
    };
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
      Ui.checkItem(menu, text, runs.kinds().contains(kind), () -> runs.toggle(kind));
    }
    if (runs.pair().flatMap(pair -> pair.run().period()).isPresent()) {
      new MenuItem(menu, SWT.SEPARATOR);
      Ui.checkItem(
          menu,
          "Time in Seconds",
          plot.isInSeconds(),
          () -> plot.setInSeconds(!plot.isInSeconds()));
    }
  }
}
