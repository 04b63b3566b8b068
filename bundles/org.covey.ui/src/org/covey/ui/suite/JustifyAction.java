package org.covey.ui.suite;

import java.util.List;
import org.covey.api.request.Request;
import org.covey.core.suite.Status;
import org.covey.frontend.ModelOptions;
import org.covey.suite.GoalEntry;
import org.covey.suite.Justifications;
import org.covey.suite.SuiteFolder;
import org.covey.ui.look.ActionLinks.Offer;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.worker.WorkerTasks;
import org.covey.ui.worker.Workers;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.jspecify.annotations.Nullable;

/** Gives a goal that no test covers the user's reason, or takes that away. */
final class JustifyAction {
  private static final String TITLE = "Justify";

  private JustifyAction() {}

  /** What can be done for the goal, which is nothing if it is covered or its suite is stale. */
  static List<Offer> offersFor(GoalEntry goal) {
    return Focus.sessionOfSuite()
        .filter(session -> goal.status() != Status.COVERED && !session.isSuiteStale())
        .map(
            session ->
                goal.status() == Status.JUSTIFIED
                    ? List.of(
                        new Offer("Change the reason…", () -> ask(session, goal, goal.reason())),
                        new Offer("Remove the justification", () -> run(session, goal, null)))
                    : List.of(new Offer("Justify…", () -> ask(session, goal, ""))))
        .orElse(List.of());
  }

  private static void ask(Session session, GoalEntry goal, String known) {
    Workers.warmUp();
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            TITLE,
            LegacyActionTools.escapeMnemonics(
                "Why may '"
                    + goal.label()
                    + "' stay without a test? The reason is kept in "
                    + Justifications.fileOf(session.path()).getFileName()
                    + "."),
            known,
            reason -> reason.isBlank() ? "" : null);
    if (dialog.open() == Window.OK) {
      run(session, goal, dialog.getValue());
    }
  }

  /** No reason takes the justification back. */
  private static void run(Session session, GoalEntry goal, @Nullable String reason) {
    SuiteFolder folder = session.suiteFolder();
    WorkerTasks.run(
        TITLE,
        new Request.Justify(
            session.modelSource(), ModelOptions.NONE, folder.path(), goal.id(), reason),
        done -> {
          FileOpener.refresh(Justifications.fileOf(session.path()));
          Suites.reload(session, folder, () -> session.selectGoal(goal.id(), done));
        });
  }
}
