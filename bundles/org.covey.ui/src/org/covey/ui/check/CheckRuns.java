package org.covey.ui.check;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.covey.api.request.Request;
import org.covey.api.worker.WorkerJob;
import org.covey.core.machine.Requirement;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.RequirementsFile;
import org.covey.frontend.file.AtomicFiles;
import org.covey.suite.LateVerdicts;
import org.covey.suite.RequirementEntry;
import org.covey.ui.launch.RunPrecheck;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.text.PlainEditor;
import org.covey.ui.worker.WorkerTasks;
import org.eclipse.swt.widgets.Widget;

/** Runs {@code check} in the worker, and keeps what it says with the model's session. */
public final class CheckRuns {
  public static final String REQUIREMENTS_VIEW = "org.covey.ui.requirementList";

  private CheckRuns() {}

  public static void start(Session session) {
    start(session, Request.Check.USUAL_BUDGET);
  }

  public static void start(Session session, Duration budget) {
    Ui.showView(FindingsView.ID);
    if (session.checked().get().machine().stream()
        .flatMap(machine -> machine.specification().stated().stream())
        .anyMatch(Requirement::isFormal)) {
      Ui.showView(REQUIREMENTS_VIEW);
    }
    start(session, "Checking the model", false, budget);
  }

  /** The same check, which also decides every run-time error. */
  public static void startWithErrors(Session session) {
    Ui.showView(ErrorsView.ID);
    start(session, "Checking for run-time errors", true, Request.Check.USUAL_BUDGET);
  }

  private static void start(Session session, String title, boolean errors, Duration budget) {
    if (session.checkRun().get().job().isEmpty()) {
      RunPrecheck.whenValid(
          session,
          "Cannot check",
          machine -> {
            WorkerJob job =
                WorkerTasks.start(
                    title,
                    errors
                        ? Request.Check.forErrors(session.modelSource())
                        : new Request.Check(
                            session.modelSource(),
                            ModelOptions.NONE,
                            SearchOptions.DEFAULT.withBudget(budget),
                            false,
                            true),
                    event -> session.checkRun().set(session.checkRun().get().after(event)));
            session.checkRun().set(CheckRun.started(session.checked().get(), job, budget));
          });
    }
  }

  /**
   * From now on the suite gets the verdicts that it lacks, whether the check or the suite comes
   * first.
   */
  public static void shareWithSuite(Session session, Widget owner) {
    session.checkRun().watch(owner, any -> share(session));
    session.suite().watch(owner, any -> share(session));
    SuiteWriting.NOW.watch(owner, any -> share(session));
  }

  private static void share(Session session) {
    CheckRun check = session.checkRun().get();
    List<RequirementEntry> verdicts = check.found().requirements();
    // The worker reads the files around the model when its turn comes, so they must not have
    // changed.
    if (check.isOf(session.checked().get())
        && session.suite().get().isPresent()
        && SuiteWriting.NOW.get().isEmpty()) {
      LoadedModel model = check.subject().model().get();
      OpenSuite suite = session.suite().get().get();
      if (!LateVerdicts.lackedBy(suite.file(), model, verdicts).isEmpty()) {
        Background.run(
            "Recording the verdicts",
            () -> LateVerdicts.record(suite.folder(), model, verdicts),
            any -> Suites.adoptBeside(session));
      }
    }
  }

  /**
   * Opens the file that has the assumptions, invariants and tags of a model that is no Covey text.
   */
  public static void editRequirements(Session session) {
    RequirementsFile.of(session.path())
        .ifPresent(
            file ->
                Background.run(
                    "Opening the requirements",
                    () -> {
                      if (Files.notExists(file)) {
                        AtomicFiles.write(file, RequirementsFile.TEMPLATE);
                      }
                      return file;
                    },
                    CheckRuns::openAtEnd));
  }

  private static void openAtEnd(Path file) {
    FileOpener.open(file);
    if (Ui.page().getActiveEditor() instanceof PlainEditor editor) {
      editor.selectAndReveal(editor.document().getLength(), 0);
    }
  }
}
