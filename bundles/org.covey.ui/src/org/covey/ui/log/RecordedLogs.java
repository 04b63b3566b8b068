package org.covey.ui.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.log.LogImport;
import org.covey.suite.log.LogMapping;
import org.covey.suite.log.LogProposal;
import org.covey.ui.launch.RunPrecheck;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.testdraft.SuiteDrafts;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;

/** The command that adds a recorded log to a model's suite. */
public final class RecordedLogs {
  static final String TITLE = "Add a Recorded Log";

  private RecordedLogs() {}

  public static void ask(Session session) {
    RunPrecheck.whenValid(
        session,
        TITLE,
        machine -> choose(session, TITLE).ifPresent(log -> propose(session, machine, log)));
  }

  /** Asks for a log's file. */
  public static Optional<Path> choose(Session session, String title) {
    FileDialog dialog = new FileDialog(Ui.shell(), SWT.OPEN);
    dialog.setText(title);
    dialog.setFilterPath(Objects.toString(session.path().getParent(), ""));
    dialog.setFilterExtensions(new String[] {"*.csv;*.CSV;*.tsv;*.txt;*.log", "*"});
    return Optional.ofNullable(dialog.open()).map(Path::of);
  }

  private static void propose(Session session, Machine machine, Path log) {
    SuiteFolder folder = session.suiteFolder();
    Map<String, String> labels =
        session.checked().get().model().map(LoadedModel::labels).orElse(Map.of());
    Background.run(
        TITLE,
        () -> LogProposal.toReview(log, machine, folder).withLabels(labels),
        proposal -> {
          SuiteFile suite = session.suite().get().map(OpenSuite::file).orElse(null);
          new LogDialog(
                  session,
                  log,
                  new LogForm(machine, proposal, suite, ModelSource.of(log).baseName()))
              .open();
        });
  }

  /** The dialog stays open until the test is written, so that a refusal can be mended in it. */
  static void add(
      Session session, Path log, LogForm form, Runnable done, Consumer<String> refused) {
    String name = form.name();
    LogMapping mapping = form.mapping();
    boolean fills = form.fills();
    if (!session.isChecked() || session.checked().get().model().isEmpty()) {
      refused.accept(
          "The model has changed. Try again once it has been checked, and has no errors.");
      return;
    }
    AtomicReference<List<Problem>> warnings = new AtomicReference<>(List.of());
    SuiteDrafts.of(session)
        .change(
            TITLE,
            (folder, model) ->
                warnings.set(LogImport.add(folder, model, log, name, mapping, fills).warnings()),
            suite -> {
              done.run();
              Ui.showView(Suites.SUITE_VIEW);
              Focus.show(Optional.of(suite));
              suite
                  .test(name)
                  .ifPresent(
                      test -> Focus.step().set(Optional.of(new Focus.TestStep(test, 1, form))));
              tell(TITLE, "The test was added.", Objects.requireNonNull(warnings.get()));
            },
            refused);
  }

  /** Shows the warnings of a log that was read, if there are any. */
  public static void tell(String title, String outcome, List<Problem> warnings) {
    if (!warnings.isEmpty()) {
      String lines = warnings.stream().map(LogForm::words).collect(Collectors.joining("\n\n"));
      MessageDialog.openWarning(Ui.shell(), title, outcome + "\n\n" + lines);
    }
  }
}
