package org.covey.ui.editor;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.exchange.suite.TestEntry;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.session.Watched;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;

/** What the views around the editors show: the model in front, its suite, and a step of a test. */
public final class Focus {
  private static final Watched<Optional<CoveyEditor>> EDITOR = new Watched<>(Optional.empty());
  private static final Watched<Optional<OpenSuite>> SUITE = new Watched<>(Optional.empty());
  private static final Watched<Optional<TestStep>> STEP = new Watched<>(Optional.empty());

  /**
   * A step of one of the suite's tests; reset is step 0.
   *
   * @param origin who chose it, so that it can ignore its own choice
   */
  public record TestStep(TestEntry test, long step, Object origin) {}

  private Focus() {}

  public static Watched<Optional<CoveyEditor>> editor() {
    return EDITOR;
  }

  public static Optional<Session> session() {
    return EDITOR.get().map(CoveyEditor::session);
  }

  /** The suite of the model in front, or one that was opened without its model. */
  public static Watched<Optional<OpenSuite>> suite() {
    return SUITE;
  }

  public static Watched<Optional<TestStep>> step() {
    return STEP;
  }

  /** The session of the model in front, if the suite that is shown is its own. */
  public static Optional<Session> sessionOfSuite() {
    return session().filter(session -> session.suite().get().equals(SUITE.get()));
  }

  public static void show(Optional<OpenSuite> suite) {
    if (!suite.equals(SUITE.get())) {
      STEP.set(Optional.empty());
      SUITE.set(suite);
    }
  }

  /** Follows something of the session in front, whichever that is, until the widget is disposed. */
  public static <T> void watch(
      Widget owner, Function<Session, Watched<T>> part, T otherwise, Consumer<T> listener) {
    Runnable[] stop = {() -> {}};
    EDITOR.watch(
        owner,
        editor -> {
          stop[0].run();
          stop[0] = session().map(part).orElse(new Watched<>(otherwise)).watch(listener);
        });
    owner.addListener(SWT.Dispose, event -> stop[0].run());
  }

  /** Keeps the focus on the page's active editor from now on. */
  public static void follow(IWorkbenchPage page) {
    Runnable update =
        () ->
            EDITOR.set(
                page.getActiveEditor() instanceof CoveyEditor editor
                    ? Optional.of(editor)
                    : Optional.empty());
    page.addPartListener(
        new IPartListener2() {
          @Override
          public void partActivated(IWorkbenchPartReference part) {
            update.run();
          }

          @Override
          public void partBroughtToTop(IWorkbenchPartReference part) {
            update.run();
          }

          @Override
          public void partClosed(IWorkbenchPartReference part) {
            if (EDITOR.get().filter(editor -> editor == part.getPart(false)).isPresent()) {
              EDITOR.set(Optional.empty());
              Ui.later(update);
            }
          }
        });
    watch(page.getWorkbenchWindow().getShell(), Session::suite, Optional.empty(), Focus::show);
    update.run();
  }
}
