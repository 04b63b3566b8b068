package org.covey.ui.suite;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.suite.GoalEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.covey.ui.look.StatusLook;
import org.covey.ui.session.OpenSuite;
import org.eclipse.swt.SWT;

/** The goals that pass a filter, by all the tests. */
final class Matrix implements DataGrid.Content {
  /** In fewer characters than this the status is only a mark, and the criterion is left out. */
  private static final int ROOMY = 100;

  private static final int CRITERION = -2;
  private static final int WIDEST_GOAL = 48;
  private static final int WIDEST_TEST = 16;

  private final OpenSuite suite;
  private final int[] shown;
  private final int room;

  /** The room is the view's width in characters. */
  Matrix(OpenSuite suite, Predicate<GoalEntry> filter, int room) {
    this.suite = suite;
    this.room = room;
    List<GoalEntry> goals = suite.file().goals();
    shown = IntStream.range(0, goals.size()).filter(i -> filter.test(goals.get(i))).toArray();
  }

  GoalEntry goal(int row) {
    return suite.file().goals().get(shown[row]);
  }

  TestEntry test(int column) {
    return suite.file().tests().get(column);
  }

  OptionalInt rowOf(String goal) {
    return IntStream.range(0, rows()).filter(row -> goal(row).id().equals(goal)).findFirst();
  }

  @Override
  public int rows() {
    return shown.length;
  }

  /** A suite without tests still has a column, for the cells that are selected. */
  @Override
  public int columns() {
    return Math.max(1, suite.file().tests().size());
  }

  boolean isTest(int column) {
    return column >= 0 && column < suite.file().tests().size();
  }

  @Override
  public int headerRows() {
    return 1;
  }

  @Override
  public int headerColumns() {
    return room < ROOMY ? 2 : 3;
  }

  @Override
  public int width(int column) {
    if (column >= 0) {
      return Math.min(WIDEST_TEST, Math.max(2, title(column).length()) + 1);
    }
    int longest =
        IntStream.range(-1, rows()).map(row -> cell(row, column).text().length()).max().orElse(0);
    // The goals do not scroll sideways, so they must leave room for some tests.
    return Math.min(Math.min(WIDEST_GOAL, room * 3 / 5), longest + (room < ROOMY ? 1 : 2));
  }

  private boolean isStatus(int column) {
    return column == -headerColumns();
  }

  private String title(int column) {
    if (isStatus(column)) {
      return room < ROOMY ? "" : "Status";
    }
    return switch (column) {
      case CRITERION -> "Criterion";
      case DataGrid.HEADER -> "Goal";
      default -> isTest(column) ? test(column).name() : "";
    };
  }

  @Override
  public DataGrid.Cell cell(int row, int column) {
    if (row < 0) {
      return DataGrid.Cell.header(title(column), column < 0 ? SWT.LEFT : SWT.CENTER);
    }
    GoalEntry goal = goal(row);
    StatusLook look = StatusLook.of(goal.status());
    if (isStatus(column)) {
      String word = room < ROOMY ? "" : " " + goal.status();
      return new DataGrid.Cell(look.symbol() + word, SWT.LEFT, look.ink(), look.fill());
    }
    return switch (column) {
      case CRITERION ->
          new DataGrid.Cell(goal.criterion().toString(), SWT.LEFT, Colour.MUTED, Colour.BACKGROUND);
      case DataGrid.HEADER ->
          new DataGrid.Cell(goal.label(), SWT.LEFT, Colour.TEXT, Colour.BACKGROUND);
      default ->
          new DataGrid.Cell(
              suite.covers(column, shown[row]) ? "●" : "",
              SWT.CENTER,
              Colour.COVERED,
              Colour.BACKGROUND);
    };
  }

  /** The goal's status with its reason, or what the test does for it. */
  @Override
  public String tip(int row, int column) {
    if (row < 0) {
      return isTest(column)
          ? test(column).name() + ": " + ReportPhrases.count(test(column).steps(), "step")
          : "";
    }
    GoalEntry goal = goal(row);
    boolean namesPlace = !goal.block().isEmpty() && goal.label().startsWith(goal.block());
    String notes =
        Stream.concat(
                namesPlace ? Stream.empty() : Stream.of(goal.inWords()),
                goal.requirements().stream())
            .collect(Collectors.joining(", "));
    String what = goal.label() + (notes.isEmpty() ? ": " : " (" + notes + "): ");
    OptionalLong step =
        isTest(column) ? goal.firstStepIn(test(column).name()) : OptionalLong.empty();
    if (step.isPresent()) {
      return what
          + test(column).name()
          + " covers it at "
          + (step.getAsLong() == 0 ? "reset" : "step " + ReportPhrases.number(step.getAsLong()));
    }
    if (goal.status() == Status.COVERED) {
      return what + "covered by " + ReportPhrases.count(goal.tests().size(), "test");
    }
    return what + goal.status() + (goal.reason().isEmpty() ? "" : ": " + goal.reason());
  }
}
