package org.covey.ui.launch;

import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.c.CSettingsFile;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.ui.c.ControllerDialog;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Session;
import org.covey.ui.simulink.SimulinkDialog;
import org.covey.ui.text.PlainEditor;
import org.covey.ui.worker.Workers;

/** Makes sure that a model can run before an engine is asked to run it. */
public final class RunPrecheck {
  private static final int MOST_ERRORS = 5;

  private RunPrecheck() {}

  /** Passes the machine on once the text is checked, or tells the user what stands in the way. */
  public static void whenReady(Session session, String title, Consumer<Machine> then) {
    whenValid(session, title, machine -> ifItHasGoals(title, session, machine, then));
  }

  /** The same for work that needs no goals, as checking does. */
  public static void whenValid(Session session, String title, Consumer<Machine> then) {
    Workers.warmUp();
    if (PlainEditor.hasUnsaved()) {
      if (!PlainEditor.saveAll()) {
        return;
      }
      session.recheck();
    }
    if (!session.frontEnd().hasSetUp() || isConfigured(session) || configure(session)) {
      session.whenChecked(
          checked ->
              checked
                  .machine()
                  .ifPresentOrElse(then, () -> mendOrRefuse(title, session, checked, then)));
    }
  }

  private static void ifItHasGoals(
      String title, Session session, Machine machine, Consumer<Machine> then) {
    if (Criteria.fitting(machine).isEmpty()) {
      Ui.refuse(
          title,
          session.isEditable()
              ? "The model has nothing to cover yet. Add a chart with a state, or a table with a column."
              : "The model has no goals: no chart, table, decision or block that chooses.");
    } else {
      then.accept(machine);
    }
  }

  private static boolean isConfigured(Session session) {
    try {
      return !CSettingsFile.read(session.path()).step().isEmpty();
    } catch (InputException reportedByTheCheck) {
      return true;
    }
  }

  /** Lets the user choose a C file's step function and ranges. */
  public static boolean configure(Session session) {
    boolean saved =
        ControllerDialog.configure(Ui.shell(), session.path(), session.document().get());
    if (saved) {
      session.recheck();
    }
    return saved;
  }

  /** A model that is refused may only lack something that its settings can give. */
  private static void mendOrRefuse(
      String title, Session session, CheckedText checked, Consumer<Machine> then) {
    if (!session.frontEnd().hasImportOptions()
        || !checked.problems().stream()
            .filter(Problem::isError)
            .allMatch(problem -> session.holds(problem.at()))) {
      refuse(title, session, checked);
    } else if (SimulinkDialog.configure(session)) {
      whenValid(session, title, then);
    }
  }

  private static void refuse(String title, Session session, CheckedText checked) {
    Ui.showView(ProblemsView.ID);
    Ui.refuse(
        title,
        checked.problems().stream()
            .filter(Problem::isError)
            .limit(MOST_ERRORS)
            .map(
                problem ->
                    (session.holds(problem.at()) && problem.at().block().isEmpty()
                            ? "Line " + problem.at().line()
                            : Navigation.name(problem.at()))
                        + ": "
                        + problem.message())
            .collect(Collectors.joining("\n", "The model has errors. Mend them first.\n\n", "")));
  }
}
