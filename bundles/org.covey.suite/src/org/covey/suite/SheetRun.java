package org.covey.suite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.suite.Hold;
import org.covey.core.suite.PackedHolds;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.jspecify.annotations.Nullable;

/** A test's cells, saved or not, run on a machine. A wrong cell ends the run above its row. */
public final class SheetRun {
  private final TestSheet sheet;
  private final Machine machine;
  private final CancellationToken cancellation;
  private final List<Stretch> stretches = new ArrayList<>();
  private final long[] firstSteps;
  private final Map<List<Integer>, Difference> differences = new LinkedHashMap<>();
  private final Stimulus stimulus;
  private final Replay replay;
  private int rowsRead;
  private boolean waitsInVain;
  private @Nullable Failure failure;

  /**
   * A cell whose expected values do not hold, with the first step in which they do not.
   *
   * @param count how many of its steps are wrong
   */
  public record Difference(
      int row,
      int column,
      int output,
      long step,
      long count,
      long actual,
      long expected,
      ToleranceBand band,
      String message) {}

  /** What an output must be in some steps. */
  public record Expected(long firstStep, long steps, long value, ToleranceBand band) {}

  /** A wrong cell, a wait in vain, or an end that the test does not expect. */
  public record Failure(int row, int column, long step, String message) {}

  /** Steps with equal expected values. A long test has too many to keep their text. */
  @SuppressWarnings("ArrayRecordComponent") // As in a hold, the array is never changed.
  private record Stretch(
      int row, long steps, long[] expected, BitSet checked, Map<Integer, Tolerance> tolerances) {
    Tolerance tolerance(int output) {
      return tolerances.getOrDefault(output, Tolerance.NONE);
    }
  }

  private SheetRun(TestSheet sheet, Machine machine, CancellationToken cancellation) {
    this.sheet = sheet;
    this.machine = machine;
    this.cancellation = cancellation;
    firstSteps = new long[sheet.rowCount() + 1];
    firstSteps[0] = 1;
    stimulus = read();
    Interpreter interpreter = new Interpreter(machine);
    replay = Replay.of(interpreter, stimulus, new Comparison(interpreter));
    // A fault that the test no longer ends in is forgotten when it is saved.
    TestEntry test = sheet.frame().test();
    TestCheck.wrongEnding(
            replay.outcome() instanceof Outcome.Fault ? test : test.endingIn(""), stimulus, replay)
        .ifPresent(
            why ->
                failure = new Failure(Math.max(0, rowAt(replay.steps())), 0, replay.steps(), why));
  }

  /**
   * The machine has the sheet's inputs and outputs, and any goals.
   *
   * @throws CancellationException if it is cancelled
   */
  public static SheetRun of(TestSheet sheet, Machine machine, CancellationToken cancellation) {
    return new SheetRun(sheet, machine, cancellation);
  }

  private Stimulus read() {
    long[] presets = Presets.simplest(machine);
    try {
      presets = sheet.frame().folder().presets(sheet.frame().test(), machine);
      try (TestReader reader = sheet.readers(machine).get()) {
        reader.stopIf(cancellation);
        List<Hold> holds = new PackedHolds(machine.inputs().size(), () -> nextHold(reader));
        waitsInVain = reader.unmet().isPresent();
        reader
            .unmet()
            .ifPresent(
                why ->
                    failure =
                        new Failure(rowsRead - 1, 0, firstSteps[rowsRead] - 1, why.message()));
        return Stimulus.of(presets, holds);
      }
    } catch (InputException e) {
      refuse(e);
      return Stimulus.of(presets, List.of());
    }
  }

  private @Nullable Hold nextHold(TestReader reader) {
    TestReader.Row row;
    try {
      row = reader.next();
    } catch (InputException e) {
      refuse(e);
      return null;
    }
    if (row == null) {
      return null;
    } else if (reader.rows().rowsRead() > rowsRead) {
      rowsRead++;
      firstSteps[rowsRead] = firstSteps[rowsRead - 1];
    }
    firstSteps[rowsRead] += row.hold().repeat();
    stretches.add(
        new Stretch(
            rowsRead - 1, row.hold().repeat(), row.expected(), row.checked(), row.tolerances()));
    return row.hold();
  }

  /** The file's columns are not the sheet's, so the sheet says which cell it is. */
  private void refuse(InputException e) {
    int column =
        IntStream.range(0, rowsRead < sheet.rowCount() ? sheet.columns().size() : 0)
            .filter(each -> sheet.problem(rowsRead, each, machine).isPresent())
            .findFirst()
            .orElse(0);
    failure = new Failure(rowsRead, column, firstSteps[rowsRead], e.problems().get(0).message());
  }

  private final class Comparison implements Replay.Listener {
    private final Interpreter interpreter;
    private final Iterator<Stretch> next = stretches.iterator();
    private @Nullable Stretch stretch;
    private long left;

    Comparison(Interpreter interpreter) {
      this.interpreter = interpreter;
    }

    @Override
    public void stepped(long step, Hold hold, Outcome outcome) {
      stopIfCancelled();
      if (left == 0) {
        stretch = next.next();
        left = stretch.steps;
      }
      left--;
      Stretch now = Objects.requireNonNull(stretch);
      for (int i = now.checked.nextSetBit(0);
          i >= 0 && outcome instanceof Outcome.Normal;
          i = now.checked.nextSetBit(i + 1)) {
        long actual = interpreter.valueOf(machine.outputs().get(i));
        if (actual != now.expected[i] && !bandOf(now, i).contains(actual)) {
          note(now, i, step, actual);
        }
      }
    }

    @Override
    public boolean rejects(int output, long value) {
      return stretch != null
          && stretch.checked.get(output)
          && !bandOf(stretch, output).contains(value);
    }
  }

  private void stopIfCancelled() {
    if (cancellation.isCancelled()) {
      throw new CancellationException();
    }
  }

  private ToleranceBand bandOf(Stretch stretch, int output) {
    return stretch
        .tolerance(output)
        .window(machine.outputs().get(output).domain().type(), stretch.expected[output]);
  }

  private void note(Stretch stretch, int output, long step, long actual) {
    int column = sheet.outputColumn(output);
    long expected = stretch.expected[output];
    differences.compute(
        List.of(stretch.row, column),
        (cell, first) ->
            first == null
                ? new Difference(
                    stretch.row,
                    column,
                    output,
                    step,
                    1,
                    actual,
                    expected,
                    bandOf(stretch, output),
                    TestCheck.words(
                        step,
                        machine.outputs().get(output),
                        actual,
                        expected,
                        stretch.tolerance(output)))
                : new Difference(
                    first.row,
                    column,
                    output,
                    first.step,
                    first.count + 1,
                    first.actual,
                    first.expected,
                    first.band,
                    first.message));
  }

  public Machine machine() {
    return machine;
  }

  public Stimulus stimulus() {
    return stimulus;
  }

  /** Its goals are the machine's. */
  public Replay replay() {
    return replay;
  }

  /** Those that were run. */
  public long steps() {
    return replay.steps();
  }

  /** Steps count from 1. It is 0 for a row from a wrong cell on, or below a wait in vain. */
  public long firstStep(int row) {
    return row < rowsRead ? firstSteps[row] : 0;
  }

  public long stepsOf(int row) {
    return row < rowsRead ? firstSteps[row + 1] - firstSteps[row] : 0;
  }

  /** It is -1 for a step that the test does not have. */
  public int rowAt(long step) {
    int found = Arrays.binarySearch(firstSteps, 0, rowsRead + 1, step);
    int row = found >= 0 ? found : -found - 2;
    return row < rowsRead ? row : -1;
  }

  /** One for each wrong cell, in the order of their steps. */
  public List<Difference> differences() {
    return List.copyOf(differences.values());
  }

  public Optional<Difference> differenceAt(int row, int column) {
    return Optional.ofNullable(differences.get(List.of(row, column)));
  }

  /** In order. The output is not checked in the steps between them. */
  public List<Expected> expected(int output) {
    List<Expected> all = new ArrayList<>();
    long step = 1;
    for (Stretch stretch : stretches) {
      if (stretch.checked.get(output)) {
        Expected next =
            new Expected(step, stretch.steps, stretch.expected[output], bandOf(stretch, output));
        Expected last = all.isEmpty() ? null : all.get(all.size() - 1);
        if (last != null
            && last.firstStep + last.steps == step
            && last.value == next.value
            && last.band.equals(next.band)) {
          all.set(
              all.size() - 1,
              new Expected(last.firstStep, last.steps + next.steps, last.value, last.band));
        } else {
          all.add(next);
        }
      }
      step += stretch.steps;
    }
    return all;
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  boolean waitsInVain() {
    return waitsInVain;
  }

  public boolean passes() {
    return failure == null && differences.isEmpty();
  }

  /**
   * The sheet with the model's values in the chosen cells, where those are empty or wrong. No input
   * of any step changes. Rows that the run does not finish stay as they are.
   */
  public TestSheet filled(IntPredicate rows, IntPredicate outputs) {
    Map<Integer, List<RowRevision.NewRow>> revisions = new HashMap<>();
    if (replay.steps() == 0) {
      return sheet;
    }
    Interpreter interpreter = new Interpreter(machine);
    try (TestReader reader = sheet.readers(machine).get()) {
      ReplayedRows replayed =
          new ReplayedRows(
              interpreter,
              reader,
              (row, output, actual) ->
                  outputs.test(output)
                      && rows.test(reader.rows().rowsRead() - 1)
                      && !(row.checked().get(output)
                          && row.accepts(
                              output,
                              machine.outputs().get(output).domain().type(),
                              Tolerance.NONE,
                              actual)),
              (revision, step) -> revisions.put(rowAt(step), revision.rows(true)));
      Replay.of(interpreter, stimulus, replayed);
      if (!replayed.isInsideRow()) {
        replayed.finishRow();
      }
    }
    return sheet.revised(revisions);
  }
}
