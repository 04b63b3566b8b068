package org.covey.ui.simulate;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.ui.look.Icons;
import org.covey.ui.look.SignalFilterBar;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.session.ShownSignals;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Scale;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.part.ViewPart;

/** Steps the model in front by hand, or winds through one of its tests. */
public final class SimulationView extends ViewPart {
  public static final String ID = "org.covey.ui.simulation";

  private static final int SLIDER_STOPS = 100_000;
  private static final int LONGEST_HOLD = 1_000_000_000;

  private Label position;
  private Composite controls;
  private ToolItem play;
  private Spinner hold;
  private Scale slider;
  private SignalFilterBar filterBar;
  private WatchTable table;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    position = Ui.heading(parent);
    controls = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(4, 0).spacing(4, 0).applyTo(controls);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(controls);
    Composite moves = new Composite(controls, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(moves);
    GridDataFactory.fillDefaults().span(3, 1).applyTo(moves);
    createTools(new ToolBar(moves, SWT.FLAT));
    slider = new Scale(moves, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(slider);
    createHold();
    slider.addListener(
        SWT.Selection,
        event -> act(simulator -> scene().ifPresent(scene -> simulator.seek(stepAt(scene)))));
    filterBar = ShownSignals.bar(controls);
    ((GridData) filterBar.control().getLayoutData()).horizontalSpan = 3;
    table =
        new WatchTable(
            parent,
            this::update,
            reason -> Ui.setText(position, reason),
            goal -> Focus.session().ifPresent(session -> session.selectGoal(goal, this)));
    Focus.watch(
        parent, session -> Simulator.of(session).scene(), Optional.empty(), any -> update());
    Focus.watch(parent, session -> Simulator.of(session).obstacle(), "", any -> update());
    Focus.watch(
        parent,
        session -> Simulator.of(session).otherRuns().implementation(),
        Optional.empty(),
        any -> update());
    ShownSignals.filter().watch(parent, any -> update());
    Focus.watch(parent, Session::breakpoints, Set.of(), any -> update());
  }

  private void createTools(ToolBar bar) {
    tool(
        bar,
        "reset",
        "Reset: start a new run by hand",
        simulator ->
            scene().ifPresent(scene -> simulator.reset(scene.frame().stimulus().presets())));
    tool(bar, "back", "Step back (Shift+F6)", simulator -> simulator.shift(-1));
    tool(bar, "step", "Step (F6)", Simulator::step);
    play = tool(bar, "play", "", this::playOrPause);
    tool(bar, "stop", "Leave the test and clear the highlights", Simulator::leaveTest);
    tool(bar, "keep", "Save this run as a test", Simulator::save);
  }

  private ToolItem tool(ToolBar bar, String icon, String tip, Consumer<Simulator> action) {
    return Icons.tool(bar, icon, tip, () -> act(action));
  }

  private void createHold() {
    Button button = new Button(controls, SWT.PUSH);
    button.setText("Hold for");
    button.setToolTipText(
        "Make so many steps with these inputs, or fewer if a breakpoint is reached");
    hold = new Spinner(controls, SWT.BORDER);
    hold.setValues(100, 1, LONGEST_HOLD, 0, 1, 100);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(hold);
    new Label(controls, SWT.NONE).setText("steps");
    Listener run = event -> act(simulator -> simulator.advance(hold.getSelection()));
    button.addListener(SWT.Selection, run);
    hold.addListener(SWT.DefaultSelection, run);
  }

  private void playOrPause(Simulator simulator) {
    if (scene().filter(SimulationState::moving).isPresent()) {
      simulator.stop();
    } else {
      simulator.play();
    }
  }

  private void act(Consumer<Simulator> action) {
    table.finishEditing();
    Focus.session().map(Simulator::of).ifPresent(action);
  }

  static Optional<SimulationState> scene() {
    return Focus.session().flatMap(session -> Simulator.of(session).scene().get());
  }

  private long stepAt(SimulationState scene) {
    return Math.round((double) scene.length() * slider.getSelection() / slider.getMaximum());
  }

  private void update() {
    Optional<SimulationState> scene = scene();
    Ui.setShown(controls, scene.isPresent());
    if (scene.isEmpty()) {
      Ui.setText(
          position,
          Focus.session()
              .map(session -> Simulator.of(session).obstacle().get())
              .orElse("Open a model to step through it."));
      table.show(List.of());
      return;
    }
    Session session = Focus.session().orElseThrow();
    show(scene.get());
    WatchRows rows =
        WatchRows.of(
            Simulator.of(session),
            scene.get().frame(),
            session.breakpoints().get(),
            ShownSignals.filter().get());
    table.show(rows.lines());
    filterBar.offer(rows.signals(), rows.signalsShown());
  }

  private void show(SimulationState scene) {
    long step = scene.frame().step();
    Ui.setText(position, scene.position());
    play.setImage(Icons.image(scene.moving() ? "pause" : "play"));
    play.setToolTipText(scene.moving() ? "Pause" : "Play on to the next breakpoint");
    play.setEnabled(scene.moving() || step < scene.length());
    slider.setEnabled(scene.length() > 0);
    slider.setMaximum((int) Math.max(1, Math.min(SLIDER_STOPS, scene.length())));
    if (step == 0 || stepAt(scene) != step) {
      slider.setSelection(
          (int) Math.round((double) step * slider.getMaximum() / Math.max(1, scene.length())));
    }
  }

  @Override
  public void setFocus() {
    table.control().setFocus();
  }
}
