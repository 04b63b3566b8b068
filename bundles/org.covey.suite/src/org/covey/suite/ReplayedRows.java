package org.covey.suite;

import com.google.common.primitives.Longs;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.jspecify.annotations.Nullable;

/** Reads a test's rows in step with its replay, and revises each with outputs of the model. */
final class ReplayedRows implements Replay.Listener {
  private final Interpreter interpreter;
  private final TestReader reader;
  private final Choice choice;
  private final ObjLongConsumer<RowRevision> changed;
  private final int inputs;
  private TestReader.@Nullable Row row;
  private @Nullable RowRevision revision;
  private long left;

  private long firstStep = 1;

  /** Which expected values give way to the model's. */
  interface Choice {
    boolean replaces(TestReader.Row row, int output, long actual);
  }

  /** The consumer hears of each row that changes, but the last, with its first step. */
  ReplayedRows(
      Interpreter interpreter,
      TestReader reader,
      Choice choice,
      ObjLongConsumer<RowRevision> changed) {
    this.interpreter = interpreter;
    this.reader = reader;
    this.choice = choice;
    this.changed = changed;
    inputs = interpreter.machine().inputs().size();
  }

  @Override
  public void stepped(long step, Hold hold, Outcome outcome) {
    if (left == 0) {
      row = Objects.requireNonNull(reader.next());
      left = row.hold().repeat();
    }
    left--;

    if (revision == null || !revision.written().equals(reader.written())) {
      finishRow();
      revision = new RowRevision(reader, inputs);
      firstStep = step;
    }
    TestReader.Row current = Objects.requireNonNull(row);
    long[] actual = interpreter.outputs();
    BitSet replaced = new BitSet();
    boolean isWaiting = reader.written().length().waits() && (left > 0 || !reader.hasEndedWait());
    for (int i = 0; i < actual.length && outcome instanceof Outcome.Normal && !isWaiting; i++) {
      if (choice.replaces(current, i, actual[i])) {
        replaced.set(inputs + i);
      }
    }
    revision.add(current, 1, Longs.concat(hold.inputs(), actual), replaced);
  }

  /** Tells of the row that was replayed last, if it changes. */
  void finishRow() {
    if (revision != null && revision.changesAnything()) {
      changed.accept(revision, firstStep);
    }
  }

  Optional<RowRevision> lastRow() {
    return Optional.ofNullable(revision);
  }

  /** Of the last row. */
  long firstStep() {
    return firstStep;
  }

  /** Whether the replay has ended before the last step of that row. */
  boolean isInsideRow() {
    return left > 0 || !reader.isAtEndOfRow();
  }
}
