package org.covey.ui.mutate;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.Event;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.ModelOptions;
import org.covey.ui.generate.Generations;
import org.covey.ui.look.Ui;
import org.covey.ui.run.SuiteRuns;
import org.covey.ui.session.Session;
import org.eclipse.jface.dialogs.MessageDialog;

/** Runs {@code mutate} in the worker. */
public final class MutateRuns {
  private static final String TITLE = "Cannot mutate";

  private MutateRuns() {}

  public static void start(Session session) {
    if (session.isSuiteStale()) {
      offerReplay(session, "The model has changed since the suite was made.");
      return;
    }

    Generations.whenFree(
        session,
        TITLE,
        machine -> Generations.start(session, request(session), done -> show(session, done)));
  }

  private static Request request(Session session) {
    List<Path> suites = List.of(session.suiteFolder().path());
    return new Request.Mutate(
        session.modelSource(),
        ModelOptions.NONE,
        suites,
        GoalChoice.NONE,
        SearchOptions.DEFAULT,
        BigDecimal.ZERO);
  }

  private static void show(Session session, Event.Done done) {
    if (done.result() instanceof Result.Scored) {
      Ui.showView(MutantsView.ID);
    } else {
      offerReplay(session, "Only tests that pass can be scored, and some fail.");
    }
  }

  private static void offerReplay(Session session, String reason) {
    if (MessageDialog.openConfirm(
        Ui.shell(), TITLE, reason + " Replay the suite, so that you can update it?")) {
      SuiteRuns.replay(session);
    }
  }

  /** Adds tests for the survivors, and scores the suite again. */
  static void killSurvivors(Session session) {
    Generations.askForKills(session, () -> start(session));
  }
}
