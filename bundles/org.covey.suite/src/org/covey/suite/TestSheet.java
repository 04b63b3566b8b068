package org.covey.suite;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvDocument.Line;
import org.covey.frontend.file.CsvInput;

/**
 * A test's file as cells of text, for editing. It is immutable, and may hold cells that are wrong.
 * Its columns are {@code repeat}, the inputs, the outputs and the notes, whatever the file's order.
 * One that the file lacks is written once it has a cell.
 */
public final class TestSheet {
  private final SheetFrame frame;
  private final List<Line> rows;
  private final String checksum;

  /** What a column holds. */
  public enum Role {
    REPEAT,
    INPUT,
    OUTPUT,
    NOTE
  }

  /** The index is that among the columns with its role. */
  public record Column(String name, Role role, int index) {}

  /** A place, and the text for it. */
  public record Cell(int row, int column, String text) {}

  private TestSheet(SheetFrame frame, List<Line> rows, String checksum) {
    this.frame = frame;
    this.rows = rows;
    this.checksum = checksum;
  }

  /** Throws an {@link InputException} only if the file is no CSV, or has no header. */
  public static TestSheet read(SuiteFolder folder, TestEntry test, Machine machine) {
    return read(
        folder, test, ValueText.names(machine.inputs()), ValueText.names(machine.outputs()));
  }

  /** The same without the model. */
  public static TestSheet read(SuiteFolder folder, TestEntry test, SuiteFile suite) {
    return read(folder, test, suite.inputs(), suite.outputs());
  }

  private static TestSheet read(
      SuiteFolder folder, TestEntry test, List<String> inputs, List<String> outputs) {
    String checksum = TestChecksum.of(folder.existingFileOf(test));
    SheetFrame frame = new SheetFrame(folder, test, inputs, outputs);
    return new TestSheet(frame, frame.rows(), checksum);
  }

  SheetFrame frame() {
    return frame;
  }

  public Path file() {
    return frame.file();
  }

  public List<Column> columns() {
    return frame.columns();
  }

  public int inputColumn(int input) {
    return 1 + input;
  }

  public int outputColumn(int output) {
    return 1 + frame.inputCount() + output;
  }

  /** The column that has this place in the file's lines, counted from 0; or else that of repeat. */
  public int columnOfField(int field) {
    return IntStream.range(0, columns().size())
        .filter(column -> frame.fieldOf(column) == field)
        .findFirst()
        .orElse(0);
  }

  public int rowCount() {
    return rows.size();
  }

  public String cell(int row, int column) {
    return rows.get(row).cell(frame.fieldOf(column));
  }

  public List<String> row(int row) {
    return IntStream.range(0, columns().size()).mapToObj(column -> cell(row, column)).toList();
  }

  /** In the file as it was read; 0 for a new row. */
  public int line(int row) {
    return rows.get(row).number();
  }

  public TestSheet with(int row, int column, String text) {
    return with(List.of(new Cell(row, column, text)));
  }

  public TestSheet with(List<Cell> cells) {
    List<Line> edited = new ArrayList<>(rows);
    cells.forEach(
        cell -> edited.set(cell.row, edited(edited.get(cell.row), cell.column, cell.text)));
    return new TestSheet(frame, edited, checksum);
  }

  private Line edited(Line row, int column, String text) {
    return row.with(frame.fieldOf(column), CsvInput.clean(text));
  }

  /** With these in place of the rows from the first up to, but without, the end. */
  public TestSheet withRows(int first, int end, List<List<String>> others) {
    List<Line> edited = new ArrayList<>(rows.subList(0, first));
    for (List<String> cells : others) {
      // What stands in a row's place keeps the empty rows above it, and what it has in common.
      Line row = edited.size() < end ? rows.get(edited.size()) : frame.emptyRow();
      for (int column = 0; column < columns().size(); column++) {
        row = edited(row, column, column < cells.size() ? cells.get(column) : "");
      }
      edited.add(row);
    }
    edited.addAll(rows.subList(end, rows.size()));
    return new TestSheet(frame, edited, checksum);
  }

  /** With an empty column for notes after the others. */
  public TestSheet withNotes() {
    String name =
        TestNamer.free(
            TestRows.NOTES,
            "",
            free -> columns().stream().noneMatch(column -> column.name().equalsIgnoreCase(free)));
    return new TestSheet(new SheetFrame(frame, name), rows, checksum);
  }

  /** With copies in place of some rows. */
  TestSheet revised(Map<Integer, List<RowRevision.NewRow>> revisions) {
    List<Line> edited = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Line old = rows.get(i);
      if (!revisions.containsKey(i)) {
        edited.add(old);
      }
      for (RowRevision.NewRow copy : revisions.getOrDefault(i, List.of())) {
        Line row = old;
        for (Map.Entry<Integer, String> cell : copy.cells().entrySet()) {
          row = edited(row, 1 + cell.getKey(), cell.getValue());
        }
        edited.add(row);
        old = Line.EMPTY.withFields(old.fields());
      }
    }
    return new TestSheet(frame, edited, checksum);
  }

  /** One step with the inputs that the row above ends with, and no expected values. */
  public List<String> newRow(int before, Machine machine) {
    List<String> cells = new ArrayList<>(List.of("1"));
    for (int i = 0; i < machine.inputs().size(); i++) {
      CellSyntax syntax = syntaxOf(inputColumn(i), machine);
      long value = machine.inputs().get(i).domain().simplest();
      try {
        if (before > 0) {
          RowLength length = lengthOf(before - 1, machine.period());
          value =
              syntax.waveform(cell(before - 1, inputColumn(i)), length).valueAt(length.steps() - 1);
        }
      } catch (IllegalArgumentException shownInThatRow) {
        // The value nearest to zero will do.
      }
      cells.add(syntax.format(value));
    }
    cells.addAll(Collections.nCopies(columns().size() - cells.size(), ""));
    return cells;
  }

  /** What is wrong with the cell. The machine has the sheet's inputs and outputs. */
  public Optional<String> problem(int row, int column, Machine machine) {
    String text = cell(row, column);
    Role role = columns().get(column).role();
    try {
      if (role == Role.NOTE) {
        return frame.isPastHeader(column) && !text.isEmpty()
            ? Optional.of(TestRows.NO_HEADING)
            : Optional.empty();
      } else if (role == Role.REPEAT) {
        RowLength length = lengthOf(row, machine.period());
        if (length.waits()) {
          ConditionWatch.lower(
              length.following(frame.folder().columns().formerNames()).until(), machine);
        }
      } else if (!text.isEmpty() || !frame.isHeldNearZero(column)) {
        syntaxOf(column, machine).waveform(text, lengthOrLongest(row, machine));
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** A wrong count is no fault of the other cells. */
  private RowLength lengthOrLongest(int row, Machine machine) {
    try {
      return lengthOf(row, machine.period());
    } catch (IllegalArgumentException e) {
      return new RowLength(Waveform.MOST_STEPS, "");
    }
  }

  CellSyntax syntaxOf(int column, Machine machine) {
    Column heading = columns().get(column);
    boolean isInput = heading.role() == Role.INPUT;
    Port port = (isInput ? machine.inputs() : machine.outputs()).get(heading.index());
    return new CellSyntax(port, isInput, machine.period(), frame.numberStyle());
  }

  private RowLength lengthOf(int row, Optional<BigDecimal> period) {
    return RowLength.parse(cell(row, 0), period, frame.numberStyle());
  }

  /** Empty if only a run can tell, or if its {@code repeat} is wrong. */
  public OptionalLong steps(int row, Optional<BigDecimal> period) {
    try {
      RowLength length = lengthOf(row, period);
      return length.waits() ? OptionalLong.empty() : OptionalLong.of(length.steps());
    } catch (IllegalArgumentException e) {
      return OptionalLong.empty();
    }
  }

  /**
   * With other values of one input from a step on, which counts from 1. A ramp is rounded anew in
   * each row. Every other value of every step stays, as long as each wait ends where it did. Steps
   * past the end are added, unless a wrong cell ends the test.
   *
   * @param run of this sheet
   */
  public TestSheet withInput(int input, long firstStep, long[] values, SheetRun run) {
    return InputDrawing.drawn(this, run, input, firstStep, values);
  }

  public boolean hasCellsOf(TestSheet other) {
    return rowCount() == other.rowCount()
        && columns().equals(other.columns())
        && IntStream.range(0, rowCount())
            .allMatch(
                i ->
                    (frame.equals(other.frame) && rows.get(i).equals(other.rows.get(i)))
                        || row(i).equals(other.row(i)));
  }

  /** Whether its file is no longer what was read, or {@link #saved}. */
  public boolean isOutdated() {
    return !Files.isRegularFile(file()) || !TestChecksum.of(file()).equals(checksum);
  }

  /** The same cells, once they have been written to the file. */
  public TestSheet saved() {
    return new TestSheet(frame, rows, TestChecksum.of(file(), this::writeTo));
  }

  public void writeTo(OutputStream out) throws IOException {
    frame.write(rows, out);
  }

  /** Gives readers of the file as it would be saved. */
  Supplier<TestReader> readers(Machine machine) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      writeTo(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] content = bytes.toByteArray();
    return () ->
        frame
            .folder()
            .open(
                frame.test(),
                machine,
                CsvInput.open(file(), () -> new ByteArrayInputStream(content)));
  }
}
