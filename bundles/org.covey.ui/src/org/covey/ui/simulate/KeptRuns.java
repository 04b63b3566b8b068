package org.covey.ui.simulate;

import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Session;
import org.covey.ui.testdraft.SuiteDrafts;
import org.covey.ui.trace.ModelRun;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;

/** Saves runs that were made by hand as tests of the model's suite. */
final class KeptRuns {
  private static final String TITLE = "Save as a Test";

  private KeptRuns() {}

  /**
   * Asks what is to become of a run by hand that another is about to replace. One of the two
   * actions follows, the first only once the run is safe or given up.
   */
  static void askBeforeLosing(Session session, StepFrame frame, Runnable replace, Runnable keep) {
    long steps = frame.stimulus().steps();
    int answer =
        MessageDialog.open(
            MessageDialog.QUESTION,
            Ui.shell(),
            "Unsaved Run",
            "Your run by hand has " + ReportPhrases.count(steps, "step") + " and is not saved.",
            SWT.NONE,
            "&Save as a Test…",
            "Keep as the &Baseline",
            "&Discard",
            "Cancel");
    switch (answer) {
      case 0 -> save(session, frame, steps, replace, keep);
      case 1 -> {
        Simulator.of(session)
            .baselines()
            .keep(new ModelRun(Simulator.BY_HAND, frame.machine(), frame.stimulus()));
        replace.run();
      }
      case 2 -> replace.run();
      default -> keep.run();
    }
  }

  /** Saves the first steps of the frame's run. One of the two actions follows. */
  static void save(Session session, StepFrame frame, long steps, Runnable saved, Runnable unsaved) {
    Set<String> taken =
        session.suite().get().stream()
            .flatMap(suite -> suite.file().tests().stream())
            .map(TestEntry::name)
            .collect(Collectors.toSet());
    String free =
        IntStream.iterate(1, i -> i + 1)
            .mapToObj(i -> "run" + i)
            .filter(name -> !taken.contains(name))
            .findFirst()
            .orElseThrow();
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            TITLE,
            "The test has "
                + ReportPhrases.count(steps, "step")
                + " and expects the outputs that you saw. Its name:",
            free,
            name ->
                name.isBlank() || taken.contains(name.strip())
                    ? "Give it a name that no other test has."
                    : null);
    if (dialog.open() != Window.OK) {
      unsaved.run();
      return;
    }
    String name = dialog.getValue().strip();
    Consumer<String> refused =
        reason -> {
          Ui.refuse(TITLE, reason);
          unsaved.run();
        };
    if (!session.isChecked() || session.checked().get().model().isEmpty()) {
      refused.accept("The run can be saved once the model is checked, and has no errors.");
      return;
    }
    SuiteDrafts.of(session)
        .change(
            TITLE,
            (folder, model) -> {
              if (!SimulatedRun.takesSameValues(frame.machine(), model.machine())) {
                throw FileErrors.of(
                    folder.suiteFile(),
                    "this suite was made with other ranges or initial values; continue one of its tests instead");
              }
              TestListing.add(folder, model, name, frame.stimulus().cutTo(steps));
            },
            suite -> {
              Ui.showView(Suites.SUITE_VIEW);
              saved.run();
            },
            refused);
  }
}
