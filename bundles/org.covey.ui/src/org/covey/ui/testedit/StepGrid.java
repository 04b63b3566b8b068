package org.covey.ui.testedit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.eclipse.swt.SWT;

/**
 * The part of a test that is in sight: the step and the time of each row, how long it lasts, and a
 * pane each of inputs and outputs. An empty row at the end takes new steps.
 *
 * @param shown the sheet's columns that pass the filter; an index into it is called a place
 * @param inSight the places of the grid's columns
 * @param widths of the margin's columns, and then of those
 * @param activeRow where the simulator stands, or -1
 */
record StepGrid(
    StepCells cells,
    List<Integer> shown,
    List<Integer> inSight,
    List<Integer> widths,
    Optional<BigDecimal> period,
    StepSelection selection,
    int activeRow,
    boolean grows)
    implements DataGrid.Content {
  private static final int GROUP_ROW = -2;
  private static final String TIME = "Time (s)";

  @Override
  public int rows() {
    return cells.sheet().rowCount() + (grows ? 1 : 0);
  }

  @Override
  public int columns() {
    return inSight.size();
  }

  @Override
  public int headerRows() {
    return 2;
  }

  @Override
  public int lines(int headerRow) {
    return headerRow != GROUP_ROW
            && shown.stream().anyMatch(column -> cells.title(column).contains("\n"))
        ? 2
        : 1;
  }

  @Override
  public int headerColumns() {
    return period.isPresent() ? 2 : 1;
  }

  @Override
  public int width(int column) {
    return widths.isEmpty() ? 0 : widths.get(column + headerColumns());
  }

  @Override
  public boolean countsPixels() {
    return true;
  }

  /** What a column of the sheet must have room for. */
  List<String> samples(int column) {
    Role role = cells.roleOf(column);
    boolean isAlone =
        shown.stream().filter(other -> cells.roleOf(other) == role).limit(2).count() == 1;
    return Stream.concat(cells.samples(column).stream(), Stream.of(isAlone ? titleOf(role) : ""))
        .toList();
  }

  private static String titleOf(Role role) {
    return switch (role) {
      case REPEAT -> "";
      case INPUT -> "Inputs";
      case OUTPUT -> "Expected";
      case NOTE -> "Notes";
    };
  }

  /** What a column of the margin must have room for. */
  List<String> marginSamples(int column) {
    int last = cells.sheet().rowCount() - 1;
    return IntStream.of(-1, last - 1, last)
        .filter(row -> row >= -1)
        .mapToObj(row -> marginText(row, column))
        .toList();
  }

  private int columnOf(int inGrid) {
    return shown.get(inSight.get(inGrid));
  }

  @Override
  public DataGrid.Cell cell(int row, int column) {
    if (column < 0) {
      Colour fill = row >= 0 && row == activeRow ? Colour.ACTIVE_FILL : Colour.PANEL;
      return new DataGrid.Cell(
          row == GROUP_ROW ? "" : marginText(row, column), SWT.RIGHT, Colour.TEXT, fill);
    } else if (row == GROUP_ROW) {
      return DataGrid.Cell.header("", SWT.LEFT);
    } else if (row < 0) {
      return new DataGrid.Cell(
          cells.title(columnOf(column)), SWT.LEFT, cells.inkOf(columnOf(column)), Colour.PANEL);
    }
    return cells.cell(row, columnOf(column), selection.contains(row, inSight.get(column)));
  }

  /** Columns of the grid that stand under one title, which is painted across them. */
  record Group(String title, int first, int last) {}

  List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    for (Role role : List.of(Role.INPUT, Role.OUTPUT, Role.NOTE)) {
      int[] seen =
          IntStream.range(0, columns())
              .filter(column -> cells.roleOf(columnOf(column)) == role)
              .toArray();
      long more =
          shown.stream().filter(column -> cells.roleOf(column) == role).count() - seen.length;
      if (seen.length > 0) {
        String title = titleOf(role);
        groups.add(
            new Group(
                title + (more > 0 ? " (" + more + " more)" : ""), seen[0], seen[seen.length - 1]));
      }
    }
    return groups;
  }

  /** The first step is taken at time 0. */
  private String marginText(int row, int column) {
    boolean isStep = column == -headerColumns();
    if (row < 0) {
      return isStep ? "Step" : TIME;
    } else if (row >= cells.sheet().rowCount()) {
      return isStep ? "+" : "";
    }
    long step = cells.survey().firstStep(row);
    if (step == 0) {
      return "";
    }
    return isStep
        ? ReportPhrases.number(step)
        : period
            .orElseThrow()
            .multiply(BigDecimal.valueOf(step - 1))
            .stripTrailingZeros()
            .toPlainString();
  }

  @Override
  public String tip(int row, int column) {
    if (row >= cells.sheet().rowCount()) {
      return "Type here to add a row";
    } else if (column < 0) {
      return "";
    }
    return row < 0 ? cells.describe(columnOf(column)) : cells.tip(row, columnOf(column));
  }

  StepGrid withInSight(List<Integer> places, List<Integer> theirWidths) {
    return new StepGrid(cells, shown, places, theirWidths, period, selection, activeRow, grows);
  }
}
