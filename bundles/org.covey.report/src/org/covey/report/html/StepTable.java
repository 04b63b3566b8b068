package org.covey.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.frontend.ValueText;
import org.covey.report.ReplayTarget;
import org.covey.report.ReplayedTest;
import org.covey.report.TestGrid;
import org.covey.suite.ReportPhrases;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a test's file: all of a short one, and of a long one the first, the last and those
 * around its failure.
 *
 * @param moreColumns how many are left out, or null
 */
record StepTable(
    List<Group> groups, List<String> columns, @Nullable Long moreColumns, List<Row> rows) {
  private static final int AROUND_FAILURE = 3;
  private static final int MOST_ROWS = 200;

  /** Neighbouring columns with one role. */
  record Group(String role, int span) {}

  /** A row of the file, after this many that are left out, or null. */
  record Row(@Nullable Long skipped, String steps, boolean fails, List<Value> values) {}

  /** A cell, and whether the one above it is the same. */
  record Value(String text, boolean same) {}

  static StepTable of(ReplayTarget subject, ReplayedTest test, int tests) {
    Machine machine = subject.spoken();
    TestGrid grid = new TestGrid(machine, test);
    List<String> notes = grid.noteNames();
    List<String> names =
        Stream.concat(
                ValueText.names(grid.ports()).stream().map(subject.model()::describe),
                notes.stream())
            .toList();
    int width = Math.min(names.size(), DetailBudget.COLUMNS.perPart(tests));
    int inputs = Math.min(width, machine.inputs().size());
    int outputs = Math.min(width - inputs, machine.outputs().size());
    Excerpt excerpt =
        new Excerpt(
            Math.max(2, Math.min(MOST_ROWS, DetailBudget.CELLS.perPart(tests) / (width + 1)) / 2),
            test.result().failure().map(failure -> failure.at().line()).orElse(0),
            test.result().step());
    grid.forEach(excerpt::add);
    return new StepTable(
        Stream.of(
                new Group("Inputs", inputs),
                new Group("Expected outputs", outputs),
                new Group("Notes", width - inputs - outputs))
            .filter(group -> group.span() > 0)
            .toList(),
        names.subList(0, width),
        HtmlLinks.rest(names.size(), width),
        excerpt.rows(width));
  }

  int width() {
    return columns.size();
  }

  /** Keeps the rows to show, by their index. */
  private static final class Excerpt {
    private final int atEachEnd;
    private final int failingLine;
    private final NavigableMap<Long, TestGrid.Row> kept = new TreeMap<>();
    private final long failingStep;
    private long count;
    private long failing = -1;

    /** A line with a ramp gives many rows, among which the step tells. */
    Excerpt(int atEachEnd, int failingLine, long failingStep) {
      this.failingStep = failingStep;
      this.atEachEnd = atEachEnd;
      this.failingLine = failingLine;
    }

    void add(TestGrid.Row row) {
      if (row.line() == failingLine && (failing < 0 || row.firstStep() <= failingStep)) {
        failing = count;
      }
      kept.put(count++, row);
      dropUnlessNearFailure(count - 1 - Math.max(atEachEnd, AROUND_FAILURE + 1));
    }

    private void dropUnlessNearFailure(long index) {
      if (index >= atEachEnd && (failing < 0 || Math.abs(index - failing) > AROUND_FAILURE)) {
        kept.remove(index);
      }
    }

    List<Row> rows(int width) {
      for (long i = count - AROUND_FAILURE - 1; i < count - atEachEnd; i++) {
        dropUnlessNearFailure(i);
      }
      List<Row> rows = new ArrayList<>();
      long next = 0;
      List<String> above = List.of();
      for (Map.Entry<Long, TestGrid.Row> entry : kept.entrySet()) {
        TestGrid.Row row = entry.getValue();
        Long skipped = HtmlLinks.rest(entry.getKey(), next);
        List<String> cells =
            Stream.concat(row.values().stream(), row.notes().stream()).limit(width).toList();
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < width; i++) {
          values.add(
              new Value(
                  cells.get(i), skipped == null && next > 0 && cells.get(i).equals(above.get(i))));
        }
        rows.add(new Row(skipped, steps(row), entry.getKey() == failing, values));
        above = cells;
        next = entry.getKey() + 1;
      }
      return rows;
    }

    private static String steps(TestGrid.Row row) {
      String first = ReportPhrases.number(row.firstStep());
      return row.repeat() == 1
          ? first
          : first + " – " + ReportPhrases.number(row.firstStep() + row.repeat() - 1);
    }
  }
}
