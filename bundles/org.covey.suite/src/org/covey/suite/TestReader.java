package org.covey.suite;

import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.PackedHolds;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvInput;
import org.jspecify.annotations.Nullable;

/**
 * Streams a test's CSV as a machine's values. Ramps, pulses, times and {@code until} are expanded
 * here and nowhere else, so that all who read a test see the same steps.
 */
public final class TestReader implements AutoCloseable {
  private final Machine machine;
  private final List<Port> outputs;
  private final Supplier<long[]> presets;
  private final TestRows rows;
  private final List<CellSyntax> syntax;
  private final List<Integer> otherColumns;
  private final ColumnChanges changes;
  private final Map<Integer, Port> renamedColumns = new TreeMap<>();
  private final List<Port> addedInputs = new ArrayList<>();
  private final Deque<Row> ready = new ArrayDeque<>();
  private @Nullable WrittenRow written;
  private @Nullable ConditionWatch watch;
  private @Nullable Problem unmet;
  private CancellationToken cancellation = CancellationToken.NEVER;

  /** Steps of the written row that have been expanded, and those of the rows above it. */
  private long taken;

  private long before;
  private boolean isExpanded = true;

  /**
   * Steps of one row of the file, with equal inputs and equal expected outputs.
   *
   * @param checked the outputs whose cells are not empty
   * @param tolerances those that the cells give, by the output's index
   * @param notes the cells of the columns that the model does not know
   */
  @SuppressWarnings("ArrayRecordComponent") // As in a hold, the array is never changed.
  public record Row(
      CsvInput.Row cells,
      Hold hold,
      long[] expected,
      BitSet checked,
      Map<Integer, Tolerance> tolerances,
      List<String> notes) {

    /** That of the output's cell. */
    public Tolerance tolerance(int output) {
      return tolerances.getOrDefault(output, Tolerance.NONE);
    }

    /** The wider of the cell's and the given one. */
    public Tolerance tolerance(int output, Type type, Tolerance given) {
      return tolerance(output).orWider(given, type, expected[output]);
    }

    /** Whether a checked output may have this value. */
    public boolean accepts(int output, Type type, Tolerance given, long actual) {
      return actual == expected[output]
          || tolerance(output, type, given).window(type, expected[output]).contains(actual);
    }

    Row repeated(long steps) {
      return new Row(cells, new Hold(hold.inputs(), steps), expected, checked, tolerances, notes);
    }

    private Row unchecked() {
      return new Row(cells, hold, expected, new BitSet(), Map.of(), notes);
    }

    private boolean isLike(Row other) {
      return Arrays.equals(hold.inputs(), other.hold.inputs())
          && Arrays.equals(expected, other.expected)
          && checked.equals(other.checked)
          && tolerances.equals(other.tolerances);
    }
  }

  /**
   * For a test that may have been written before its model's inputs and outputs changed.
   *
   * @param outputs the machine's, or none
   * @param presets asked for only if a row waits, since the model then has to run
   */
  TestReader(
      CsvInput csv,
      Machine machine,
      List<Port> outputs,
      ColumnChanges changes,
      Supplier<long[]> presets) {
    this.machine = machine;
    this.outputs = outputs;
    this.changes = changes;
    this.presets = presets;
    List<Port> ports = Stream.concat(machine.inputs().stream(), outputs.stream()).toList();
    rows = new TestRows(csv, ValueText.names(ports), changes.formerNames());
    syntax = CellSyntax.of(machine, outputs, rows.numberStyle());
    otherColumns = rows.otherColumns();
    int inputs = machine.inputs().size();
    for (int i = 0; i < ports.size(); i++) {
      Port port = ports.get(i);
      int column = rows.columnOf(i);
      if (column != TestRows.ABSENT) {
        if (!rows.header().cell(column).equalsIgnoreCase(CsvInput.tidy(port.name()))) {
          renamedColumns.put(column, port);
        }
      } else if (i < inputs && changes.addedInputs().contains(port.name())) {
        addedInputs.add(port);
      } else if (i < inputs) {
        rows.close();
        throw new InputException(
            rows.at(rows.header(), 0), "add a column for the input '" + port.name() + "'");
      }
    }
  }

  /** Of the file's inputs alone, for a run whose free state starts nearest to zero. */
  public static TestReader ofInputs(Path file, Machine machine) {
    return new TestReader(
        CsvInput.open(file),
        machine,
        List.of(),
        ColumnChanges.NONE,
        () -> Presets.simplest(machine));
  }

  /** The inputs of the rows that are left. */
  public List<Hold> holds() {
    return new PackedHolds(
        machine.inputs().size(),
        () -> {
          Row row = next(false);
          return row == null ? null : row.hold();
        });
  }

  TestRows rows() {
    return rows;
  }

  /** For each input, and then for each output. */
  List<CellSyntax> syntax() {
    return syntax;
  }

  /** The row of the file that the last steps came from. */
  WrittenRow written() {
    return Objects.requireNonNull(written);
  }

  /** The ports that the file has under their former names, by their columns. */
  Map<Integer, Port> renamedColumns() {
    return renamedColumns;
  }

  /** The new inputs that the file has no column for. */
  List<Port> addedInputs() {
    return addedInputs;
  }

  /** The headings of the columns that the model does not know. */
  public List<String> noteNames() {
    return notes(rows.header());
  }

  /** Of the columns that are not read as they stand. */
  List<Problem> warnings() {
    return Streams.concat(
            renamedColumns.values().stream().map(changes::renamed),
            addedInputs.stream().map(changes::added),
            TimedRows.mismatch(this, machine).stream(),
            noteWarnings().stream())
        .toList();
  }

  /** A misspelled output would otherwise go unchecked without a word. */
  private List<Problem> noteWarnings() {
    return otherColumns.stream()
        .filter(column -> !rows.header().cell(column).equalsIgnoreCase(TestRows.NOTES))
        .map(
            column ->
                Problem.warning(
                    rows.at(rows.header(), column),
                    "'"
                        + rows.header().cell(column)
                        + "' is no input or output of the model, and is not checked"))
        .toList();
  }

  private List<String> notes(CsvInput.Row row) {
    return otherColumns.isEmpty() ? List.of() : otherColumns.stream().map(row::cell).toList();
  }

  /** Once its steps are read: a wait that was in vain, with which the test fails and ends. */
  public Optional<Problem> unmet() {
    return Optional.ofNullable(unmet);
  }

  /** Whether the last steps that it gave are the last of their row. */
  boolean isAtEndOfRow() {
    return isExpanded && ready.isEmpty();
  }

  /** For a row that waits: whether the last step that it gave is the one that was waited for. */
  boolean hasEndedWait() {
    return isAtEndOfRow() && unmet == null;
  }

  /** From then on it throws a {@link CancellationException}, even while a row waits. */
  void stopIf(CancellationToken token) {
    cancellation = token;
  }

  void stopIfCancelled() {
    if (cancellation.isCancelled()) {
      throw new CancellationException();
    }
  }

  /** Null at the end. */
  public @Nullable Row next() {
    return next(true);
  }

  private @Nullable Row next(boolean readsOutputs) {
    while (ready.isEmpty()) {
      stopIfCancelled();
      if (isExpanded) {
        CsvInput.Row cells = unmet == null ? rows.next() : null;
        if (cells == null) {
          return null;
        }
        written = read(cells, readsOutputs);
        before += taken;
        taken = 0;
      }
      expand(written());
    }
    return ready.remove();
  }

  private WrittenRow read(CsvInput.Row cells, boolean readsOutputs) {
    RowLength length = lengthOf(cells);
    int inputs = machine.inputs().size();
    WrittenRow row = new WrittenRow(rows, cells, length, inputs, readsOutputs ? outputs.size() : 0);
    int column = rows.repeatColumn();
    try {
      if (length.waits()) {
        ConditionWatch.lower(length.until(), machine);
      }
      for (int i = 0; i < (readsOutputs ? syntax.size() : inputs); i++) {
        column = rows.columnOf(i);
        String cell = row.cell(i);
        if (i < inputs && column == TestRows.ABSENT) {
          row.set(i, machine.inputs().get(i).domain().simplest());
        } else if (syntax.get(i).isValue(cell)) {
          row.set(i, syntax.get(i).value(cell));
        } else if (!cell.isEmpty()) {
          row.set(i, syntax.get(i).waveform(cell, length));
        }
      }
    } catch (IllegalArgumentException e) {
      throw rows.refusal(cells, column, e);
    }
    return row;
  }

  private RowLength lengthOf(CsvInput.Row row) {
    return rows.lengthOf(row, machine.period()).following(changes.formerNames());
  }

  /** Makes the next steps that are alike ready. */
  private void expand(WrittenRow row) {
    long steps = row.length().steps();
    List<String> notes = notes(row.cells());
    if (row.length().waits()) {
      await(row, notes);
      return;
    }
    long start = taken;
    Row first = row.at(start, row.varies() ? 1 : steps, notes);
    taken += first.hold().repeat();
    while (taken < steps && first.isLike(row.at(taken, 1, notes))) {
      taken++;
    }
    ready.add(row.varies() ? first.repeated(taken - start) : first);
    isExpanded = taken == steps;
    if (watch != null) {
      watch.run(ready.element().hold());
    }
  }

  /** A run that ends while it waits gets all the steps, and so fails as any that ends early. */
  private void await(WrittenRow row, List<String> notes) {
    ConditionWatch model = watch == null ? startWatch() : watch;
    watch = model;
    RowLength length = row.length();
    long start = taken;
    Row first = row.at(start, 1, notes);
    boolean isMet = false;
    while (!isMet
        && taken < length.steps()
        && (!row.varies() || first.isLike(row.at(taken, 1, notes)))) {
      stopIfCancelled();
      isMet = model.reaches(length.until(), first.hold().inputs());
      taken++;
    }
    long waited = taken - start - (isMet ? 1 : 0);
    if (waited > 0) {
      ready.add(first.unchecked().repeated(waited));
    }
    if (isMet) {
      ready.add(first);
    } else if (taken == length.steps()) {
      unmet =
          Problem.error(
              rows.at(row.cells(), rows.repeatColumn()),
              "step %s: '%s' has not come true within %s"
                  .formatted(before + taken, length.until(), ReportPhrases.count(taken, "step")));
    }
    isExpanded = isMet || taken == length.steps();
  }

  /** Few tests wait, so the model catches up only when one does, from a second reading. */
  private ConditionWatch startWatch() {
    Set<String> conditions = new LinkedHashSet<>();
    try (TestReader all = again()) {
      for (CsvInput.Row row = all.rows.next(); row != null; row = all.rows.next()) {
        RowLength length = all.lengthOf(row);
        if (length.waits()) {
          ConditionWatch.lower(length.until(), machine);
          conditions.add(length.until());
        }
      }
    } catch (InputException | IllegalArgumentException reportedWhenItsRowIsReached) {
      // No row below that one is run.
    }
    ConditionWatch model = new ConditionWatch(machine, presets.get(), conditions);
    try (TestReader above = again()) {
      for (long left = before; left > 0; ) {
        Hold hold = Objects.requireNonNull(above.next(false)).hold();
        model.run(hold);
        left -= hold.repeat();
      }
    }
    return model;
  }

  private TestReader again() {
    return new TestReader(rows.again(), machine, outputs, changes, presets);
  }

  /** The cell of an output's expected value. */
  Location at(Row row, int output) {
    return rows.at(row.cells(), rows.columnOf(machine.inputs().size() + output));
  }

  @Override
  public void close() {
    rows.close();
  }
}
