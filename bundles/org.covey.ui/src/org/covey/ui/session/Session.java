package org.covey.ui.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.core.source.Location;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.file.ModelSource;
import org.covey.language.edit.Change;
import org.covey.language.edit.TextEdit;
import org.covey.language.model.ImportClause;
import org.covey.language.source.Source;
import org.covey.suite.GoalEntry;
import org.covey.suite.SuiteFolder;
import org.covey.suite.rules.RuleChange;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;

/** What the pages of one editor and the views around it share. It lives on the UI thread. */
public final class Session {
  private static final int PARSE_DELAY_MS = 120;
  private static final int CHECK_DELAY_MS = 250;

  /** A text up to this length is parsed sooner than a user would notice. */
  private static final int SHORT_TEXT = 20_000;

  private final Path path;
  private final FrontEnd frontEnd;
  private final IDocument document;
  private final UndoStack undo;
  private final RecentParses parses;
  private final ObservedValue<Source> parsed;
  private final ObservedValue<Optional<Source>> lastGood = new ObservedValue<>(Optional.empty());
  private final ObservedValue<CheckedText> checked = new ObservedValue<>(CheckedText.NOTHING);
  private final ObservedValue<Optional<OpenSuite>> suite = new ObservedValue<>(Optional.empty());
  private final List<Consumer<CheckedText>> awaitingCheck = new ArrayList<>();
  private final List<Runnable> disposals = new ArrayList<>();
  private final ListenerList<Runnable> outdatings = new ListenerList<>();
  private final ObservedValue<Selection> selection = new ObservedValue<>(Selection.NONE);
  private final ObservedValue<Coverage> coverage = new ObservedValue<>(Coverage.NONE);
  private final ObservedValue<Highlight> highlight = new ObservedValue<>(Highlight.NONE);
  private final ObservedValue<Set<String>> breakpoints = new ObservedValue<>(Set.of());
  private final ObservedValue<Map<String, RuleChange.Change>> changes =
      new ObservedValue<>(Map.of());
  private final Recomputation<Source> parsing;
  private final Recomputation<CheckedText> checking;
  private final ObservedValue<CheckRun> checkRun = new ObservedValue<>(CheckRun.NONE);
  private final OriginalFile original;
  private SuiteFolder usualFolder;
  private Optional<Coverage> measured = Optional.empty();
  private boolean isChecked;
  private boolean isSuiteStale;
  private final IDocumentListener typing =
      new IDocumentListener() {
        @Override
        public void documentAboutToBeChanged(DocumentEvent event) {}

        @Override
        public void documentChanged(DocumentEvent event) {
          measured = Optional.empty();
          parsing.schedule(PARSE_DELAY_MS);
          recheck();
        }
      };

  public Session(Path path, IDocument document) {
    this.path = path;
    this.document = document;
    usualFolder = SuiteFolder.besides(path);
    frontEnd = FrontEnd.of(path.toString());
    original = new OriginalFile(path, frontEnd);
    undo = new UndoStack(document, this::current);
    parses = new RecentParses(path.toString());
    boolean isShort = document.getLength() <= SHORT_TEXT;
    parsed = new ObservedValue<>(parse(isShort ? document.get() : ""));
    parsing = new Recomputation<>("Parsing", document, this::parse, this::publish);
    checking =
        new Recomputation<>(
            "Checking",
            document,
            (text, outdated) -> CheckedText.of(modelSource(text), text, outdated),
            this::publish);
    suite.watch(any -> measure());
    if (isShort) {
      publish(parsed.get());
    } else {
      parsing.schedule(0);
    }
    checking.schedule(0);
    document.addDocumentListener(typing);
  }

  private Source parse(String text) {
    return parses.parse(frontEnd.isShownInLanguage() ? text : "");
  }

  private void publish(CheckedText result) {
    isChecked = true;
    checked.set(result);
    measure();
    List<Consumer<CheckedText>> waiting = List.copyOf(awaitingCheck);
    awaitingCheck.clear();
    waiting.forEach(action -> action.accept(result));
  }

  private void measure() {
    Coverage own = suite.get().map(shown -> shown.coverageOf(modelSource())).orElse(Coverage.NONE);
    isSuiteStale = own.stale();
    coverage.set(measured.orElse(own));
  }

  /** Of the model's own suite, whereas the coverage that is shown may be another's. */
  public boolean isSuiteStale() {
    return isSuiteStale;
  }

  /**
   * Shows what another model's suite has covered here, until the text changes or it gets a new
   * suite.
   */
  public void showMeasured(List<GoalEntry> goals) {
    measured =
        Optional.of(
            new Coverage(
                goals.stream().collect(Collectors.toMap(GoalEntry::id, goal -> goal.verdict(path))),
                false));
    measure();
  }

  private void publish(Source source) {
    parsed.set(source);
    if (source.syntaxProblems().isEmpty()) {
      parses.keep(source);
      lastGood.set(Optional.of(source));
    }
  }

  public Path path() {
    return path;
  }

  public FrontEnd frontEnd() {
    return frontEnd;
  }

  public OriginalFile original() {
    return original;
  }

  public IDocument document() {
    return document;
  }

  /** The model as the editor has it, saved or not. */
  public ModelSource modelSource() {
    return modelSource(document.get());
  }

  private ModelSource modelSource(String text) {
    return new ModelSource(path, isEditable() ? text : null);
  }

  public boolean isEditable() {
    return !frontEnd.isTranslated();
  }

  /** The latest parse, which may have syntax problems and lag behind the text. */
  public ObservedValue<Source> parsed() {
    return parsed;
  }

  /** Whether the latest parse is of the text as it is now, once a translation has given one. */
  public boolean isParsed() {
    return !frontEnd.isShownInLanguage()
        || (parsed.get().text().equals(document.get())
            && (isEditable() || document.getLength() > 0));
  }

  /** The latest parse without syntax problems. */
  public ObservedValue<Optional<Source>> lastGood() {
    return lastGood;
  }

  /** The parse of the text as it is now, to base edits on. C gives an empty model. */
  public Source current() {
    String text = document.get();
    if (frontEnd.isShownInLanguage() && !parsed.get().text().equals(text)) {
      parsing.cancel();
      publish(parse(text));
    }
    return parsed.get();
  }

  /** The latest full check; it comes later than the parse. */
  public ObservedValue<CheckedText> checked() {
    return checked;
  }

  /** Checks again, as when a file that the model depends on has changed. */
  public void recheck() {
    isChecked = false;
    checking.schedule(CHECK_DELAY_MS);
    outdatings.forEach(Runnable::run);
    if (!parsed.get().topLevel(ImportClause.class).isEmpty()) {
      // A parse remembers the files that it has imported.
      parsing.schedule(PARSE_DELAY_MS);
    }
  }

  /** Runs the action whenever work on the latest check loses its use, until the result is run. */
  public Runnable onOutdated(Runnable action) {
    outdatings.add(action);
    return () -> outdatings.remove(action);
  }

  /** Whether the latest check is of the text as it is now. */
  public boolean isChecked() {
    return isChecked;
  }

  public void whenChecked(Consumer<CheckedText> action) {
    if (isChecked) {
      action.accept(checked.get());
    } else {
      awaitingCheck.add(action);
    }
  }

  /** Makes edits to the current text, which may not overlap, as one undoable step. */
  public void apply(List<TextEdit> edits) {
    if (isEditable() && !edits.isEmpty()) {
      undo.apply(edits);
      current();
    }
  }

  /** Makes the edits, if any, and then the extra change, as one undoable step. */
  public void apply(List<TextEdit> edits, UndoStack.Extra extra) {
    if (isEditable()) {
      undo.apply(edits, extra);
      current();
    }
  }

  /** Makes a change to the current text as one undoable step, and takes over its parse. */
  public void apply(Change change) {
    if (isEditable() && !change.edits().isEmpty()) {
      undo.apply(change.edits());
      adopt(change.result());
    }
  }

  public void apply(Change change, UndoStack.Extra extra) {
    if (isEditable()) {
      undo.apply(change.edits(), extra);
      adopt(change.result());
    }
  }

  private void adopt(Source source) {
    if (source.text().equals(document.get())) {
      parsing.cancel();
      publish(source);
    }
  }

  public ObservedValue<Selection> selection() {
    return selection;
  }

  /** Selects a state, a transition, a column or anything else of the parsed model. */
  public void select(Source source, EObject element, Object origin) {
    selection.set(
        new Selection(ElementGoals.idOf(element).orElse(""), source.locationOf(element), origin));
  }

  /** Selects an offset, and the goal around it if there is one. */
  public void selectAt(int offset, Object origin) {
    select(parsed.get().locationOf(offset, 1), origin);
  }

  /** Selects a stretch of the text, and the goal around it if there is one. */
  public void select(Location at, Object origin) {
    String goal =
        (frontEnd.isShownInLanguage()
                ? ElementGoals.around(parsed.get(), at.offset())
                : checked.get().goalAt(path, at.offset()))
            .orElse("");
    selection.set(new Selection(goal, at, origin));
  }

  public void selectGoal(String goal, Object origin) {
    selection.set(new Selection(goal, locate(goal).orElse(Location.NONE), origin));
  }

  /** Where a goal is now. Empty if only a stale suite knows of it. */
  public Optional<Location> locate(String goal) {
    return Optional.ofNullable(checked.get().places().get(goal))
        .or(
            () ->
                Optional.ofNullable(coverage.get().verdicts().get(goal))
                    .filter(any -> !coverage.get().stale())
                    .map(verdict -> verdict.goal().at()));
  }

  /** Whether the place is in this editor's text, and not in a header or in a spreadsheet's cell. */
  public boolean holds(Location at) {
    return !frontEnd.hasCells() && at.file().equals(path.toString());
  }

  public ObservedValue<Optional<OpenSuite>> suite() {
    return suite;
  }

  /** Takes a suite that was just written. */
  public void replaceSuite(OpenSuite written) {
    measured = Optional.empty();
    suite.set(Optional.of(written));
  }

  /** Where the model's suite is, or will be. */
  public SuiteFolder suiteFolder() {
    return suite.get().map(OpenSuite::folder).orElse(usualFolder);
  }

  public void keepSuiteIn(SuiteFolder folder) {
    usualFolder = folder;
  }

  public ObservedValue<CheckRun> checkRun() {
    return checkRun;
  }

  public ObservedValue<Coverage> coverage() {
    return coverage;
  }

  /** How its states, transitions and columns differ from another version's, by their goals' ids. */
  public ObservedValue<Map<String, RuleChange.Change>> changes() {
    return changes;
  }

  public ObservedValue<Highlight> highlight() {
    return highlight;
  }

  /** The ids of the states, transitions and columns at which a simulation stops. */
  public ObservedValue<Set<String>> breakpoints() {
    return breakpoints;
  }

  public void toggleBreakpoint(String goal) {
    Set<String> next = new TreeSet<>(breakpoints.get());
    if (!next.remove(goal)) {
      next.add(goal);
    }
    breakpoints.set(Collections.unmodifiableSet(next));
  }

  public void onDispose(Runnable action) {
    disposals.add(action);
  }

  public void dispose() {
    disposals.forEach(Runnable::run);
    document.removeDocumentListener(typing);
    parsing.cancel();
    checking.cancel();
    original.dispose();
    undo.dispose();
  }
}
