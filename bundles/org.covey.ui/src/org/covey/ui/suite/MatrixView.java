package org.covey.ui.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
import org.covey.ui.look.MenuChoice;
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
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** Which tests cover which goals, and why the other goals are not covered. */
public final class MatrixView extends ViewPart {
  public static final String ID = Suites.MATRIX_VIEW;

  private static final Map<String, Predicate<Status>> STATUSES = statuses();

  /** In characters. A drag of the view's edge lays the grid out anew only this often. */
  private static final int ROOM_STEP = 10;

  private Composite filters;
  private Text search;
  private MenuChoice criterion;
  private MenuChoice status;
  private MenuChoice requirement;
  private ActionLinks offers;
  private GridHolder grid;
  private Note detail;
  private @Nullable Matrix matrix;
  private int room = ROOM_STEP;

  private static Map<String, Predicate<Status>> statuses() {
    Map<String, Predicate<Status>> statuses = new LinkedHashMap<>();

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
    parent.addListener(SWT.Resize, event -> fit(parent));
    Focus.suite().watch(parent, this::show);
    Focus.watch(parent, Session::selection, Selection.NONE, this::follow);
  }

  private void fit(Composite parent) {
    GC gc = new GC(parent);
    int characters = (int) (parent.getSize().x / gc.getFontMetrics().getAverageCharacterWidth());
    gc.dispose();
    int next = Math.max(ROOM_STEP, characters - characters % ROOM_STEP);
    if (next != room) {
      room = next;
      filter();
      Focus.sessionOfSuite().ifPresent(session -> reveal(session.selection().get().goal()));
    }
  }

  private void createFilters(Composite parent) {
    filters = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).margins(3, 3).applyTo(filters);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(filters);
    search = new Text(filters, SWT.SEARCH | SWT.ICON_CANCEL);
    search.setMessage("Filter goals");
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(search);
    search.addModifyListener(event -> filter());
    ToolBar choices = new ToolBar(filters, SWT.FLAT | SWT.RIGHT);
    criterion = new MenuChoice(choices, "Criterion", this::filter);
    status = new MenuChoice(choices, "Status", this::filter);
    status.offer(List.copyOf(STATUSES.keySet()));
    requirement = new MenuChoice(choices, "Requirement", this::filter);
  }

  private void show(Optional<OpenSuite> suite) {
    List<GoalEntry> goals = suite.map(shown -> shown.file().goals()).orElse(List.of());
    criterion.offer(
        goals.stream()
            .map(GoalEntry::criterion)
            .distinct()
            .sorted()
            .map(Object::toString)
            .toList());
    requirement.offer(
        goals.stream()
            .flatMap(goal -> goal.requirements().stream())
            .distinct()
            .sorted(NaturalOrder.NAMES)
            .toList());
    Ui.setShown(filters, suite.isPresent());
    filter();
  }

  private void filter() {
    Optional<OpenSuite> suite = Focus.suite().get();
    Matrix shown =
        suite
            .map(each -> new Matrix(each, chosenGoals(), room))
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
          shown,
          (row, column) -> choose(shown, row, column),
          (row, column) -> jump(shown, row, column));
    }
  }

  private Predicate<GoalEntry> chosenGoals() {
    String words = search.getText().strip().toLowerCase(Locale.ROOT);
    Predicate<Status> statuses = status.chosen().map(STATUSES::get).orElse(any -> true);
    return goal ->
        statuses.test(goal.status())
            && requirement.chosen().map(goal.requirements()::contains).orElse(true)
            && criterion.chosen().map(goal.criterion().toString()::equals).orElse(true)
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
      Focus.step().set(Optional.of(new Focus.TestStep(test, step, this)));
      Ui.showViewIfOpen(SuiteView.ID);
    }
  }

  private void explain(Matrix shown, int row, int column) {
    detail.show(shown.tip(row, column));
    offers.show(JustifyAction.offersFor(shown.goal(row)));
  }

  private void jump(Matrix shown, int row, int column) {
    if (shown.isTest(column)) {
      // Another perspective gives this view another width, which replaces the grid that is at work.
      Ui.later(() -> Ui.showView(SuiteView.ID));
    } else if (row >= 0) {
      Focus.sessionOfSuite()
          .flatMap(session -> session.locate(shown.goal(row).id()))
          .ifPresent(Navigation::open);
    }
  }

  private void follow(Selection selection) {
    if (selection.origin() != this) {
      reveal(selection.goal());
    }
  }

  private void reveal(String goal) {
    Matrix shown = matrix;
    if (shown != null) {
      shown
          .rowOf(goal)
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
