package org.covey.ui.session;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.ISources;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.services.IEvaluationService;
import org.jspecify.annotations.Nullable;

/** What the views around the editors show: the model in front, its suite, and a step of a test. */
public final class Focus {
  private static final Set<IWorkbenchPage> FOLLOWED =
      Collections.newSetFromMap(new WeakHashMap<>());
  private static final ObservedValue<Optional<Session>> SESSION =
      new ObservedValue<>(Optional.empty());
  private static final ObservedValue<Optional<OpenSuite>> SUITE =
      new ObservedValue<>(Optional.empty());
  private static final ObservedValue<Optional<TestStep>> STEP =
      new ObservedValue<>(Optional.empty());

  /**
   * A step of one of the suite's tests; reset is step 0.
   *
   * @param origin who chose it, so that it can ignore its own choice
   */
  public record TestStep(TestEntry test, long step, Object origin) {}

  private Focus() {}

  public static Optional<Session> session() {
    return SESSION.get();
  }

  /** The suite of the model in front, or one that was opened without its model. */
  public static ObservedValue<Optional<OpenSuite>> suite() {
    return SUITE;
  }

  public static ObservedValue<Optional<TestStep>> step() {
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
      Widget owner, Function<Session, ObservedValue<T>> part, T otherwise, Consumer<T> listener) {
    Runnable[] stop = {() -> {}};
    SESSION.watch(
        owner,
        any -> {
          stop[0].run();
          stop[0] = session().map(part).orElse(new ObservedValue<>(otherwise)).watch(listener);
        });
    owner.addListener(SWT.Dispose, event -> stop[0].run());
  }

  /** The session of any editor that adapts to one. */
  public static Optional<Session> sessionOf(@Nullable Object editor) {
    return Optional.ofNullable(Adapters.adapt(editor, Session.class));
  }

  /** Empty unless the model is open. Of two editors on it, the one in front counts. */
  public static Optional<Session> sessionOf(Path model) {
    return Stream.concat(session().stream(), openSessions())
        .filter(session -> session.path().equals(model))
        .findFirst();
  }

  /** The sessions of the models that are open. */
  public static Stream<Session> openSessions() {
    return Stream.of(Ui.page().getEditorReferences())
        .map(editor -> editor.getEditor(false))
        .flatMap(editor -> sessionOf(editor).stream())
        .distinct();
  }

  /** A model as its editor has it, or as its file has if it is not open. */
  public static ModelSource sourceOf(Path model) {
    return sessionOf(model).map(Session::modelSource).orElse(ModelSource.of(model));
  }

  /** Keeps the focus on the page's active editor from now on. False if it did so already. */
  public static boolean follow(IWorkbenchPage page) {
    if (!FOLLOWED.add(page)) {
      return false;
    }
    Runnable update = () -> SESSION.set(sessionOf(page.getActiveEditor()));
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
            if (SESSION.get().equals(sessionOf(part.getPart(false)))) {
              SESSION.set(Optional.empty());
              Ui.later(update);
            }
          }
        });
    watch(page.getWorkbenchWindow().getShell(), Session::suite, Optional.empty(), Focus::show);
    ShownSignals.follow(page.getWorkbenchWindow().getShell());
    // The tools that need a suite do not ask again by themselves.
    SUITE.watch(
        page.getWorkbenchWindow().getShell(),
        any ->
            page.getWorkbenchWindow()
                .getService(IEvaluationService.class)
                .requestEvaluation(ISources.ACTIVE_EDITOR_NAME));
    update.run();
    return true;
  }
}
