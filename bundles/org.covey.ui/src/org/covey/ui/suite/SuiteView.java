package org.covey.ui.suite;

import java.util.List;
import java.util.Optional;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.CoverageText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.ui.part.ViewPart;

/** The suite's tests, and the steps of the chosen one. */
public final class SuiteView extends ViewPart {
  public static final String ID = Suites.SUITE_VIEW;

  private VerdictPane verdict;
  private Label summary;
  private Label confirmation;
  private SashForm sash;
  private Table tests;
  private StepsPane steps;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    StaleBanner.create(parent);
    verdict = new VerdictPane(parent);
    summary = Ui.heading(parent);
    confirmation = Ui.heading(parent);
    sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    createTests();
    steps = new StepsPane(sash, this);
    sash.setWeights(1, 2);
    Focus.suite().watch(parent, this::show);
    Focus.watch(parent, Session::coverage, Coverage.NONE, coverage -> showConfirmation());
    Focus.step().watch(parent, step -> step.ifPresent(this::follow));
  }

  private void createTests() {
    Composite frame = new Composite(sash, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    frame.setLayout(layout);
    tests = new Table(frame, SWT.VIRTUAL | SWT.FULL_SELECTION);
    tests.setHeaderVisible(true);
    for (String title : List.of("Test", "Steps", "Goals")) {
      TableColumn column =
          new TableColumn(tests, tests.getColumnCount() == 0 ? SWT.LEFT : SWT.RIGHT);
      column.setText(title);
      layout.setColumnData(column, new ColumnWeightData(title.equals("Test") ? 2 : 1, 50));
    }
    tests.addListener(
        SWT.SetData,
        event ->
            Focus.suite()
                .get()
                .ifPresent(suite -> fill((TableItem) event.item, suite, event.index)));
    TestMenu.addTo(tests);
    // A click on the test that is selected already gives no selection event.
    tests.addListener(SWT.MouseUp, event -> Focus.suite().get().ifPresent(this::choose));
    tests.addListener(SWT.Selection, event -> Focus.suite().get().ifPresent(this::choose));
  }

  private static void fill(TableItem item, OpenSuite suite, int index) {
    // GTK also asks for rows that it is removing.
    if (index < 0 || index >= suite.file().tests().size()) {
      return;
    }
    TestEntry test = suite.file().tests().get(index);
    boolean flagged = !test.fault().isEmpty() || !test.caveats().isEmpty();
    item.setText(
        new String[] {
          test.name() + (flagged ? " ⚠" : ""),
          ReportPhrases.number(test.steps()),
          ReportPhrases.number(suite.goalsCoveredBy(index))
        });
  }

  private void show(Optional<OpenSuite> shown) {
    Ui.setRowCount(tests, shown.map(suite -> suite.file().tests().size()).orElse(0));
    verdict.show(shown);
    showConfirmation();
    Ui.setShown(sash, shown.isPresent());
    Ui.setText(
        summary,
        shown
            .map(OpenSuite::file)
            .map(
                file ->
                    file.model().name()
                        + ": "
                        + CoverageText.size(file)
                        + "\n"
                        + CoverageText.coverage(file.goals())
                        + (file.reduction().isEmpty() ? "" : "\n" + file.reduction()))
            .orElse("No suite yet. Open a model and click Generate, or double-click a suite."));
    shown.ifPresent(
        suite -> {
          tests.select(0);
          suite.file().tests().stream()
              .findFirst()
              .ifPresentOrElse(test -> steps.show(suite, test, 0), steps::showNone);
        });
  }

  /** An edit ends it, even before it is saved. */
  private void showConfirmation() {
    boolean stale = Focus.sessionOfSuite().filter(each -> each.isSuiteStale()).isPresent();
    String sentence =
        Focus.suite()
            .get()
            .map(suite -> suite.file().confirmed())
            .map(recorded -> (stale ? recorded.outdated() : recorded).sentence())
            .orElse("");
    Ui.setText(confirmation, sentence);
    Ui.setShown(confirmation, !sentence.isEmpty());
  }

  private void choose(OpenSuite suite) {
    if (tests.getSelectionIndex() >= 0) {
      TestEntry test = suite.file().tests().get(tests.getSelectionIndex());
      Focus.step().set(Optional.of(new Focus.TestStep(test, Math.min(1, test.steps()), tests)));
    }
  }

  private void follow(Focus.TestStep step) {
    if (step.origin() != this) {
      OpenSuite suite = Focus.suite().get().orElseThrow();
      tests.setSelection(suite.indexOf(step.test()));
      steps.show(suite, step.test(), step.step());
    }
  }

  @Override
  public void setFocus() {
    if (!tests.setFocus()) {
      summary.getParent().setFocus();
    }
  }
}
