package org.covey.ui.testedit;

/**
 * A block of selected cells. Keys act on the cursor, and Shift moves the far corner. Columns count
 * those that are shown.
 */
record StepSelection(int row, int column, int farRow, int farColumn) {
  static StepSelection at(int row, int column) {
    return new StepSelection(row, column, row, column);
  }

  int top() {
    return Math.min(row, farRow);
  }

  /** The row after the last. */
  int end() {
    return Math.max(row, farRow) + 1;
  }

  int left() {
    return Math.min(column, farColumn);
  }

  int width() {
    return Math.abs(column - farColumn) + 1;
  }

  long cells() {
    return (long) (end() - top()) * width();
  }

  boolean isOneCell() {
    return row == farRow && column == farColumn;
  }

  boolean contains(int otherRow, int otherColumn) {
    return otherRow >= top()
        && otherRow < end()
        && otherColumn >= left()
        && otherColumn < left() + width();
  }

  StepSelection reaching(int otherRow, int otherColumn) {
    return new StepSelection(row, column, otherRow, otherColumn);
  }

  StepSelection shifted(int rows) {
    return new StepSelection(row + rows, column, farRow + rows, farColumn);
  }

  StepSelection within(int rows, int columns) {
    return new StepSelection(
        clamp(row, rows), clamp(column, columns), clamp(farRow, rows), clamp(farColumn, columns));
  }

  private static int clamp(int place, int count) {
    return Math.max(0, Math.min(place, count - 1));
  }
}
