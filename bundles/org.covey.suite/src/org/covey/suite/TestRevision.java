package org.covey.suite;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvEdit;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.CsvOutput;

/**
 * Brings a test's file in line with its model by changing as few cells as will do: the headings of
 * renamed columns and their names in conditions, a column for each new input and, if asked,
 * expected values.
 */
final class TestRevision {
  private final SuiteFolder folder;
  private final TestEntry test;
  private final Machine machine;
  private final int headerLine;

  private final int afterInputs;
  private final Map<Integer, String> headings;
  private final List<Port> addedInputs;
  private final List<String> held;

  /** By line, the copies that take the place of a row, each with its new cells by their columns. */
  private final Map<Integer, List<Map<Integer, String>>> parts = new HashMap<>();

  /** By line, the {@code repeat} of each row that waits for a signal that was renamed. */
  private final Map<Integer, Map<Integer, String>> conditions = new HashMap<>();

  private int lastLine = Integer.MAX_VALUE;

  TestRevision(SuiteFolder folder, TestEntry test, Machine machine) {
    this.folder = folder;
    this.test = test;
    this.machine = machine;
    try (TestReader reader = folder.open(test, machine)) {
      TestRows rows = reader.rows();
      headerLine = rows.header().line();

      afterInputs =
          1
              + Math.max(
                  rows.repeatColumn() == 0 ? 0 : -1,
                  IntStream.range(0, machine.inputs().size()).map(rows::columnOf).max().orElse(-1));

      headings = new HashMap<>(Maps.transformValues(reader.renamedColumns(), Port::name));
      addedInputs = reader.addedInputs();
      held =
          addedInputs.stream()
              .map(
                  port ->
                      reader
                          .syntax()
                          .get(machine.inputs().indexOf(port))
                          .format(port.domain().simplest()))
              .toList();
      findRenamedConditions(rows);
    }
  }

  private void findRenamedConditions(TestRows rows) {
    Map<String, String> formerNames = folder.columns().formerNames();
    if (formerNames.isEmpty()) {
      return;
    }
    try {
      for (CsvInput.Row row = rows.next(); row != null; row = rows.next()) {
        RowLength written = rows.lengthOf(row, machine.period());
        RowLength now = written.following(formerNames);
        if (!now.equals(written)) {
          int column = rows.repeatColumn();
          conditions.put(row.line(), Map.of(column, written.respelled(row.cell(column), now)));
        }
      }
    } catch (InputException reportedWhenItIsRun) {
      // A test that cannot run still gets its new headings.
    }
  }

  boolean changesFile() {
    return !headings.isEmpty()
        || !addedInputs.isEmpty()
        || !conditions.isEmpty()
        || !parts.isEmpty()
        || lastLine < Integer.MAX_VALUE;
  }

  /** Takes the model's values for those that fail, and returns what that changes. */
  List<TestChange> expectAsReplayed(
      Interpreter interpreter, Stimulus stimulus, Tolerances tolerances) {
    try (TestReader reader = folder.open(test, machine)) {
      Changes changes = new Changes(reader.rows());
      List<Tolerance> given = machine.outputs().stream().map(tolerances::of).toList();
      ReplayedRows replayed =
          new ReplayedRows(
              interpreter,
              reader,
              (row, output, actual) ->
                  row.checked().get(output)
                      && !row.accepts(
                          output,
                          machine.outputs().get(output).domain().type(),
                          given.get(output),
                          actual),
              (revision, step) -> changes.revise(revision, revision.rows(false), step));
      Replay replay = Replay.of(interpreter, stimulus, replayed);
      changes.end(replayed, replay, stimulus.steps());
      Optional<Problem> unmet = reader.unmet().filter(any -> replay.steps() == stimulus.steps());
      if (unmet.isPresent()) {
        throw new InputException(
            unmet.get().at(), unmet.get().message() + "; mend or remove this test, then update");
      }
      return changes.all;
    }
  }

  void writeTo(OutputStream out) throws IOException {
    if (changesFile()) {
      CsvEdit.copy(folder.fileOf(test), out, this::rowsFor);
    } else {
      Files.copy(folder.fileOf(test), out);
    }
  }

  private List<List<String>> rowsFor(int line, List<String> cells) {
    if (line < headerLine) {
      return List.of(cells);
    } else if (line == headerLine) {
      return List.of(edited(cells, headings, ValueText.names(addedInputs)));
    } else if (line > lastLine) {
      return List.of();
    }
    List<String> renamed = edited(cells, conditions.getOrDefault(line, Map.of()), List.of());
    return parts.getOrDefault(line, List.of(Map.of())).stream()
        .map(changed -> edited(renamed, changed, held))
        .toList();
  }

  private List<String> edited(
      List<String> cells, Map<Integer, String> changed, List<String> added) {
    List<String> row = new ArrayList<>(cells);
    changed.forEach(
        (column, text) -> {
          pad(row, column + 1);
          row.set(column, CsvOutput.asText(text));
        });
    if (!added.isEmpty()) {
      pad(row, afterInputs);
      row.addAll(afterInputs, added.stream().map(CsvOutput::asText).toList());
    }
    return row;
  }

  private static void pad(List<String> row, int size) {
    row.addAll(Collections.nCopies(Math.max(0, size - row.size()), ""));
  }

  /** What a replay changes, row by row. */
  private final class Changes {
    private final TestRows rows;
    private final List<TestChange> all = new ArrayList<>();

    Changes(TestRows rows) {
      this.rows = rows;
    }

    void revise(RowRevision revision, List<RowRevision.NewRow> copies, long firstStep) {
      CsvInput.Row cells = revision.written().cells();
      parts.put(cells.line(), copies.stream().map(this::byColumn).toList());
      Map<Integer, Integer> latest = new HashMap<>();
      for (RowRevision.NewRow copy : copies) {
        copy.changes()
            .forEach(
                (port, change) ->
                    note(
                        latest,
                        port,
                        new TestChange(
                            test.name(),
                            rows.at(cells, rows.columnOf(port)),
                            firstStep + change.first(),
                            firstStep + change.last(),
                            machine.outputs().get(port - machine.inputs().size()).name(),
                            change.before(),
                            change.after(),
                            !test.generated())));
      }
    }

    private Map<Integer, String> byColumn(RowRevision.NewRow copy) {
      Map<Integer, String> cells = new HashMap<>();
      copy.cells()
          .forEach(
              (port, text) ->
                  cells.put(
                      port == RowRevision.REPEAT ? rows.repeatColumn() : rows.columnOf(port),
                      text));
      cells.remove(TestRows.ABSENT);
      return cells;
    }

    /** The repeats of a cell that change alike are one change. The map has each port's latest. */
    private void note(Map<Integer, Integer> latest, int port, TestChange next) {
      int index = latest.getOrDefault(port, -1);
      TestChange last = index < 0 ? null : all.get(index);
      if (last != null
          && last.before().equals(next.before())
          && last.after().equals(next.after())
          && last.lastStep() + 1 == next.firstStep()) {
        all.set(
            index,
            change(
                last.at(),
                last.firstStep(),
                next.lastStep(),
                last.subject(),
                last.before(),
                last.after()));
      } else {
        latest.put(port, all.size());
        all.add(next);
      }
    }

    /** A run that ends early never takes the steps that are left. */
    void end(ReplayedRows replayed, Replay replay, long steps) {
      Optional<RowRevision> last = replayed.lastRow();
      if (replayed.isInsideRow()) {
        last.ifPresent(row -> revise(row, row.cutShort(), replayed.firstStep()));
      } else {
        replayed.finishRow();
      }
      int line = last.map(row -> row.written().cells().line()).orElse(headerLine);
      Location at = Location.of(folder.fileOf(test).toString(), line, 1);
      String fault = replay.outcome() instanceof Outcome.Fault found ? found.message() : "";
      if (!fault.equals(test.fault())) {
        all.add(
            change(
                at,
                replay.steps(),
                replay.steps(),
                "the end",
                ending(test.fault()),
                ending(fault)));
      }
      if (replay.steps() < steps) {
        lastLine = line;
        all.add(
            change(
                at,
                replay.steps() + 1,
                steps,
                "the rest of the test",
                ReportPhrases.count(steps - replay.steps(), "step"),
                "none, as the run has ended"));
      }
    }

    private static String ending(String fault) {
      return fault.isEmpty() ? "no fault" : "a fault (" + fault + ")";
    }

    private TestChange change(
        Location at, long first, long last, String subject, String before, String after) {
      return new TestChange(
          test.name(), at, first, last, subject, before, after, !test.generated());
    }
  }
}
