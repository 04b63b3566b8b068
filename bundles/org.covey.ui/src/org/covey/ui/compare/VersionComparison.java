package org.covey.ui.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.Event;
import org.covey.api.request.PairingChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerJob;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.suite.rules.RuleChange;
import org.covey.suite.rules.RuleDifference;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.covey.ui.worker.WorkerTasks;
import org.covey.ui.worker.Workers;

/** The one comparison that is shown, in the Changes view and on both models' editors. */
public final class VersionComparison {
  static final ObservedValue<Optional<VersionComparison>> SHOWN =
      new ObservedValue<>(Optional.empty());

  private final Session current;
  private final Path old;
  private final String oldName;
  private final List<Runnable> endings = new ArrayList<>();
  private Optional<WorkerJob> job = Optional.empty();
  private List<RuleDifference> changes = List.of();
  private Optional<Result.Diffed> result = Optional.empty();
  private String failure = "";
  private boolean isOutdated;

  private VersionComparison(Session current, Path old, String oldName) {
    this.current = current;
    this.old = old;
    this.oldName = oldName;
  }

  /** The editor's text is the new version, saved or not. */
  public static void start(Session session, Path old, String oldName) {
    end();
    VersionComparison comparison = new VersionComparison(session, old, oldName);
    comparison.run();
    SHOWN.set(Optional.of(comparison));
    Ui.showView(ChangesView.ID);
  }

  public static void end() {
    SHOWN
        .get()
        .ifPresent(
            shown -> {
              shown.cancel();
              shown.endings.forEach(Runnable::run);
              shown.changes = List.of();
              shown.mark();
            });
    SHOWN.set(Optional.empty());
  }

  private void run() {
    Request request =
        new Request.Diff(
            Focus.sourceOf(old),
            ModelOptions.NONE,
            current.modelSource(),
            ModelOptions.NONE,
            BindingChoice.NONE,
            PairingChoice.NONE,
            SearchOptions.DEFAULT,
            null);
    job = Optional.of(WorkerTasks.start("Comparing with " + oldName, request, this::hear));
    String text = current.document().get();
    CheckedText before = current.checked().get();
    endings.add(
        current
            .checked()
            .watch(
                now -> {
                  if (isOutdated
                      == (current.document().get().equals(text) && readSameFiles(before, now))) {
                    isOutdated = !isOutdated;
                    announce();
                  }
                }));
    current.onDispose(
        () -> {
          if (isShown()) {
            end();
          }
        });
  }

  private static boolean readSameFiles(CheckedText before, CheckedText now) {
    return before.model().isEmpty()
        || before.model().map(LoadedModel::others).equals(now.model().map(LoadedModel::others));
  }

  private boolean isShown() {
    return SHOWN.get().equals(Optional.of(this));
  }

  private void hear(Event event) {
    if (event instanceof Event.PartsCompared parts) {
      changes = parts.changes();
    } else if (event instanceof Event.Done done) {
      job = Optional.empty();
      result = Optional.ofNullable(done.result() instanceof Result.Diffed diffed ? diffed : null);
      failure = Workers.failureOf(done).orElse("");
    } else {
      return;
    }
    announce();
  }

  private void announce() {
    if (isShown()) {
      mark();
      SHOWN.set(Optional.empty());
      SHOWN.set(Optional.of(this));
    }
  }

  private void mark() {
    current.changes().set(marks(isOutdated ? List.of() : changes, RuleDifference::goalNow));
    Focus.sessionOf(old)
        .filter(session -> !session.equals(current))
        .ifPresent(session -> session.changes().set(marks(changes, RuleDifference::goalBefore)));
  }

  private static Map<String, RuleChange.Change> marks(
      List<RuleDifference> changes, Function<RuleDifference, String> goal) {
    return changes.stream()
        .filter(each -> !goal.apply(each).isEmpty())
        .collect(Collectors.toMap(goal, RuleDifference::change, (one, other) -> one));
  }

  /** Brings one of the two to the front, and acts on it once it is checked. */
  void with(boolean isOld, Consumer<Session> action) {
    (isOld ? FileOpener.open(old, "old ") : FileOpener.open(current.path()))
        .map(ModelEditor::session)
        .ifPresent(
            session -> {
              mark();
              session.whenChecked(any -> action.accept(session));
            });
  }

  void again() {
    start(current, old, oldName);
  }

  void cancel() {
    job.ifPresent(WorkerJob::cancel);
  }

  String title() {
    return current.path().getFileName() + " against " + oldName;
  }

  boolean isRunning() {
    return job.isPresent();
  }

  boolean isOutdated() {
    return isOutdated;
  }

  List<RuleDifference> changes() {
    return changes;
  }

  Optional<Result.Diffed> result() {
    return result;
  }

  String failure() {
    return failure;
  }
}
