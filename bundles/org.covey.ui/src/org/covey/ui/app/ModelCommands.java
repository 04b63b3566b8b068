package org.covey.ui.app;

import java.util.Optional;
import java.util.function.Consumer;
import org.covey.ui.check.CheckRuns;
import org.covey.ui.compare.EarlierVersions;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.experiment.Experiments;
import org.covey.ui.export.Exports;
import org.covey.ui.generate.Generations;
import org.covey.ui.launch.RunPrecheck;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.log.RecordedLogs;
import org.covey.ui.look.NamedCommand;
import org.covey.ui.look.Ui;
import org.covey.ui.mutate.MutateRuns;
import org.covey.ui.run.SuiteRuns;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.simulate.Simulator;
import org.covey.ui.simulink.SimulinkDialog;
import org.covey.ui.text.SourceCommands;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** The commands that work on the model in front. */
public final class ModelCommands extends NamedCommand {
  @Override
  protected Optional<Runnable> work(String name) {
    // Menus ask with contexts that disagree, and each change of answer would make them ask again.
    IWorkbenchWindow window = PlatformUI.getWorkbench().getActiveWorkbenchWindow();
    IEditorPart part =
        window == null || window.getActivePage() == null
            ? null
            : window.getActivePage().getActiveEditor();
    Optional<Session> session = Focus.sessionOf(part);
    Optional<SourceCommands> text =
        part instanceof CoveyEditor editor
                && editor.activePage().isEmpty()
                && session.filter(Session::isEditable).isPresent()
            ? Optional.of(new SourceCommands(editor.source()))
            : Optional.empty();

    Optional<SourceCommands> covey =
        text.filter(any -> session.orElseThrow().frontEnd().isShownInLanguage());
    Optional<Session> tested = session.filter(each -> each.suite().get().isPresent());
    return switch (name) {
      case "generate" -> on(session, Generations::ask);
      case "experiment" -> on(session, Experiments::ask);
      case "replay" -> on(tested, SuiteRuns::replay);
      case "runOnCode" -> on(tested, SuiteRuns::askForCode);
      case "runAgainst" -> on(tested, SuiteRuns::askForCommand);
      case "addLog" -> on(session, RecordedLogs::ask);
      case "mutate" -> on(tested, MutateRuns::start);
      case "reduce" -> on(tested, Generations::askToReduce);
      case "report" -> on(tested, Exports::askForReport);
      case "export" -> on(session, Exports::ask);
      case "check" -> on(session, CheckRuns::start);
      case "checkErrors" -> on(session, CheckRuns::startWithErrors);
      case "requirements" ->
          on(
              session.filter(each -> !each.frontEnd().isWrittenInLanguage()),
              CheckRuns::editRequirements);
      case "link" -> on(session, LinkTarget::askForSelection);
      case "controller" ->
          on(session.filter(each -> each.frontEnd().hasSetUp()), RunPrecheck::configure);
      case "simulink" ->
          on(session.filter(each -> each.frontEnd().hasImportOptions()), SimulinkDialog::configure);
      case "compareFile" -> on(session, EarlierVersions::askForFile);
      case "compareSaved" -> on(session.filter(Session::isEditable), EarlierVersions::askForSaved);
      case "compareGit" -> on(session, EarlierVersions::askForRevision);
      case "simulate" -> on(session, each -> Ui.activateView(SimulationView.ID));
      case "step" -> on(session, ModelCommands::step);
      case "stepBack" -> on(session, each -> Simulator.of(each).shift(-1));
      case "breakpoint" ->
          on(text, SourceCommands::toggleBreakpointAtCaret)
              .or(() -> on(session, ModelCommands::toggleSelected));
      case "complete" -> on(covey, SourceCommands::complete);
      case "definition" -> on(covey, SourceCommands::goToDefinition);
      case "format" -> on(covey, SourceCommands::format);
      case "period" -> on(covey, SourceCommands::setPeriod);
      case "comment" -> on(text, SourceCommands::toggleComment);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static <T> Optional<Runnable> on(Optional<T> subject, Consumer<T> action) {
    return subject.map(each -> () -> action.accept(each));
  }

  private static void toggleSelected(Session session) {
    String goal = session.selection().get().goal();
    if (!goal.isEmpty()) {
      session.toggleBreakpoint(goal);
    }
  }

  private static void step(Session session) {
    if (Ui.page().findViewReference(SimulationView.ID) == null) {
      Ui.showView(SimulationView.ID);
    }
    Simulator.of(session).step();
  }
}
