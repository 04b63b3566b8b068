package org.covey.ui.suite;

import java.nio.file.Files;
import java.util.Optional;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.editor.Focus;
import org.covey.ui.editor.Opening;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.core.runtime.IPath;
import org.eclipse.ui.IEditorLauncher;

/** Opens suites from disk. It is also what a double click on {@code suite.json} runs. */
public final class Suites implements IEditorLauncher {
  @Override
  public void open(IPath suiteFile) {
    open(new SuiteFolder(suiteFile.removeLastSegments(1).toPath()));
  }

  /** Shows a suite, and its model if that is still there. */
  public static void open(SuiteFolder folder) {
    Opening.refresh(folder.path());
    Background.run("Opening the suite", () -> new OpenSuite(folder), Suites::show);
  }

  /** Gives a model the suite that was just written for it, and leaves the editor in front there. */
  public static void reload(Session session, SuiteFolder folder) {
    Opening.refresh(folder.path());
    Background.run(
        "Opening the suite",
        () -> new OpenSuite(folder),
        suite -> {
          if (Focus.session().filter(front -> front != session).isPresent()) {
            session.suite().set(Optional.of(suite));
          } else {
            show(suite);
          }
        });
  }

  private static void show(OpenSuite suite) {
    Optional<Session> session = Focus.session().filter(front -> front.path().equals(suite.model()));
    if (session.isEmpty() && Files.isRegularFile(suite.model())) {
      session = Opening.open(suite.model()).map(CoveyEditor::session);
    }
    session.ifPresent(owner -> owner.suite().set(Optional.of(suite)));
    Focus.show(Optional.of(suite));
    Ui.showView(SuiteView.ID);
    Ui.showView(MatrixView.ID);
  }

  /** Gives a model that was just opened the suite that lies beside it, if there is one. */
  public static void adoptBeside(Session session) {
    SuiteFolder folder = SuiteFolder.besides(session.path());
    if (Files.exists(folder.suiteFile())) {
      Background.run(
          "Opening the suite",
          () -> new OpenSuite(folder),
          suite -> {
            if (session.suite().get().isEmpty() && suite.model().equals(session.path())) {
              session.suite().set(Optional.of(suite));
            }
          });
    }
  }
}
