package org.covey.ui.navigation;

import java.nio.file.Files;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.covey.suite.SuiteFolder;
import org.covey.ui.look.Background;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.session.SuiteWriting;
import org.eclipse.core.runtime.IPath;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorLauncher;

/** Opens suites from disk. It is also what a double click on {@code suite.json} runs. */
public final class Suites implements IEditorLauncher {
  public static final String SUITE_VIEW = "org.covey.ui.suite";
  public static final String MATRIX_VIEW = "org.covey.ui.matrix";

  private static final Set<String> COMPLAINTS = new HashSet<>();

  @Override
  public void open(IPath suiteFile) {
    open(new SuiteFolder(suiteFile.removeLastSegments(1).toPath()));
  }

  /** Shows a suite, and its model if that is still there. */
  public static void open(SuiteFolder folder) {
    FileOpener.refresh(folder.path());
    Background.run(
        "Opening the suite",
        () -> new OpenSuite(folder),
        suite -> {
          Ui.showView(SUITE_VIEW);
          show(suite);
        });
  }

  /** Gives a model the suite that was just written for it, and leaves the editor in front there. */
  public static void reload(Session session, SuiteFolder folder, Runnable then) {
    FileOpener.refresh(folder.path());
    Background.run(
        "Opening the suite",
        () -> new OpenSuite(folder),
        suite -> {
          if (Focus.session().filter(front -> front != session).isPresent()) {
            session.replaceSuite(suite);
          } else {
            show(suite);
          }
          then.run();
        });
  }

  private static void show(OpenSuite suite) {
    Optional<Session> session = Focus.session().filter(front -> front.path().equals(suite.model()));
    if (session.isEmpty() && Files.isRegularFile(suite.model())) {
      session = FileOpener.open(suite.model()).map(ModelEditor::session);
    }
    session.ifPresent(owner -> owner.replaceSuite(suite));
    Focus.show(Optional.of(suite));
    // A user who has turned to the model during a long run is left there.
    if (!Perspective.inFront(Ui.page()).equals(Optional.of(Perspective.MODELLING))) {
      Ui.showView(SUITE_VIEW);
    }
    Ui.showViewIfOpen(MATRIX_VIEW);
  }

  /**
   * Gives a model that was just opened the suite that lies beside it, and looks again whenever the
   * user comes back to the window, as from the command line.
   */
  public static void follow(Session session, Control owner) {
    Shell shell = owner.getShell();
    Listener activated = event -> adoptBeside(session);
    shell.addListener(SWT.Activate, activated);
    owner.addListener(SWT.Dispose, event -> shell.removeListener(SWT.Activate, activated));
    adoptBeside(session);
  }

  /** Gives a model its suite as that is on disk now. */
  public static void adoptBeside(Session session) {
    SuiteQueue.whenIdle(() -> adoptNow(session));
  }

  private static void adoptNow(Session session) {
    SuiteFolder folder = session.suiteFolder();
    Optional<OpenSuite> shown = session.suite().get();
    if (SuiteWriting.isUnderWay(session.path())
        || shown.filter(suite -> !suite.isOutdated()).isPresent()) {
      return;
    }
    if (Files.exists(folder.suiteFile())) {

      Background.run(
          "Opening the suite",
          () -> new OpenSuite(folder),
          suite -> {
            if (session.suite().get().equals(shown)) {
              adopt(session, suite);
            }
          },
          Suites::complainOnce);
    } else {
      session.suite().set(Optional.empty());
    }
  }

  /** Closing the message activates the window, which tries the suite again. */
  private static void complainOnce(String reason) {
    if (COMPLAINTS.add(reason)) {
      Ui.refuse("Cannot open the suite", reason);
    }
  }

  private static void adopt(Session session, OpenSuite suite) {
    SuiteFolder spare = SuiteFolder.spareFor(session.path());
    if (suite.model().equals(session.path())) {
      session.suite().set(Optional.of(suite));
    } else if (Files.isRegularFile(suite.model()) && !suite.folder().equals(spare)) {
      // A chart and its code often share a name, and must not share a suite.
      session.keepSuiteIn(spare);
      session.suite().set(Optional.empty());
      adoptBeside(session);
    }
  }
}
