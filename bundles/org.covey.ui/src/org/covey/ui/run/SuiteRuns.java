package org.covey.ui.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerJob;
import org.covey.core.source.Problem;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.TestChange;
import org.covey.suite.rules.RuleChange;
import org.covey.target.binding.BindingFile;
import org.covey.ui.binding.BindingEditing;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.covey.ui.text.PlainEditor;
import org.covey.ui.worker.WorkerTasks;
import org.covey.ui.worker.Workers;
import org.eclipse.jface.window.Window;
import org.jspecify.annotations.Nullable;

/** Runs a suite in the worker: on its model, on C code, or against a command. */
public final class SuiteRuns {
  static final ObservedValue<Optional<RunState>> LATEST = new ObservedValue<>(Optional.empty());

  private SuiteRuns() {}

  public static void replay(Session session) {
    start(RunTarget.of(RunTarget.Kind.MODEL, session, session.path()), null);
  }

  public static void update(Session session) {
    Ui.showView(RunView.ID);
    if (isFree()) {
      update(RunTarget.of(RunTarget.Kind.MODEL, session, session.path()));
    }
  }

  private static boolean isFree() {
    boolean isRunning = LATEST.get().filter(RunState.Running.class::isInstance).isPresent();
    if (isRunning) {
      Ui.refuse("Cannot run the suite", "A suite is running. Wait for it, or cancel.");
    }
    return !isRunning;
  }

  public static void askForCode(Session session) {
    Workers.warmUp();
    CodeDialog dialog = new CodeDialog(session.modelSource());
    if (dialog.open() == Window.OK) {
      start(RunTarget.of(RunTarget.Kind.CODE, session, dialog.file()), null);
    }
  }

  public static void askForCommand(Session session) {
    Workers.warmUp();
    CommandDialog dialog = new CommandDialog(session.path());
    if (dialog.open() == Window.OK) {
      start(dialog.trial(session.suiteFolder()), null);
    }
  }

  /** The results are also written as JUnit XML if a file is given. */
  static void start(RunTarget trial, @Nullable Path junit) {
    Ui.showView(RunView.ID);
    if (isFree() && PlainEditor.saveAll()) {
      if (trial.kind() == RunTarget.Kind.CODE) {
        bind(trial, junit);
      } else {
        run(trial, junit, List.of());
      }
    }
  }

  /** Has the binding written or checked, and opens its form if something is left to fill in. */
  private static void bind(RunTarget trial, @Nullable Path junit) {
    Path binding = BindingFile.beside(trial.subject());
    submit(
        trial,
        new Request.Bind(Focus.sourceOf(trial.model()), ModelOptions.NONE, trial.subject(), null),
        done -> {
          FileOpener.refresh(binding);

          if (done.result() instanceof Result.Bound bound && bound.passed()) {
            run(trial, junit, List.of());
          } else if (done.problems().stream()
              .noneMatch(problem -> problem.at().file().equals(binding.toString()))) {
            refuse(trial, done);
          } else {
            editBinding(trial, junit);
            show(
                new RunState.Refused(
                    trial, "Complete the binding, then run again.", done.problems()));
          }
        });
  }

  static void editBinding(RunTarget trial, @Nullable Path junit) {
    BindingEditing.complete(
        Ui.shell(), trial.model(), trial.subject(), "Run", () -> start(trial, junit));
  }

  /** The remarks are shown with its warnings. */
  private static void run(RunTarget trial, @Nullable Path junit, List<Problem> remarks) {
    Path recordings = RunRecordings.fresh(trial);
    submit(
        trial,
        trial.request(junit, recordings),
        done -> {
          if (done.result() instanceof Result.Replayed replayed) {

            List<RuleChange> changes =
                trial.kind() == RunTarget.Kind.MODEL ? replayed.changedRules() : List.of();
            show(
                new RunState.Finished(
                    trial,
                    replayed.run(),
                    replayed.verdict(),
                    changes,
                    Stream.concat(remarks.stream(), done.problems().stream()).toList(),
                    recordings,
                    RunState.Finished.modifiedNow(trial, replayed.run())));
          } else {
            refuse(trial, done);
          }
        });
  }

  /**
   * Accepts what the model does now, after asking about the user's own tests, and replays the suite
   * that this gives.
   */
  static void update(RunTarget trial) {
    if (PlainEditor.saveAll()) {
      update(trial, null, LATEST.get());
    }
  }

  private static void update(
      RunTarget trial, @Nullable List<TestChange> accepted, Optional<RunState> shown) {
    submit(
        trial,
        new Request.Update(
            Focus.sourceOf(trial.model()), ModelOptions.NONE, trial.folder().path(), accepted),
        done -> {
          if (done.result() instanceof Result.UpdateProposed proposed) {
            show(shown.orElseGet(() -> new RunState.Refused(trial, "not updated yet.", List.of())));
            UpdateDialog dialog = new UpdateDialog(proposed.changes());
            if (dialog.open() == Window.OK) {
              update(trial, dialog.accepted(), shown);
            }
          } else if (done.result() instanceof Result.SuiteUpdated updated) {
            Focus.sessionOf(trial.model())
                .ifPresent(
                    session ->
                        Suites.reload(session, trial.folder(), () -> Ui.showView(RunView.ID)));
            run(trial, null, remarksOn(trial, updated, done.problems()));
          } else {
            refuse(trial, done);
          }
        });
  }

  /** Where the old files are, and which tests are gone; a replay would not say. */
  private static List<Problem> remarksOn(
      RunTarget trial, Result.SuiteUpdated updated, List<Problem> problems) {
    Path folder = trial.folder().path();
    return Stream.concat(
            Stream.ofNullable(updated.backup())
                .map(
                    backup ->
                        FileErrors.warning(
                            trial.folder().suiteFile(),
                            "the files from before the update are kept in "
                                + folder.getFileName()
                                + "/"
                                + backup.getFileName())),
            problems.stream().filter(problem -> problem.at().file().startsWith(folder.toString())))
        .toList();
  }

  /** Opens the C file, with the marks of what the run covered in it. */
  static void showCoverage(RunState.Finished run) {
    Path code = run.trial().subject();
    FileOpener.open(code).ifPresent(editor -> editor.session().showMeasured(run.results().goals()));
  }

  private static void submit(RunTarget trial, Request request, Consumer<Event.Done> then) {
    WorkerJob job =
        WorkerTasks.start(
            "Running the suite",
            request,
            event -> {
              if (event instanceof Event.Done done) {
                then.accept(done);
              }
            });
    show(new RunState.Running(trial, job));
  }

  private static void refuse(RunTarget trial, Event.Done done) {
    show(
        new RunState.Refused(
            trial,
            done.problems().isEmpty() ? done.output().strip() : "The suite cannot run.",
            done.problems()));
  }

  private static void show(RunState state) {
    LATEST.set(Optional.of(state));
  }
}
