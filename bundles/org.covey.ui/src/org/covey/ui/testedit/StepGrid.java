package org.covey.ui.testedit;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.covey.suite.ReportPhrases;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.eclipse.swt.SWT;

/**
 * The part of a test that is in sight: the step and the time of each row, how long it lasts, and a
 * pane each of inputs and outputs. An empty row at the end takes new steps.
 *
 * @param shown the sheet's columns that pass the filter; an index into it is called a place
 * @param inSight the places of the grid's columns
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
    if (column >= 0) {
      return widths.get(column);
    }
    return Math.max(
        marginText(-1, column).length(),
        marginText(Math.max(-1, cells.sheet().rowCount() - 1), column).length() + 2);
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
      return new DataGrid.Cell(
          startsGroup(column) ? groupOf(column) : "", SWT.LEFT, Colour.MUTED, Colour.PANEL);
    } else if (row < 0) {
      return new DataGrid.Cell(
          cells.title(columnOf(column)), SWT.LEFT, cells.inkOf(columnOf(column)), Colour.PANEL);
    }
    return cells.cell(row, columnOf(column), selection.contains(row, inSight.get(column)));
  }

  boolean startsGroup(int column) {
    return column > 0 && !groupOf(column).equals(groupOf(column - 1));
  }

  private String groupOf(int column) {
    return switch (cells.roleOf(columnOf(column))) {
      case REPEAT -> "";
      case INPUT -> "Inputs";
      case OUTPUT -> "Expected";
      case NOTE -> "Notes";
    };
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
