package org.covey.suite;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.frontend.file.CsvDocument;
import org.covey.frontend.file.CsvDocument.Line;
import org.covey.frontend.file.NumberStyle;
import org.covey.suite.TestSheet.Column;
import org.covey.suite.TestSheet.Role;

/**
 * What stays while a {@link TestSheet} is edited: its title and header, and where each column lies.
 * The cells of a column that the file lacks are held past the file's last.
 */
final class SheetFrame {
  private final SuiteFolder folder;
  private final TestEntry test;
  private final CsvDocument document;
  private final NumberStyle numberStyle;
  private final int header;
  private final int width;
  private final int inputCount;
  private final List<Column> columns = new ArrayList<>();
  private final List<Integer> fields = new ArrayList<>();

  SheetFrame(SuiteFolder folder, TestEntry test, List<String> inputs, List<String> outputs) {
    this.folder = folder;
    this.test = test;
    inputCount = inputs.size();
    document = CsvDocument.read(file());
    List<String> names = Stream.concat(inputs.stream(), outputs.stream()).toList();
    try (TestRows csv = new TestRows(file(), names, folder.columns().formerNames())) {
      numberStyle = csv.numberStyle();
      header = Lists.transform(document.lines(), Line::number).indexOf(csv.header().line());
      width =
          document.lines().stream()
              .skip(header)
              .mapToInt(row -> row.fields().size())
              .max()
              .orElse(0);
      add(new Column(TestRows.REPEAT, Role.REPEAT, 0), csv.repeatColumn());
      for (int i = 0; i < names.size(); i++) {
        boolean isInput = i < inputCount;
        add(
            new Column(
                names.get(i), isInput ? Role.INPUT : Role.OUTPUT, isInput ? i : i - inputCount),
            csv.columnOf(i));
      }
      Set<Integer> known = Set.copyOf(fields);
      for (int field = 0; field < width; field++) {
        String name = csv.header().cell(field);
        if (!known.contains(field) && (!name.isEmpty() || hasCells(rows(), field))) {
          add(new Column(name, Role.NOTE, columns.size() - names.size() - 1), field);
        }
      }
    }
  }

  /** With one more column of notes, which the file lacks. */
  SheetFrame(SheetFrame other, String notes) {
    folder = other.folder;
    test = other.test;
    document = other.document;
    numberStyle = other.numberStyle;
    header = other.header;
    width = other.width;
    inputCount = other.inputCount;
    columns.addAll(other.columns);
    fields.addAll(other.fields);
    int index = (int) columns.stream().filter(column -> column.role() == Role.NOTE).count();
    add(new Column(notes, Role.NOTE, index), TestRows.ABSENT);
  }

  private void add(Column column, int field) {
    fields.add(field == TestRows.ABSENT ? width + columns.size() : field);
    columns.add(column);
  }

  private static boolean hasCells(List<Line> rows, int field) {
    return rows.stream().anyMatch(row -> !row.cell(field).isEmpty());
  }

  SuiteFolder folder() {
    return folder;
  }

  TestEntry test() {
    return test;
  }

  Path file() {
    return folder.fileOf(test);
  }

  NumberStyle numberStyle() {
    return numberStyle;
  }

  List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  int inputCount() {
    return inputCount;
  }

  /** As they were read. */
  List<Line> rows() {
    return document.lines().subList(header + 1, document.lines().size());
  }

  Line emptyRow() {
    return Line.EMPTY.withFields(Line.EMPTY.padded(headings().fields().size()));
  }

  private Line headings() {
    return document.lines().get(header);
  }

  int fieldOf(int column) {
    return fields.get(column);
  }

  boolean isPastHeader(int column) {
    return fieldOf(column) >= headings().fields().size() && fieldOf(column) < width;
  }

  /** Whether it is a new input of the model, which the file need not have. */
  boolean isHeldNearZero(int column) {
    return fieldOf(column) >= width
        && folder.columns().addedInputs().contains(columns.get(column).name());
  }

  /** A new {@code repeat} goes first, and other new columns last. */
  void write(List<Line> rows, OutputStream out) throws IOException {
    // A row with no text at all would be skipped, and the rows below it would move.
    List<Line> visible =
        rows.stream().map(row -> isBlank(row) ? row.with(fieldOf(0), "1") : row).toList();
    List<Integer> added =
        IntStream.range(0, columns.size())
            .filter(column -> fieldOf(column) >= width && hasCells(visible, fieldOf(column)))
            .boxed()
            .toList();
    Line top = headings();
    for (int column : added) {
      top = top.with(fieldOf(column), columns.get(column).name());
    }
    document.write(
        Iterables.concat(
            document.lines().subList(0, header),
            Iterables.transform(
                Iterables.concat(List.of(top), visible), row -> arranged(row, added))),
        out);
  }

  private static boolean isBlank(Line row) {
    return IntStream.range(0, row.fields().size()).allMatch(i -> row.cell(i).isEmpty());
  }

  private Line arranged(Line row, List<Integer> added) {
    if (added.isEmpty()) {
      return row.fields().size() > width ? row.withFields(row.fields().subList(0, width)) : row;
    }
    List<String> all = row.padded(width + columns.size());
    List<String> cells = new ArrayList<>(all.subList(0, width));
    added.forEach(column -> cells.add(column == 0 ? 0 : cells.size(), all.get(fieldOf(column))));
    return row.withFields(cells);
  }
}
