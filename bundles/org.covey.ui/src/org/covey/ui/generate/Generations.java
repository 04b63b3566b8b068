package org.covey.ui.generate;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerJob;
import org.covey.core.machine.Machine;
import org.covey.suite.SuiteFolder;
import org.covey.ui.launch.RunPrecheck;
import org.covey.ui.look.Transcript;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.run.SuiteRuns;
import org.covey.ui.session.Session;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.worker.Workers;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.window.Window;

/** Runs the long commands that write a suite, one at a time, and opens what they write. */
public final class Generations {
  private static final String UNWRITTEN = "No suite was written";

  private static String output = "";

  private Generations() {}

  /** Asks for the options of {@code generate}, then starts. */
  public static void ask(Session session) {
    ask(session, false, () -> {});
  }

  /** The same with the criterion mutant, for tests to add to the suite. */
  public static void askForKills(Session session, Runnable then) {
    ask(session, true, then);
  }

  private static void ask(Session session, boolean toKill, Runnable then) {
    whenFree(
        session,
        "Cannot generate",
        machine -> {
          GenerateDialog dialog = new GenerateDialog(session, machine, toKill);
          if (dialog.open() == Window.OK) {
            write(session, dialog.request(), then);
          }
        });
  }

  public static void askToReduce(Session session) {
    whenFree(
        session,
        "Cannot reduce",
        machine -> {
          ReduceDialog dialog = new ReduceDialog(session.path(), session.suiteFolder());
          if (dialog.open() == Window.OK) {
            write(session, dialog.request(session.modelSource()), () -> {});
          }
        });
  }

  /** Passes the machine on if the model can run, and no other of these commands does. */
  public static void whenFree(Session session, String title, Consumer<Machine> then) {
    Optional<SuiteWriting> running = SuiteWriting.NOW.get();
    if (running.isPresent()) {
      Ui.showView(GenerationView.ID);
      Ui.refuse(
          title, "Covey is at work on " + running.get().model() + ". Wait for it, or cancel.");
    } else {
      RunPrecheck.whenReady(session, title, then);
    }
  }

  /** A command that is to keep tests writes nothing if one of them fails, and says which. */
  private static void write(Session session, Request request, Runnable then) {
    start(
        session,
        request,
        done -> {
          if (!(done.result() instanceof Result.SuiteWritten written)) {
            offerReplay(session, UNWRITTEN, done);
          } else if (written.failing().isEmpty()) {
            then.run();
          } else {
            offerReplay(session, "The suite was written, but tests of yours fail", done);
          }
        });
  }

  private static void offerReplay(Session session, String title, Event.Done done) {
    if (new Transcript(title, done.output(), "&Replay Suite", IDialogConstants.CLOSE_LABEL).open()
        == 0) {
      SuiteRuns.replay(session);
    }
  }

  /** What the latest of these commands printed, or empty. */
  static String output() {
    return output;
  }

  /** The action runs once the suite is shown. */
  public static void start(Session session, Request request, Consumer<Event.Done> then) {
    SuiteFolder folder = session.suiteFolder();
    WorkerJob job =
        Workers.start(
            request,
            event -> hear(event, done -> Suites.reload(session, folder, () -> then.accept(done))));
    SuiteWriting.NOW.set(
        Optional.of(
            new SuiteWriting(
                String.valueOf(session.path().getFileName()), job, "Starting…", List.of())));
    Ui.showView(GenerationView.ID);
  }

  /** Ten reports come each second. To draw the curve for each would leave the window no rest. */
  private static boolean isNews(Event.Advanced advanced) {
    return SuiteWriting.NOW
        .get()
        .filter(now -> !now.activity().equals(advanced.activity()))
        .isPresent();
  }

  private static void hear(Event event, Consumer<Event.Done> written) {
    if (event instanceof Event.Advanced advanced && isNews(advanced)) {
      SuiteWriting.NOW.set(
          SuiteWriting.NOW
              .get()
              .map(
                  now ->
                      new SuiteWriting(
                          now.model(),
                          now.job(),
                          advanced.activity(),
                          CoverageCurves.extended(now.curve(), advanced.progress()))));
    } else if (event instanceof Event.Done done) {
      output = done.output();
      SuiteWriting.NOW.set(Optional.empty());
      Workers.failureOf(done)
          .ifPresentOrElse(reason -> Ui.refuse(UNWRITTEN, reason), () -> written.accept(done));
    }
  }
}
