package org.covey.ui.suite;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.exchange.suite.GoalEntry;
import org.covey.exchange.suite.TestEntry;
import org.covey.ui.editor.Focus;
import org.covey.ui.editor.Places;
import org.covey.ui.look.Grid;
import org.covey.ui.look.GridHolder;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** Which tests cover which goals, and why the other goals are not covered. */
public final class MatrixView extends ViewPart {
  public static final String ID = "org.covey.ui.matrix";

  private static final String ALL_CRITERIA = "All criteria";
  private static final Map<String, Predicate<Status>> STATUSES = statuses();

  private Composite filters;
  private Text search;
  private Combo criterion;
  private Combo status;
  private GridHolder grid;
  private Text detail;
  private @Nullable Matrix matrix;

  private static Map<String, Predicate<Status>> statuses() {
    Map<String, Predicate<Status>> statuses = new LinkedHashMap<>();
    statuses.put("Any status", any -> true);
    statuses.put("not covered", each -> each != Status.COVERED);
    Stream.of(Status.values()).forEach(each -> statuses.put(each.toString(), each::equals));
    return statuses;
  }

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    StaleBanner.create(parent);
    createFilters(parent);
    grid = new GridHolder(parent);
    detail = new Text(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(1, 2 * detail.getLineHeight())
        .applyTo(detail);
    Focus.suite().watch(parent, this::show);
    Focus.watch(parent, Session::selection, Selection.NONE, this::follow);
  }

  private void createFilters(Composite parent) {
    filters = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(3, 3).applyTo(filters);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(filters);
    search = new Text(filters, SWT.SEARCH | SWT.ICON_CANCEL);
    search.setMessage("Filter goals");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(search);
    criterion = new Combo(filters, SWT.READ_ONLY);
    status = new Combo(filters, SWT.READ_ONLY);
    STATUSES.keySet().forEach(status::add);
    status.select(0);
    search.addModifyListener(event -> filter());
    criterion.addListener(SWT.Selection, event -> filter());
    status.addListener(SWT.Selection, event -> filter());
  }

  private void show(Optional<OpenSuite> suite) {
    criterion.setItems(ALL_CRITERIA);
    suite.ifPresent(
        shown -> shown.file().criteria().forEach(each -> criterion.add(each.toString())));
    criterion.select(0);
    filters.layout();
    Ui.setShown(filters, suite.isPresent());
    filter();
  }

  private void filter() {
    Optional<OpenSuite> suite = Focus.suite().get();
    Matrix shown =
        suite
            .map(each -> new Matrix(each, chosenGoals()))
            .filter(each -> each.rows() > 0)
            .orElse(null);
    matrix = shown;
    Ui.setShown(detail, false);
    if (shown == null) {
      grid.say(
          suite.isPresent()
              ? "No goal passes the filter."
              : "The goals of a suite appear here, each with the tests that cover it.");
    } else {
      grid.show(
          shown, (row, column) -> choose(shown, row, column), (row, column) -> jump(shown, row));
    }
  }

  private Predicate<GoalEntry> chosenGoals() {
    String words = search.getText().strip().toLowerCase(Locale.ROOT);
    String wanted = criterion.getText();
    Predicate<Status> statuses = Objects.requireNonNull(STATUSES.get(status.getText()));
    return goal ->
        statuses.test(goal.status())
            && (wanted.equals(ALL_CRITERIA) || wanted.equals(goal.criterion().toString()))
            && (goal.label() + "\n" + goal.id()).toLowerCase(Locale.ROOT).contains(words);
  }

  private void choose(Matrix shown, int row, int column) {
    if (row >= 0) {
      explain(shown.tip(row, column));
      Focus.sessionOfSuite().ifPresent(session -> session.selectGoal(shown.goal(row).id(), this));
    }
    if (shown.isTest(column)) {
      TestEntry test = shown.test(column);
      long step = row < 0 ? 0 : shown.goal(row).firstStepIn(test.name()).orElse(0);
      Ui.showView(SuiteView.ID);
      Focus.step().set(Optional.of(new Focus.TestStep(test, step, this)));
    }
  }

  private void explain(String text) {
    detail.setText(text);
    Ui.setShown(detail, true);
  }

  private void jump(Matrix shown, int row) {
    if (row >= 0) {
      Focus.sessionOfSuite()
          .flatMap(session -> session.locate(shown.goal(row).id()))
          .ifPresent(Places::open);
    }
  }

  private void follow(Selection selection) {
    Matrix shown = matrix;
    if (shown != null && selection.origin() != this) {
      shown
          .rowOf(selection.goal())
          .ifPresent(
              row -> {
                explain(shown.tip(row, Grid.HEADER));
                grid.reveal(row, 0);
              });
    }
  }

  @Override
  public void setFocus() {
    grid.setFocus();
  }
}
