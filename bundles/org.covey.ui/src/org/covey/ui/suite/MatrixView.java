package org.covey.ui.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.Status;
import org.covey.suite.GoalEntry;
import org.covey.suite.TestEntry;
import org.covey.ui.look.ActionLinks;
import org.covey.ui.look.DataGrid;
import org.covey.ui.look.GridHolder;
import org.covey.ui.look.Note;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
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
  public static final String ID = Suites.MATRIX_VIEW;

  private static final String ALL_CRITERIA = "All criteria";
  private static final String ALL_REQUIREMENTS = "All requirements";
  private static final Map<String, Predicate<Status>> STATUSES = statuses();

  private Composite filters;
  private Text search;
  private Combo criterion;
  private Combo status;
  private Combo requirement;
  private ActionLinks offers;
  private GridHolder grid;
  private Note detail;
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
    detail = new Note(parent);
    offers = new ActionLinks(parent);
    Focus.suite().watch(parent, this::show);
    Focus.watch(parent, Session::selection, Selection.NONE, this::follow);
  }

  private void createFilters(Composite parent) {
    filters = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(4).margins(3, 3).applyTo(filters);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(filters);
    search = new Text(filters, SWT.SEARCH | SWT.ICON_CANCEL);
    search.setMessage("Filter goals");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(search);
    criterion = new Combo(filters, SWT.READ_ONLY);
    status = new Combo(filters, SWT.READ_ONLY);
    STATUSES.keySet().forEach(status::add);
    status.select(0);
    requirement = new Combo(filters, SWT.READ_ONLY);
    GridDataFactory.swtDefaults().applyTo(requirement);
    requirement.addListener(SWT.Selection, event -> filter());
    search.addModifyListener(event -> filter());
    criterion.addListener(SWT.Selection, event -> filter());
    status.addListener(SWT.Selection, event -> filter());
  }

  private void show(Optional<OpenSuite> suite) {
    List<GoalEntry> goals = suite.map(shown -> shown.file().goals()).orElse(List.of());
    offer(
        criterion,
        ALL_CRITERIA,
        goals.stream().map(GoalEntry::criterion).distinct().sorted().map(Object::toString));
    offer(
        requirement,
        ALL_REQUIREMENTS,
        goals.stream()
            .flatMap(goal -> goal.requirements().stream())
            .distinct()
            .sorted(NaturalOrder.NAMES));
    Ui.setShown(requirement, requirement.getItemCount() > 1);
    filters.layout();
    Ui.setShown(filters, suite.isPresent());
    filter();
  }

  /** The user's choice stays if the new suite has it too. */
  private static void offer(Combo combo, String all, Stream<String> choices) {
    String chosen = combo.getText();
    combo.setItems(Stream.concat(Stream.of(all), choices).toArray(String[]::new));
    combo.select(Math.max(0, combo.indexOf(chosen)));
  }

  private void filter() {
    Optional<OpenSuite> suite = Focus.suite().get();
    Matrix shown =
        suite
            .map(each -> new Matrix(each, chosenGoals()))
            .filter(each -> each.rows() > 0)
            .orElse(null);
    matrix = shown;
    detail.show("");
    offers.show(List.of());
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
    String tag = requirement.getText();
    Predicate<Status> statuses = Objects.requireNonNull(STATUSES.get(status.getText()));
    return goal ->
        statuses.test(goal.status())
            && (tag.equals(ALL_REQUIREMENTS) || goal.requirements().contains(tag))
            && (wanted.equals(ALL_CRITERIA) || wanted.equals(goal.criterion().toString()))
            && (goal.label() + "\n" + goal.id()).toLowerCase(Locale.ROOT).contains(words);
  }

  private void choose(Matrix shown, int row, int column) {
    if (row >= 0) {
      explain(shown, row, column);
      Focus.sessionOfSuite().ifPresent(session -> session.selectGoal(shown.goal(row).id(), this));
    }
    if (shown.isTest(column)) {
      TestEntry test = shown.test(column);
      long step = row < 0 ? 0 : shown.goal(row).firstStepIn(test.name()).orElse(0);
      Ui.showView(SuiteView.ID);
      Focus.step().set(Optional.of(new Focus.TestStep(test, step, this)));
    }
  }

  private void explain(Matrix shown, int row, int column) {
    detail.show(shown.tip(row, column));
    offers.show(JustifyAction.offersFor(shown.goal(row)));
  }

  private void jump(Matrix shown, int row) {
    if (row >= 0) {
      Focus.sessionOfSuite()
          .flatMap(session -> session.locate(shown.goal(row).id()))
          .ifPresent(Navigation::open);
    }
  }

  private void follow(Selection selection) {
    Matrix shown = matrix;
    if (shown != null && selection.origin() != this) {
      shown
          .rowOf(selection.goal())
          .ifPresent(
              row -> {
                explain(shown, row, DataGrid.HEADER);
                // The explanation takes some of the rows' room.
                filters.getParent().layout();
                grid.reveal(row, 0);
              });
    }
  }

  @Override
  public void setFocus() {
    grid.setFocus();
  }
}
