package org.covey.ui.simulate;

import com.google.common.collect.Lists;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.covey.ui.look.ChartCanvas;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ScrollBar;
import org.eclipse.ui.part.ViewPart;
import org.jfree.chart.JFreeChart;

/** Plots the run that is simulated. A click or a drag winds to that step. */
public final class PlotView extends ViewPart {
  public static final String ID = "org.covey.ui.plot";

  private static final int LANE_HEIGHT = 42;
  private static final int LEAST_LANE_HEIGHT = 28;
  private static final int AXIS_HEIGHT = 26;

  private static final int MARK_HEIGHT = 16;

  private Label position;
  private ChartCanvas chart;
  private Optional<SimulationState> scene = Optional.empty();
  private Optional<ShownViolation> violation = Optional.empty();

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    position = Ui.heading(parent);
    chart = new ChartCanvas(parent, SWT.V_SCROLL, () -> plotted().map(this::lanes));
    Canvas canvas = chart.control();
    // A bar that hides itself would not tell that there are more signals.
    canvas.setScrollbarsMode(SWT.NONE);
    canvas.addPaintListener(event -> plotted().ifPresent(shown -> paintCursor(event.gc, shown)));
    canvas.addListener(SWT.MouseDown, event -> scrub(event.x));
    canvas.addListener(
        SWT.MouseMove,
        event -> {
          if ((event.stateMask & SWT.BUTTON1) != 0) {
            scrub(event.x);
          }
        });
    canvas.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_LEFT || event.keyCode == SWT.ARROW_RIGHT) {
            Focus.session()
                .ifPresent(
                    session ->
                        Simulator.of(session).shift(event.keyCode == SWT.ARROW_LEFT ? -1 : 1));
          }
        });
    canvas.addListener(SWT.Resize, event -> fitScrollBar());
    canvas.getVerticalBar().addListener(SWT.Selection, event -> chart.changed());
    Focus.watch(parent, session -> Simulator.of(session).scene(), Optional.empty(), this::show);
    Focus.watch(parent, session -> Simulator.of(session).violation(), Optional.empty(), this::mark);
  }

  private void mark(Optional<ShownViolation> next) {
    violation = next;
    chart.control().getVerticalBar().setSelection(0);
    show(scene);
    chart.changed();
  }

  /** Those that a violated requirement reads come first, as few fit in the view. */
  private List<TracedSignal> signalsOf(SimulationState shown) {
    return shown.trace().signals().stream()
        .sorted(
            Comparator.comparing(
                signal -> violation.filter(marked -> marked.reads(signal)).isEmpty()))
        .toList();
  }

  private String heading(SimulationState shown) {
    return violation.map(marked -> marked.summary(shown.length()) + ". ").orElse("")
        + shown.position();
  }

  private int headroom() {
    return violation.isPresent() ? MARK_HEIGHT : 0;
  }

  private Optional<SimulationState> plotted() {
    return scene.filter(shown -> shown.length() > 0 && !shown.trace().signals().isEmpty());
  }

  private void show(Optional<SimulationState> next) {
    boolean sameRun =
        scene.isPresent()
            && next.isPresent()
            && scene.get().frame().machine() == next.get().frame().machine()
            && scene.get().trace().steps() == next.get().trace().steps()
            && scene.get().frame().stimulus().equals(next.get().frame().stimulus());
    scene = next;
    Ui.setText(
        position,
        plotted()
            .map(this::heading)
            .orElse("Pick a test, or step the model, to plot its signals here."));
    fitScrollBar();
    if (sameRun) {
      chart.control().redraw();
    } else {
      chart.changed();
    }
  }

  private int lanesInSight() {
    int room = chart.control().getClientArea().height - AXIS_HEIGHT - headroom();
    // Lanes give up some height for all that a violated requirement reads to be seen at once.
    long read =
        violation
            .flatMap(
                marked ->
                    plotted()
                        .map(
                            shown ->
                                shown.trace().signals().stream()
                                    .filter(marked::reads)
                                    .mapToLong(SignalLanes::heightOf)
                                    .sum()))
            .orElse(0L);
    return (int)
        Math.max(Math.max(1, room / LANE_HEIGHT), Math.min(read, room / LEAST_LANE_HEIGHT));
  }

  private void fitScrollBar() {
    ScrollBar bar = chart.control().getVerticalBar();
    List<TracedSignal> signals = plotted().map(this::signalsOf).orElse(List.of());
    int last = SignalLanes.fitting(Lists.reverse(signals), lanesInSight());
    bar.setValues(bar.getSelection(), 0, Math.max(1, signals.size()), last, 1, last);
  }

  private JFreeChart lanes(SimulationState shown) {
    List<TracedSignal> signals = signalsOf(shown);
    List<TracedSignal> rest =
        signals.subList(chart.control().getVerticalBar().getSelection(), signals.size());
    return SignalLanes.chart(
        shown.trace(),
        shown.length(),
        rest.subList(0, SignalLanes.fitting(rest, lanesInSight())),
        headroom());
  }

  private void paintCursor(GC gc, SimulationState shown) {
    Rectangle2D area = chart.dataArea();
    violation.ifPresent(marked -> ViolationMarks.paint(gc, area, shown.length(), marked));
    double middle = Math.max(0, shown.frame().step() - 0.5);
    int x = (int) Math.round(area.getX() + area.getWidth() * middle / shown.length());
    gc.setForeground(Colour.ERROR.color());
    gc.drawLine(x, (int) area.getMinY(), x, (int) area.getMaxY());
  }

  private void scrub(int x) {
    Rectangle2D area = chart.dataArea();
    plotted()
        .ifPresent(
            shown -> {
              long step = (long) Math.ceil((x - area.getX()) / area.getWidth() * shown.length());
              Focus.session().ifPresent(session -> Simulator.of(session).seek(Math.max(0, step)));
            });
  }

  @Override
  public void setFocus() {
    chart.control().setFocus();
  }
}
