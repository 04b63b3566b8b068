package org.covey.ui.testdraft;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.covey.core.machine.Machine;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SheetRun;
import org.covey.suite.TestEntry;
import org.covey.suite.TestSheet;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.session.EditedTest;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.SuiteWriting;
import org.covey.ui.worker.SuiteRevisions;
import org.eclipse.core.commands.operations.AbstractOperation;
import org.eclipse.core.commands.operations.IOperationHistory;
import org.eclipse.core.commands.operations.IUndoContext;
import org.eclipse.core.commands.operations.ObjectUndoContext;
import org.eclipse.core.commands.operations.OperationHistoryFactory;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.jspecify.annotations.Nullable;

/**
 * One test as the user has it. Each edit can be undone, and is run and saved at once in the
 * background. It lives on the UI thread.
 */
public final class SheetDraft {
  private static final int MOST_UNDOS = 500;
  private static final int FEWEST_UNDOS = 10;

  /** Each version in the history has a list of its own of all the rows. */
  private static final int ROWS_IN_HISTORY = 10_000_000;

  private final IOperationHistory history = OperationHistoryFactory.getOperationHistory();
  private final IUndoContext undo = new ObjectUndoContext(this);
  private final ObservedValue<Long> revision = new ObservedValue<>(0L);
  private final LatestJob running = new LatestJob("Running the test");
  private final List<Consumer<SheetSurvey>> awaitingRun = new ArrayList<>();
  private final DraftFile file;
  private final Consumer<OpenSuite> written;
  private OpenSuite suite;
  private TestEntry entry;
  private Optional<LoadedModel> model = Optional.empty();
  private @Nullable TestSheet sheet;
  private @Nullable SheetSurvey survey;
  private boolean isSurveyed;
  private int saves;
  private String unreadable = "";
  private String unsaved = "";
  private boolean wasOvertaken;

  /** The listener hears of the suite that each save gives. */
  SheetDraft(OpenSuite suite, TestEntry entry, Consumer<OpenSuite> written) {
    this.suite = suite;
    this.entry = entry;
    this.written = written;
    file = new DraftFile(suite.folder(), entry.name());
  }

  /** For looking at a test whose model is not at hand. */
  public static SheetDraft withoutModel(OpenSuite suite, TestEntry entry) {
    SheetDraft draft = new SheetDraft(suite, entry, never -> {});
    draft.refresh(suite, entry, Optional.empty());
    return draft;
  }

  public TestEntry entry() {
    return entry;
  }

  boolean isOf(OpenSuite other) {
    return file.folder().path().equals(other.folder().path())
        && other.test(entry.name()).isPresent();
  }

  /** Changes whenever anything about the draft does. */
  public ObservedValue<Long> revision() {
    return revision;
  }

  /** Empty until the file is read. */
  public Optional<TestSheet> sheet() {
    return Optional.ofNullable(sheet);
  }

  /** Present with the sheet. It has the sheet's columns, but may be of an earlier version. */
  public Optional<SheetSurvey> survey() {
    return Optional.ofNullable(survey);
  }

  /** The run of the sheet as it is now, once there is one. */
  public Optional<SheetRun> run() {
    return survey().filter(any -> isSurveyed).flatMap(SheetSurvey::run);
  }

  public Optional<Machine> machine() {
    return model.map(LoadedModel::machine);
  }

  public Optional<BigDecimal> period() {
    return periodOf(suite, model);
  }

  public IUndoContext undoContext() {
    return undo;
  }

  /** Why the file could not be read, or empty. */
  public String unreadable() {
    return unreadable;
  }

  /** Why the latest edit is not in the file, or empty. */
  public String unsaved() {
    return unsaved;
  }

  public boolean isSaving() {
    return saves > 0;
  }

  public boolean wasEdited() {
    return history.canUndo(undo) || history.canRedo(undo);
  }

  /** Whether the latest change came from the disk, and took the place of the user's version. */
  public boolean wasOvertaken() {
    return wasOvertaken;
  }

  /** Why it cannot be edited now, or empty. */
  public String obstacle() {
    if (model.isEmpty() || sheet == null) {
      return "The test can be edited once its model is open and has no errors.";
    }
    return SuiteWriting.isUnderWay(model.get().source().path())
            || SuiteRevisions.isUnderWay(file.folder())
        ? "The test can be edited again once the new suite is written."
        : "";
  }

  /** Takes the file as it is now, and the model. */
  void refresh(OpenSuite listing, TestEntry listed, Optional<LoadedModel> latest) {
    suite = listing;
    entry = listed;
    if (unsaved.isEmpty()) {
      SuiteQueue.add(
          "Reading a test",
          () ->
              file.readIfChanged(listing.file(), listed, latest)
                  .map(read -> new SheetSurvey(read, periodOf(listing, latest), Optional.empty())),
          read -> take(read, latest),
          reason -> {
            unreadable = reason;
            changed();
          });
    } else if (latest.isPresent() && DraftFile.portsOf(latest).equals(DraftFile.portsOf(model))) {
      // The file must not replace what is not saved, but the marks still follow the model.
      take(Optional.empty(), latest);
    }
  }

  private static Optional<BigDecimal> periodOf(OpenSuite suite, Optional<LoadedModel> model) {
    return model.isPresent()
        ? model.get().machine().period()
        : Optional.ofNullable(suite.file().period());
  }

  private void take(Optional<SheetSurvey> read, Optional<LoadedModel> latest) {
    boolean isNews = read.isPresent() || !latest.equals(model);
    unreadable = "";
    model = latest;
    if (read.isPresent()) {
      TestSheet next = read.get().sheet();
      boolean isCoveys = entry.generated() && !history.canUndo(undo);
      if (sheet == null || isCoveys || !hasSignalsOf(next)) {
        history.dispose(undo, true, true, false);
      } else if (wasEdited() && !sheet.hasCellsOf(next)) {
        record("Change on Disk", sheet, next);
        wasOvertaken = true;
      }
      sheet = next;
      survey = read.get();
      if (saves > 0 && model.isPresent()) {
        // An edit that came between the reading and now is on its way over this version.
        save();
      }
    }
    if (isNews) {
      startRun();
    }
    changed();
  }

  private boolean hasSignalsOf(TestSheet other) {
    Predicate<TestSheet.Column> isSignal = column -> column.role() != TestSheet.Role.NOTE;
    return Iterables.elementsEqual(
        Iterables.filter(Objects.requireNonNull(sheet).columns(), isSignal::test),
        Iterables.filter(other.columns(), isSignal::test));
  }

  /** Makes the sheet's next version, as one undoable step with this name. */
  public void edit(String label, TestSheet next) {
    if (sheet != null && obstacle().isEmpty() && !sheet.hasCellsOf(next)) {
      record(label, sheet, next);
      turnTo(next);
    }
  }

  /** The same for an edit that needs the run, and so may take a while. */
  public void editAfterRun(String label, BiFunction<TestSheet, SheetRun, TestSheet> change) {
    whenRun(
        run -> {
          TestSheet base = Objects.requireNonNull(sheet);
          SuiteQueue.add(
              label,
              () -> change.apply(base, run),
              next -> {
                if (sheet == base) {
                  edit(label, next);
                } else {
                  editAfterRun(label, change);
                }
              },
              reason -> Ui.refuse(label, reason));
        });
  }

  /** Does nothing if there is no model to run it on. */
  public void whenRun(Consumer<SheetRun> action) {
    whenSurveyed(now -> now.run().ifPresent(action));
  }

  /** Waits for the survey of the sheet as it is now. */
  public void whenSurveyed(Consumer<SheetSurvey> action) {
    survey().filter(any -> isSurveyed).ifPresentOrElse(action, () -> awaitingRun.add(action));
  }

  private void record(String label, TestSheet before, TestSheet after) {
    int limit = ROWS_IN_HISTORY / Math.max(1, after.rowCount());
    history.setLimit(undo, Ints.constrainToRange(limit, FEWEST_UNDOS, MOST_UNDOS));
    history.add(new Edit(label, before, after));
  }

  private void turnTo(TestSheet next) {
    sheet = next;
    wasOvertaken = false;
    if (survey != null && !survey.sheet().columns().equals(next.columns())) {
      survey = new SheetSurvey(next, period(), Optional.empty());
    }
    startRun();
    save();
  }

  private void startRun() {
    TestSheet wanted = sheet;
    Optional<Machine> machine = machine();
    Optional<BigDecimal> period = period();
    isSurveyed = false;
    if (wanted != null) {
      running.start(
          0,
          cancel ->
              new SheetSurvey(
                  wanted, period, machine.map(each -> SheetRun.of(wanted, each, cancel))),
          this::surveyed);
    }
  }

  private void surveyed(SheetSurvey result) {
    survey = result;
    isSurveyed = true;
    changed();
    List<Consumer<SheetSurvey>> waiting = List.copyOf(awaitingRun);
    awaitingRun.clear();
    waiting.forEach(this::whenSurveyed);
  }

  /** For after {@link #unsaved} has given a reason. */
  public void saveAgain() {
    if (obstacle().isEmpty()) {
      save();
    }
  }

  private void save() {
    LoadedModel latest = model.orElseThrow();
    file.offer(Objects.requireNonNull(sheet));
    saves++;
    SuiteQueue.add(
        "Saving a test",
        () ->
            file.write(latest)
                ? Optional.of(new OpenSuite(file.folder()))
                : Optional.<OpenSuite>empty(),
        reread -> {
          saves--;
          // If the file was changed meanwhile, this brings it in as the next step of the history.
          reread.ifPresent(now -> unsaved = "");
          reread.ifPresent(written);
          changed();
        },
        reason -> {
          saves--;
          unsaved = reason;
          changed();
        });
    changed();
  }

  private void changed() {
    revision.set(revision.get() + 1);
  }

  /** For the views that follow the test. Empty until it has been run as it is now. */
  public Optional<EditedTest> asRun() {
    return run()
        .map(
            run ->
                new EditedTest(
                    entry.name(),
                    Objects.requireNonNull(sheet),
                    machine().orElseThrow(),
                    run,
                    undo,
                    (input, first, values) ->
                        editAfterRun(
                            "Draw Input", (now, ran) -> now.withInput(input, first, values, ran))));
  }

  void dispose() {
    file.abandon();
    running.cancel();
    history.dispose(undo, true, true, true);
  }

  /** A step of the history. */
  private final class Edit extends AbstractOperation {
    private final TestSheet before;
    private final TestSheet after;

    Edit(String label, TestSheet before, TestSheet after) {
      super(label);
      this.before = before;
      this.after = after;
      addContext(undo);
    }

    @Override
    public IStatus execute(IProgressMonitor monitor, IAdaptable info) {
      return restore(after);
    }

    @Override
    public IStatus redo(IProgressMonitor monitor, IAdaptable info) {
      return restore(after);
    }

    @Override
    public IStatus undo(IProgressMonitor monitor, IAdaptable info) {
      return restore(before);
    }

    private IStatus restore(TestSheet version) {
      if (!obstacle().isEmpty()) {
        return Status.CANCEL_STATUS;
      }
      turnTo(version);
      return Status.OK_STATUS;
    }
  }
}
