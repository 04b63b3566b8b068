package org.covey.ui.simulate;

import java.util.Optional;
import java.util.function.Consumer;
import org.covey.core.source.NaturalOrder;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.Tolerance;
import org.covey.ui.log.RecordedLogs;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.trace.LoggedRun;
import org.covey.ui.trace.ModelRun;
import org.covey.ui.trace.RunPair;
import org.covey.ui.trace.SignalRun;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.dialogs.FilteredList;
import org.jspecify.annotations.Nullable;

/** Offers what the plotted run can be compared with, and how. */
final class ComparisonMenu {
  private final Session session;
  private final Simulator simulator;
  private final Baselines baselines;
  private final PlottedRuns runs;

  ComparisonMenu(Session session, PlottedRuns runs) {
    this.session = session;
    this.runs = runs;
    simulator = Simulator.of(session);
    baselines = simulator.baselines();
  }

  void fill(Menu menu) {
    Optional<RunPair> pair = runs.pair();
    Optional<SignalRun> chosen = baselines.chosen().get();
    boolean isLog = simulator.otherRuns().log().get().isPresent();
    boolean isTest = !isLog && simulator.scene().get().flatMap(SimulationState::test).isPresent();
    Ui.checkItem(
        menu,
        isTest ? "With the Expected Values" : "With Nothing",
        chosen.isEmpty(),
        () -> baselines.chosen().set(Optional.empty()));
    for (SignalRun run : baselines.kept()) {
      Ui.checkItem(
          menu,
          "With " + run.title(),
          chosen.equals(Optional.of(run)),
          () -> baselines.chosen().set(Optional.of(run)));
    }
    new MenuItem(menu, SWT.SEPARATOR);
    pair.ifPresent(
        shown -> Ui.item(menu, "Keep This Run as the Baseline", () -> baselines.keep(shown.run())));
    session.checked().get().model().ifPresent(model -> offerOthers(menu, model));
    if (chosen.isPresent()) {
      new MenuItem(menu, SWT.SEPARATOR);
      Ui.item(menu, "Tolerance…", this::askForTolerance);
    }
    if (pair.filter(RunPair::hasTwoPeriods).isPresent()) {
      Ui.checkItem(menu, "Align by Time", runs.isByTime(), () -> runs.setByTime(true));
      Ui.checkItem(menu, "Align by Step", !runs.isByTime(), () -> runs.setByTime(false));
    }
    new MenuItem(menu, SWT.SEPARATOR);
    session
        .checked()
        .get()
        .model()
        .ifPresent(
            model ->
                Ui.item(
                    menu,
                    "Plot a Recorded Log…",
                    () -> askForLog("Plot a Recorded Log", model, this::plotLog)));
    if (isLog || simulator.otherRuns().implementation().get().isPresent()) {
      Ui.item(menu, "Plot the Model's Outputs", this::plotModel);
    }
  }

  private void plotLog(SignalRun log) {
    simulator.violation().set(Optional.empty());
    simulator.otherRuns().log().set(Optional.of(new ShownLog(log, 0).at(1)));
  }

  private void plotModel() {
    simulator.otherRuns().dropImplementation();
    simulator.otherRuns().dropLog();
  }

  private void offerOthers(Menu menu, LoadedModel model) {
    session
        .suite()
        .get()
        .ifPresent(suite -> Ui.item(menu, "With a Test…", () -> askForTest(model, suite)));
    Ui.item(
        menu,
        "With a Recorded Log…",
        () -> askForLog("Compare with a Recorded Log", model, baselines::add));
  }

  private void askForLog(String title, LoadedModel model, Consumer<SignalRun> plot) {
    SuiteFolder folder = session.suiteFolder();
    RecordedLogs.choose(session, title)
        .ifPresent(
            log ->
                Background.run(
                    title,
                    () -> LoggedRun.read(log, model.machine(), folder),
                    read -> {
                      plot.accept(read.run());
                      RecordedLogs.tell(title, "The log is plotted.", read.warnings());
                    }));
  }

  private void askForTest(LoadedModel model, OpenSuite suite) {
    ElementListSelectionDialog dialog =
        new ElementListSelectionDialog(
            Ui.shell(), LabelProvider.createTextProvider(test -> ((TestEntry) test).name())) {
          @Override
          protected FilteredList createFilteredList(Composite parent) {
            FilteredList list = super.createFilteredList(parent);
            list.setComparator(NaturalOrder.NAMES);
            return list;
          }
        };
    dialog.setTitle("Compare with a Test");
    dialog.setMessage("The test to run on the model as it is now:");
    dialog.setHelpAvailable(false);
    dialog.setElements(suite.file().tests().toArray());
    if (dialog.open() == Window.OK && dialog.getFirstResult() instanceof TestEntry test) {
      Background.run(
          "Reading a test",
          () -> {
            SimulatedRun run = SimulatedRun.ofTest(model, suite, test, CancellationToken.NEVER);
            return new ModelRun(test.name(), run.machine(), run.stimulus());
          },
          baselines::add);
    }
  }

  private void askForTolerance() {
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            "Tolerance",
            "How far a number may be from the baseline's, such as 0.5 or 2%:",
            runs.tolerance().toString(),
            ComparisonMenu::objectionTo);
    if (dialog.open() == Window.OK) {
      runs.setTolerance(Tolerance.parse(dialog.getValue()));
    }
  }

  private static @Nullable String objectionTo(String tolerance) {
    try {
      Tolerance.parse(tolerance);
      return null;
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }
}
