package org.covey.ui.testdraft;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.covey.core.source.InputException;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.ui.launch.RunPrecheck;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.worker.SuiteRevisions;

/**
 * The tests of one model that have been edited since it was opened, and the one that is shown. They
 * follow the model's text and the suite's folder. It lives on the UI thread.
 */
public final class SuiteDrafts {
  private static final Map<Session, SuiteDrafts> ALL = new HashMap<>();

  private final Session session;
  private final Map<String, SheetDraft> drafts = new HashMap<>();
  private final FailingTests failing = new FailingTests();
  private final LatestJob loading = new LatestJob("Loading the model");

  /** The latest without errors, so that a slip in its text does not stop the work on its tests. */
  private Optional<LoadedModel> model = Optional.empty();

  private Optional<LoadedModel> loadedFrom = Optional.empty();
  private String shown = "";

  private SuiteDrafts(Session session) {
    this.session = session;
    session.checked().watch(any -> follow());
    session.suite().watch(any -> follow());
    session.coverage().watch(any -> findFailing());
    session.onDispose(this::dispose);
    UnsavedTests.guardQuitting(
        () -> ALL.values().stream().flatMap(each -> each.drafts.values().stream()).toList());
  }

  public static SuiteDrafts of(Session session) {
    return ALL.computeIfAbsent(session, SuiteDrafts::new);
  }

  /** The names of the tests that fail on the model, a moment after each change. */
  public ObservedValue<Set<String>> failing() {
    return failing.names();
  }

  /** The draft of a test of the model's suite, which is the one that is shown from now on. */
  public SheetDraft open(TestEntry test) {
    OpenSuite suite = session.suite().get().orElseThrow();
    shown = test.name();
    drop(
        draft -> !draft.isOf(suite) || (!draft.wasEdited() && !draft.entry().name().equals(shown)));
    SheetDraft draft =
        drafts.computeIfAbsent(shown, any -> new SheetDraft(suite, test, this::written));
    draft.refresh(suite, test, model);
    return draft;
  }

  private void drop(Predicate<SheetDraft> unwanted) {
    for (SheetDraft draft : drafts.values().stream().filter(unwanted).toList()) {
      drafts.remove(draft.entry().name());
      draft.dispose();
      UnsavedTests.rescueLater(draft);
    }
  }

  private ModelOptions options() {
    return session
        .suite()
        .get()
        .map(suite -> suite.file().model().options())
        .orElse(ModelOptions.NONE);
  }

  /** The suite may have been made with other ranges or pinned state, from the command line. */
  private static LoadedModel withOptions(LoadedModel model, ModelOptions options) {
    return options.equals(model.options()) ? model : ModelLoader.load(model.source(), options);
  }

  private void follow() {
    Optional<LoadedModel> checked = session.checked().get().model();
    ModelOptions options = options();
    if (checked.isEmpty()
        || (checked.equals(loadedFrom)
            && model.filter(now -> now.options().equals(options)).isPresent())) {
      refresh();
    } else if (checked.get().options().equals(options)) {
      loading.cancel();
      take(checked, checked);
    } else {
      loading.start(0, cancel -> tryWith(checked.get(), options), loaded -> take(checked, loaded));
    }
  }

  private static Optional<LoadedModel> tryWith(LoadedModel model, ModelOptions options) {
    try {
      return Optional.of(withOptions(model, options));
    } catch (InputException reportedByAReplay) {
      return Optional.empty();
    }
  }

  private void take(Optional<LoadedModel> checked, Optional<LoadedModel> loaded) {
    loadedFrom = checked;
    model = loaded;
    refresh();
  }

  private void refresh() {
    Optional<OpenSuite> suite = session.suite().get();
    drop(draft -> suite.filter(draft::isOf).isEmpty());
    SheetDraft draft = drafts.get(shown);
    if (draft != null) {
      draft.refresh(suite.orElseThrow(), suite.orElseThrow().test(shown).orElseThrow(), model);
    }
    findFailing();
  }

  private void findFailing() {
    session
        .suite()
        .get()
        .ifPresent(
            suite ->
                model.ifPresent(loaded -> failing.follow(suite, loaded, session.isSuiteStale())));
  }

  /** The views stay at the step that they show. */
  private void written(OpenSuite suite) {
    if (ALL.containsKey(session) && session.suiteFolder().path().equals(suite.folder().path())) {
      Optional<Focus.TestStep> step =
          Focus.step().get().filter(any -> Focus.sessionOfSuite().equals(Optional.of(session)));
      session.replaceSuite(suite);
      step.flatMap(
              old ->
                  suite
                      .test(old.test().name())
                      .map(test -> new Focus.TestStep(test, old.step(), this)))
          .ifPresent(again -> Focus.step().set(Optional.of(again)));
    }
    FileOpener.refresh(suite.folder().path());
  }

  /**
   * Changes the suite's list of tests, once all edits are saved. The action hears of the new suite.
   */
  public void change(
      String title, BiConsumer<SuiteFolder, LoadedModel> work, Consumer<OpenSuite> then) {
    change(title, work, then, reason -> Ui.refuse(title, reason));
  }

  /** The same for a caller that shows a refusal itself. */
  public void change(
      String title,
      BiConsumer<SuiteFolder, LoadedModel> work,
      Consumer<OpenSuite> then,
      Consumer<String> refused) {
    if (SuiteWriting.NOW.get().isPresent() || SuiteRevisions.isUnderWay(session.suiteFolder())) {
      refused.accept("Covey is writing a suite. Wait for it, or cancel.");
    } else if (session.isChecked() && session.checked().get().model().isPresent()) {
      enqueue(title, work, then, refused);
    } else {
      RunPrecheck.whenValid(session, title, machine -> enqueue(title, work, then, refused));
    }
  }

  private void enqueue(
      String title,
      BiConsumer<SuiteFolder, LoadedModel> work,
      Consumer<OpenSuite> then,
      Consumer<String> refused) {
    LoadedModel checked = session.checked().get().model().orElseThrow();
    SuiteFolder folder = session.suiteFolder();
    ModelOptions options = options();
    SuiteQueue.add(
        title,
        () -> {
          work.accept(folder, withOptions(checked, options));
          return new OpenSuite(folder);
        },
        suite -> {
          written(suite);
          then.accept(suite);
        },
        refused);
  }

  private void dispose() {
    ALL.remove(session);
    loading.cancel();
    failing.cancel();
    drop(any -> true);
  }
}
