package org.covey.ui.suite;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.covey.suite.TestEntry;
import org.covey.ui.look.NamedCommand;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.testedit.CellForm;
import org.covey.ui.testedit.StepCommands;
import org.covey.ui.testedit.StepEditor;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** The commands on the test that the Suite view shows. */
public final class TestCommands extends NamedCommand {
  @Override
  protected Optional<Runnable> work(String command) {
    return inView(command).map(any -> () -> run(command));
  }

  static void run(String command) {
    if (inView(command).isPresent()) {
      Ui.showView(SuiteView.ID);
      view().flatMap(SuiteView::editor).ifPresent(StepEditor::finishTyping);
      inView(command).ifPresent(Runnable::run);
    } else if (Focus.session().isEmpty()) {
      Ui.refuse("No Model", "Open the model first.");
    }
  }

  private static Optional<SuiteView> view() {
    return Optional.ofNullable(PlatformUI.getWorkbench().getActiveWorkbenchWindow())
        .map(IWorkbenchWindow::getActivePage)
        .map(page -> page.findViewReference(SuiteView.ID))
        .map(reference -> (SuiteView) reference.getView(false));
  }

  private static TestActions actionsOn(Session session) {
    return new TestActions(session, made -> view().ifPresent(view -> view.edit(made)));
  }

  /** Empty where the command does not apply. */
  private static Optional<Runnable> inView(String command) {
    return switch (command) {
      case "newTest" -> Focus.session().map(session -> actionsOn(session)::create);
      case "duplicateTest" -> onTest(TestActions::duplicate);
      case "renameTest" -> onTest(TestActions::rename);
      case "describeTest" -> onTest(TestActions::describe);
      case "linkTest" -> onTest(TestActions::link);
      case "deleteTest" -> onTest(TestActions::delete);
      case "ramp" -> onGrid(grid -> grid.ask(CellForm.RAMP));
      case "pulse" -> onGrid(grid -> grid.ask(CellForm.PULSE));
      case "holdUntil" -> onGrid(grid -> grid.ask(CellForm.UNTIL));
      case "expect" -> onGrid(grid -> grid.ask(CellForm.EXPECT));
      case "fillOutputs" -> onGrid(StepCommands::fillAllOutputs);
      case "nextDifference" -> onGrid(StepCommands::nextDifference);
      default -> throw new IllegalArgumentException(command);
    };
  }

  private static Optional<Runnable> onTest(BiConsumer<TestActions, TestEntry> action) {
    return Focus.sessionOfSuite()
        .filter(
            session ->
                session.suite().get().filter(suite -> !suite.file().tests().isEmpty()).isPresent())
        .map(
            session ->
                () ->
                    view()
                        .flatMap(SuiteView::test)
                        .ifPresent(test -> action.accept(actionsOn(session), test)));
  }

  private static Optional<Runnable> onGrid(Consumer<StepCommands> action) {
    return onTest(
        (actions, test) ->
            view().flatMap(SuiteView::editor).map(StepEditor::commands).ifPresent(action));
  }
}
