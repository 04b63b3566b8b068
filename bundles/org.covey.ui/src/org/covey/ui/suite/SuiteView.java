package org.covey.ui.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.suite.SuiteFile;
import org.covey.suite.TestEntry;
import org.covey.ui.look.ActionLinks;
import org.covey.ui.look.SignalFilterBar;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.CoverageText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.testdraft.SheetDraft;
import org.covey.ui.testdraft.SuiteDrafts;
import org.covey.ui.testedit.StepEditor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.part.ViewPart;

/** The suite's tests, and the steps of the chosen one, which are edited here. */
public final class SuiteView extends ViewPart {
  public static final String ID = Suites.SUITE_VIEW;

  private VerdictPane verdict;
  private Label summary;
  private SignalFilterBar filter;
  private Label confirmation;
  private ActionLinks offers;
  private SashForm sash;
  private TestList tests;
  private StepsPane steps;

  /** The chosen test stays so through new readings of its suite. */
  private Optional<Path> folder = Optional.empty();

  private String chosen = "";

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    StaleBanner.create(parent);
    verdict = new VerdictPane(parent);
    Composite top = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(top);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(top);
    summary = Ui.heading(top);
    filter = ShownSignals.bar(top);
    GridDataFactory.fillDefaults().align(SWT.END, SWT.BEGINNING).applyTo(filter.control());
    confirmation = Ui.heading(parent);
    offers = new ActionLinks(parent);
    sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    tests = new TestList(sash, this::pick);
    steps = new StepsPane(sash, filter, () -> tests.control().setFocus());
    sash.setWeights(22, 78);
    tests.control().addListener(SWT.DefaultSelection, event -> steps.focus());
    SuiteTools.install(getViewSite(), tests, steps);
    Focus.suite().watch(parent, this::show);
    Focus.watch(parent, Session::coverage, Coverage.NONE, coverage -> showModel());
    Focus.watch(
        parent, session -> SuiteDrafts.of(session).failing(), Set.of(), names -> markFailing());
    Focus.step().watch(parent, step -> step.ifPresent(each -> choose(each.test().name())));
  }

  private void show(Optional<OpenSuite> shown) {
    int place = Math.max(0, tests.control().getSelectionIndex());
    Optional<Path> now = shown.map(suite -> suite.folder().path());
    if (!now.equals(folder)) {
      folder = now;
      chosen = "";
      place = 0;
    }
    tests.show(shown);
    markFailing();
    verdict.show(shown);
    showModel();
    Ui.setShown(sash, shown.isPresent());
    Ui.setShown(filter.control(), shown.isPresent());
    Ui.setText(
        summary,
        shown
            .map(OpenSuite::file)
            .map(SuiteView::summaryOf)
            .orElse("No suite yet. Open a model and click Generate, or double-click a suite."));
    List<TestEntry> all = shown.map(suite -> suite.file().tests()).orElse(List.of());
    if (all.isEmpty()) {
      steps.showNone("This suite has no tests.");
    } else {
      choose(
          shown
              .flatMap(suite -> suite.test(chosen))
              .orElse(all.get(Math.min(place, all.size() - 1)))
              .name());
    }
  }

  private static String summaryOf(SuiteFile file) {
    return file.model().name()
        + ": "
        + CoverageText.size(file)
        + "   "
        + CoverageText.coverage(file.goals())
        + (file.reduction().isEmpty() ? "" : "\n" + file.reduction());
  }

  private void markFailing() {
    tests.markFailing(
        Focus.sessionOfSuite()
            .map(session -> SuiteDrafts.of(session).failing().get())
            .orElse(Set.of()));
  }

  /** An edit of the model ends the confirmation, even before it is saved. */
  private void showModel() {
    boolean stale = Focus.sessionOfSuite().filter(each -> each.isSuiteStale()).isPresent();
    String sentence =
        Focus.suite()
            .get()
            .map(suite -> suite.file().confirmed())
            .map(recorded -> (stale ? recorded.outdated() : recorded).sentence())
            .orElse("");
    Ui.setText(confirmation, sentence);
    Ui.setShown(confirmation, !sentence.isEmpty());
    offers.show(
        Focus.suite().get().isPresent()
            ? List.of()
            : List.of(
                new ActionLinks.Offer(
                    "Write a test of your own", () -> TestCommands.run("newTest"))));
  }

  private void pick(TestEntry test) {
    choose(test.name());
    Focus.step().set(Optional.of(new Focus.TestStep(test, Math.min(1, test.steps()), this)));
  }

  private void choose(String name) {
    Optional<OpenSuite> suite = Focus.suite().get();
    Optional<TestEntry> test = suite.flatMap(shown -> shown.test(name));
    if (test.isEmpty() || steps.shows(suite.get(), name)) {
      return;
    }
    steps.editor().filter(any -> !name.equals(chosen)).ifPresent(StepEditor::finishTyping);
    chosen = name;
    tests.select(test.get());
    steps.show(
        suite.get(),
        Focus.sessionOfSuite()
            .map(session -> SuiteDrafts.of(session).open(test.get()))
            .orElseGet(() -> SheetDraft.withoutModel(suite.get(), test.get())));
  }

  /** Shows a test that the user has just made, ready for typing. */
  void edit(String name) {
    Focus.suite()
        .get()
        .flatMap(suite -> suite.test(name))
        .ifPresent(
            test -> {
              getSite().getPage().activate(this);
              pick(test);
              steps.focus();
            });
  }

  Optional<TestEntry> test() {
    return tests.selected();
  }

  Optional<StepEditor> editor() {
    return steps.editor();
  }

  @Override
  public void setFocus() {
    if (!steps.hasFocus() && !tests.control().setFocus()) {
      summary.getParent().getParent().setFocus();
    }
  }
}
