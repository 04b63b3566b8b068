package org.covey.ui.simulate;

import java.util.Optional;
import java.util.function.Function;
import org.covey.frontend.ValueText;
import org.covey.suite.ReportPhrases;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.look.SignalFilterBar;
import org.covey.ui.look.Ui;
import org.covey.ui.plot.PenStroke;
import org.covey.ui.plot.PlotCanvas;
import org.covey.ui.plot.PlotContent;
import org.covey.ui.plot.PlotSummary;
import org.covey.ui.plot.ShownViolation;
import org.covey.ui.plot.Surveyor;
import org.covey.ui.session.EditedTest;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.trace.Lane;
import org.covey.ui.trace.StepWindow;
import org.covey.ui.trace.SurveyPicture;
import org.eclipse.core.commands.operations.IUndoContext;
import org.eclipse.core.commands.operations.UndoContext;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.operations.RedoActionHandler;
import org.eclipse.ui.operations.UndoActionHandler;
import org.eclipse.ui.part.ViewPart;

/**
 * Plots the run that is simulated, over its expected values or a baseline. Its cursor is the
 * simulator's step, unless a log is plotted in place of that run.
 */
public final class PlotView extends ViewPart {
  public static final String ID = "org.covey.ui.plot";

  private final PlottedRuns runs = new PlottedRuns(this::update);
  private final Surveyor surveyor = new Surveyor(this::arrive);
  private Label heading;
  private SignalFilterBar filterBar;
  private PlotCanvas plot;
  private PlotTools tools;
  private Optional<SurveyPicture> picture = Optional.empty();
  private Optional<PlotContent> content = Optional.empty();
  private UndoActionHandler undo;
  private RedoActionHandler redo;
  private String subject = "";
  private boolean isBehind;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    Composite row = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(2)
        .extendedMargins(0, 4, 0, 2)
        .spacing(4, 0)
        .applyTo(row);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(row);
    heading = Ui.heading(row);
    ((GridData) heading.getLayoutData()).verticalAlignment = SWT.CENTER;
    filterBar = ShownSignals.bar(row);
    GridDataFactory.fillDefaults().align(SWT.END, SWT.CENTER).applyTo(filterBar.control());
    plot = new PlotCanvas(parent, new PlotRequests());
    tools =
        new PlotTools(
            getViewSite().getActionBars().getToolBarManager(),
            plot,
            runs,
            this::findDifference,
            this::togglePen);
    plot.control()
        .addPaintListener(
            event -> {
              if (isBehind) {
                Ui.later(this::catchUp);
              }
            });
    follow(parent, Simulator::scene);
    follow(parent, Simulator::violation);
    follow(parent, simulator -> simulator.otherRuns().implementation());
    follow(parent, simulator -> simulator.otherRuns().log());
    follow(parent, simulator -> simulator.baselines().chosen());
    Focus.watch(parent, session -> Simulator.of(session).obstacle(), "", any -> update());
    ShownSignals.filter().watch(parent, any -> update());
    undo = new UndoActionHandler(getSite(), new UndoContext());
    redo = new RedoActionHandler(getSite(), new UndoContext());
    getViewSite().getActionBars().setGlobalActionHandler(ActionFactory.UNDO.getId(), undo);
    getViewSite().getActionBars().setGlobalActionHandler(ActionFactory.REDO.getId(), redo);
    EditedTest.NOW.watch(parent, this::takeUndoOf);
  }

  private <T> void follow(Composite owner, Function<Simulator, ObservedValue<Optional<T>>> part) {
    Focus.watch(
        owner, session -> part.apply(Simulator.of(session)), Optional.empty(), any -> update());
  }

  /** A stroke is undone from here as it is from the grid. */
  private void takeUndoOf(Optional<EditedTest> draft) {
    IUndoContext context = draft.map(EditedTest::undo).orElseGet(UndoContext::new);
    undo.setContext(context);
    redo.setContext(context);
    catchUp();
  }

  /**
   * The Suite view shows a test before any is picked, and the plot should not be blank beside it.
   */
  private void catchUp() {
    update();
    if (!isBehind && !plot.control().isDisposed()) {
      Focus.sessionOfSuite().map(Simulator::of).ifPresent(Simulator::showDraftIfIdle);
    }
  }

  private static Optional<Simulator> simulator() {
    return Focus.session().map(Simulator::of);
  }

  private static Optional<ShownLog> log() {
    return simulator().flatMap(each -> each.otherRuns().log().get());
  }

  private static long cursor() {
    return log()
        .map(ShownLog::cursor)
        .or(() -> SimulationView.scene().map(scene -> scene.frame().step()))
        .orElse(0L);
  }

  private static void moveCursor(long step) {
    simulator()
        .ifPresent(
            each ->
                log()
                    .ifPresentOrElse(
                        log -> each.otherRuns().log().set(Optional.of(log.at(step))),
                        () -> each.seek(step)));
  }

  private void update() {
    if (plot.control().isDisposed()) {
      return;
    }
    isBehind = !plot.control().isVisible();
    if (isBehind) {
      surveyor.rest();
      return;
    }
    SignalFilter filter = ShownSignals.filter().get();
    Optional<ShownViolation> violation = simulator().flatMap(each -> each.violation().get());
    runs.update(simulator(), filter);
    String next =
        runs.pair()
            .map(pair -> Focus.session().map(Session::path) + pair.run().title() + violation)
            .orElse(subject);
    if (!next.equals(subject)) {
      subject = next;
      picture = Optional.empty();
      plot.startOver();
      // A stroke is saved at once, so a click meant for the cursor must not edit the next test.
      tools.putPenDown();
    }
    picture = picture.filter(any -> runs.pair().isPresent());
    show();
    plot.setCursor(cursor());
    survey();
  }

  private void survey() {
    runs.pair()
        .ifPresentOrElse(
            pair ->
                surveyor.survey(
                    pair, plot.zoom().orElse(StepWindow.whole(pair.length())), cursor()),
            surveyor::rest);
  }

  private void arrive(SurveyPicture next) {
    // While a run grows, each picture is a little behind it.
    if (!plot.control().isDisposed()
        && runs.pair()
            .filter(pair -> pair.run().title().equals(next.pair().run().title()))
            .isPresent()) {
      picture = Optional.of(next);
      show();
    }
  }

  private void togglePen() {
    plot.scrollToTop();
    show();
    setFocus();
  }

  private void show() {
    boolean canDraw = log().isEmpty() && simulator().flatMap(Simulator::draft).isPresent();
    content =
        picture.map(
            shown ->
                PlotContent.of(
                    shown,
                    runs.kinds(),
                    ShownSignals.filter().get(),
                    simulator().flatMap(each -> each.violation().get()),
                    canDraw && tools.isDrawing()));
    plot.show(content);
    tools.enable(picture.filter(shown -> !shown.differing().isEmpty()).isPresent(), canDraw);
    filterBar.offer(
        picture.stream().flatMap(shown -> shown.pair().lanes().stream()).map(Lane::name).toList(),
        content.map(shown -> shown.lanes().size()).orElse(0));
    String text =
        content
            .map(shown -> PlotSummary.of(shown, runs.failure()))
            .or(() -> runs.pair().map(pair -> pair.run().title()))
            .or(
                () ->
                    simulator()
                        .filter(each -> each.scene().get().isEmpty())
                        .map(each -> each.obstacle().get()))
            .orElse("Pick a test, or step the model, to plot its signals here.");
    if (!LegacyActionTools.escapeMnemonics(text).equals(heading.getText())) {
      Ui.setText(heading, text);
    }
  }

  private void findDifference(boolean forwards) {
    content.ifPresent(
        shown ->
            surveyor.findDifference(
                shown.picture().pair(), cursor(), forwards, shown.lanes(), PlotView::moveCursor));
  }

  /** Passes the plot's gestures on to the simulator and to the test that is edited. */
  private final class PlotRequests implements PlotCanvas.PlotOwner {
    @Override
    public void seek(long step) {
      moveCursor(step);
    }

    @Override
    public void shift(long steps) {
      if (log().isPresent()) {
        moveCursor(cursor() + steps);
      } else {
        simulator().ifPresent(simulator -> simulator.shift(steps));
      }
    }

    @Override
    public void findDifference(boolean forwards) {
      PlotView.this.findDifference(forwards);
    }

    @Override
    public void windowChanged() {
      survey();
    }

    @Override
    public void togglePin(String signal) {
      ShownSignals.togglePin(signal);
    }

    @Override
    public void draw(PenStroke stroke) {
      simulator().flatMap(Simulator::draft).ifPresent(draft -> write(stroke, draft));
    }
  }

  private static void write(PenStroke stroke, EditedTest draft) {
    int input = ValueText.names(draft.machine().inputs()).indexOf(stroke.input().name());
    if (stroke.steps() > PenStroke.LONGEST) {
      Ui.refuse(
          "Cannot draw",
          "A stroke covers at most %s steps. Zoom in, or type the value into the test's rows."
              .formatted(ReportPhrases.number(PenStroke.LONGEST)));
    } else if (input >= 0) {
      draft.inputs().set(input, stroke.firstStep(), stroke.values());
    }
  }

  @Override
  public void setFocus() {
    plot.control().setFocus();
  }

  @Override
  public void dispose() {
    surveyor.close();
    super.dispose();
  }
}
