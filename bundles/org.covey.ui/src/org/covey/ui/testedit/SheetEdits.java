package org.covey.ui.testedit;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Type;
import org.covey.language.edit.EditRefusal;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestSheet;

/**
 * What the grid's commands make of a sheet. A range may take in the row after the last, which is
 * added if a cell of it is set.
 *
 * @param shown the sheet's columns that a range counts
 */
record SheetEdits(TestSheet sheet, Machine machine, List<Integer> shown) {
  /** Columns that tell of a spreadsheet's rows, which the grid works out itself. */
  private static final Set<String> COUNTING = Set.of("", "step");

  /** With at least so many rows. New ones go on with the inputs that the last one ends with. */
  TestSheet grownTo(int rows) {
    int count = sheet.rowCount();
    return rows <= count
        ? sheet
        : sheet.withRows(
            count, count, Collections.nCopies(rows - count, sheet.newRow(count, machine)));
  }

  TestSheet with(List<TestSheet.Cell> cells) {
    return grownTo(cells.stream().mapToInt(cell -> cell.row() + 1).max().orElse(0)).with(cells);
  }

  /** A label need only be begun, as far as tells it from the others. */
  TestSheet typed(StepSelection range, String text) {
    return withEach(
        range.top(), range.end(), range, (row, column) -> completed(column, text.strip()));
  }

  private String completed(int column, String text) {
    List<String> begun =
        choices(column).stream()
            .filter(label -> label.regionMatches(true, 0, text, 0, text.length()))
            .toList();
    return begun.size() == 1 && !text.isEmpty() ? begun.get(0) : text;
  }

  /** The values of an enumeration or a boolean; other columns have none. */
  List<String> choices(int column) {
    return domainOf(column)
        .map(
            domain ->
                domain.type() == Type.BOOL && !domain.isEnumeration()
                    ? List.of("0", "1")
                    : domain.labels())
        .orElse(List.of());
  }

  Optional<Domain> domainOf(int column) {
    TestSheet.Column found = sheet.columns().get(column);
    return switch (found.role()) {
      case INPUT -> Optional.of(machine.inputs().get(found.index()).domain());
      case OUTPUT -> Optional.of(machine.outputs().get(found.index()).domain());
      case REPEAT, NOTE -> Optional.empty();
    };
  }

  /** The choice after the one that a cell has. */
  Optional<String> nextChoice(int row, int column) {
    List<String> choices = choices(column);
    String now = grownTo(row + 1).cell(row, column);
    return choices.isEmpty()
        ? Optional.empty()
        : Optional.of(choices.get((choices.indexOf(now) + 1) % choices.size()));
  }

  /** Expected values go. An input cannot be empty, so it goes on as the row above ends. */
  TestSheet cleared(StepSelection range) {
    List<String> plain = sheet.newRow(Math.min(range.top(), sheet.rowCount()), machine);
    return withEach(range.top(), endOf(range), range, (row, column) -> plain.get(column));
  }

  /** Copies the block's first row into the others, or the row above into a single one. */
  TestSheet filledDown(StepSelection range) {
    int source = range.end() - range.top() > 1 ? range.top() : range.top() - 1;
    return source < 0
        ? sheet
        : withEach(source + 1, range.end(), range, (row, column) -> sheet.cell(source, column));
  }

  private TestSheet withEach(
      int top, int end, StepSelection range, BiFunction<Integer, Integer, String> text) {
    List<TestSheet.Cell> cells = new ArrayList<>();
    for (int row = top; row < end; row++) {
      for (int column : columnsOf(range)) {
        cells.add(new TestSheet.Cell(row, column, text.apply(row, column)));
      }
    }
    return with(cells);
  }

  List<Integer> columnsOf(StepSelection range) {
    return shown.subList(range.left(), range.left() + range.width());
  }

  private int endOf(StepSelection range) {
    return Math.min(range.end(), sheet.rowCount());
  }

  private List<List<String>> rows(int top, int end) {
    return IntStream.range(top, end).mapToObj(sheet::row).toList();
  }

  TestSheet inserted(int before, int count) {
    int place = Math.min(before, sheet.rowCount());
    return sheet.withRows(place, place, Collections.nCopies(count, sheet.newRow(place, machine)));
  }

  TestSheet withoutRows(StepSelection range) {
    return sheet.withRows(range.top(), endOf(range), List.of());
  }

  TestSheet duplicated(StepSelection range) {
    return sheet.withRows(endOf(range), endOf(range), rows(range.top(), endOf(range)));
  }

  boolean canMove(StepSelection range, int by) {
    return range.top() + by >= 0 && range.end() + Math.max(0, by) <= sheet.rowCount();
  }

  /** By one row, up for -1 and down for 1. */
  TestSheet moved(StepSelection range, int by) {
    int top = range.top() + Math.min(0, by);
    int end = range.end() + Math.max(0, by);
    List<List<String>> rows = new ArrayList<>(rows(top, end));
    Collections.rotate(rows, by);
    return sheet.withRows(top, end, rows);
  }

  /** The whole test comes with its header. */
  static List<List<String>> copy(TestSheet sheet, List<Integer> shown, StepSelection range) {
    List<Integer> columns = shown.subList(range.left(), range.left() + range.width());
    List<List<String>> rows = new ArrayList<>();
    if (range.top() == 0 && range.end() > sheet.rowCount() && columns.size() == shown.size()) {
      rows.add(columns.stream().map(column -> sheet.columns().get(column).name()).toList());
    }
    IntStream.range(range.top(), Math.min(range.end(), sheet.rowCount()))
        .forEach(row -> rows.add(columns.stream().map(column -> sheet.cell(row, column)).toList()));
    return rows;
  }

  /** The range's rows with all their columns, under the names of those. Nothing for no rows. */
  static List<List<String>> copyRows(TestSheet sheet, StepSelection range) {
    List<List<String>> rows = new ArrayList<>();
    IntStream.range(range.top(), Math.min(range.end(), sheet.rowCount()))
        .forEach(row -> rows.add(sheet.row(row)));
    if (!rows.isEmpty()) {
      rows.add(0, Lists.transform(sheet.columns(), TestSheet.Column::name));
    }
    return rows;
  }

  /**
   * One cell fills the range, and a block starts at its corner. Under a row of names, cells go to
   * the columns of those names, shown or not.
   *
   * @param labels what the header calls a column, which counts as a name of it too
   * @throws EditRefusal if a cell has no column to go to
   */
  TestSheet pasted(StepSelection range, List<List<String>> block, UnaryOperator<String> labels) {
    if (block.isEmpty()) {
      throw new EditRefusal("The clipboard holds no cells.");
    } else if (block.size() == 1 && block.get(0).size() == 1) {
      int end = range.isOneCell() ? range.end() : Math.max(endOf(range), range.top() + 1);
      return withEach(range.top(), end, range, (row, column) -> block.get(0).get(0));
    }
    List<List<String>> filled =
        block.stream().filter(row -> !row.stream().allMatch(String::isEmpty)).toList();
    for (int header = 0; header < Math.min(2, filled.size() - 1); header++) {
      List<Integer> named = columnsNamed(filled.get(header), labels);
      if (!named.isEmpty()) {
        return placed(range.top(), named, filled.subList(header + 1, filled.size()));
      }
    }
    int width = block.stream().mapToInt(List::size).max().orElseThrow();
    if (range.left() + width > shown.size()) {
      throw new EditRefusal(
          "Not pasted: the clipboard has %s, and the grid shows %d from here. Copy the names above them too."
              .formatted(ReportPhrases.count(width, "column"), shown.size() - range.left()));
    }
    return placed(range.top(), shown.subList(range.left(), range.left() + width), block);
  }

  /** Empty unless the row is a header. A column that is left out is -1. */
  private List<Integer> columnsNamed(List<String> row, UnaryOperator<String> labels) {
    List<Integer> named = row.stream().map(name -> columnNamed(name, labels)).toList();
    boolean holdsValues =
        row.stream().anyMatch(cell -> Doubles.tryParse(cell) != null)
            || IntStream.range(0, sheet.columns().size())
                .anyMatch(column -> choices(column).containsAll(row));
    if (holdsValues || named.stream().allMatch(column -> column < 0)) {
      return List.of();
    }
    for (int i = 0; i < row.size(); i++) {
      if (named.get(i) < 0 && !COUNTING.contains(row.get(i).toLowerCase(Locale.ROOT))) {
        throw new EditRefusal("Not pasted: the test has no column '" + row.get(i) + "'.");
      } else if (named.get(i) >= 0 && named.indexOf(named.get(i)) < i) {
        throw new EditRefusal("Not pasted: two columns are called '" + row.get(i) + "'.");
      }
    }
    return named;
  }

  private int columnNamed(String name, UnaryOperator<String> labels) {
    List<String> names = Lists.transform(sheet.columns(), TestSheet.Column::name);
    return name.isEmpty() || names.contains(name)
        ? (name.isEmpty() ? -1 : names.indexOf(name))
        : Iterables.indexOf(
            names,
            each -> name.equalsIgnoreCase(each) || name.equalsIgnoreCase(labels.apply(each)));
  }

  private TestSheet placed(int top, List<Integer> columns, List<List<String>> block) {
    List<TestSheet.Cell> cells = new ArrayList<>();
    for (int row = 0; row < block.size(); row++) {
      for (int i = 0; i < columns.size(); i++) {
        if (columns.get(i) >= 0) {
          cells.add(
              new TestSheet.Cell(
                  top + row,
                  columns.get(i),
                  i < block.get(row).size() ? block.get(row).get(i) : ""));
        }
      }
    }
    return with(cells);
  }
}
