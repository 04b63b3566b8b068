package org.covey.ui.generate;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.exchange.suite.Progress;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.worker.Event;
import org.covey.exchange.worker.WorkerJob;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.covey.ui.session.Watched;
import org.covey.ui.suite.Suites;
import org.eclipse.jface.window.Window;

/** Runs {@code generate} in the worker, one model at a time, and opens the suite that it writes. */
public final class Generations {
  private static final String TITLE = "Cannot generate";
  private static final Watched<Optional<Running>> RUNNING = new Watched<>(Optional.empty());

  /** A generation under way, and how far it has come. */
  public record Running(String model, WorkerJob job, String activity, List<Progress> curve) {}

  private Generations() {}

  public static Watched<Optional<Running>> running() {
    return RUNNING;
  }

  /** Asks for the options, then starts. */
  public static void ask(Session session) {
    if (RUNNING.get().isPresent()) {
      Ui.showView(GenerationView.ID);
      Ui.refuse(
          TITLE,
          "Tests for "
              + RUNNING.get().get().model()
              + " are being generated. Wait for them, or cancel.");
      return;
    }
    Readiness.whenReady(
        session,
        TITLE,
        machine -> {
          GenerateDialog dialog = new GenerateDialog(session.path(), machine);
          if (dialog.open() == Window.OK) {
            start(session, dialog.options());
          }
        });
  }

  private static void start(Session session, List<String> options) {
    SuiteFolder folder = session.suiteFolder();
    List<String> all =
        Stream.concat(Stream.of("--out", folder.path().toString()), options.stream()).toList();
    WorkerJob job =
        Workers.start(
            "generate", session.modelSource(), all, event -> hear(event, session, folder));
    RUNNING.set(
        Optional.of(
            new Running(
                String.valueOf(session.path().getFileName()), job, "Starting…", List.of())));
    Ui.showView(GenerationView.ID);
  }

  private static void hear(Event event, Session session, SuiteFolder folder) {
    if (event instanceof Event.Advanced advanced) {
      RUNNING.set(
          RUNNING
              .get()
              .map(
                  now ->
                      new Running(
                          now.model(),
                          now.job(),
                          advanced.activity(),
                          Curves.extended(now.curve(), advanced.progress()))));
    } else if (event instanceof Event.Done done) {
      RUNNING.set(Optional.empty());
      Workers.failureOf(done)
          .ifPresentOrElse(
              reason -> Ui.refuse("No suite was written", reason),
              () -> Suites.reload(session, folder));
    }
  }
}
