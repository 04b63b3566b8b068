package org.covey.suite;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.jspecify.annotations.Nullable;

/** Replays one test beside its CSV, and compares the expected values. */
final class TestCheck implements Replay.Listener {
  private final Interpreter interpreter;
  private final TestReader reader;

  private TestReader.@Nullable Row row;
  private BitSet checked = new BitSet();
  private long left;
  private final List<Tolerance> tolerances;
  private @Nullable Problem difference;
  private long differingStep;

  /** A replay, and the first thing in it that the test does not expect. */
  record Result(Replay replay, Optional<Problem> failure, long step, List<Problem> warnings) {}

  private TestCheck(Interpreter interpreter, TestReader reader, Tolerances tolerances) {
    this.tolerances = interpreter.machine().outputs().stream().map(tolerances::of).toList();
    this.interpreter = interpreter;
    this.reader = reader;
  }

  /** The suite's own outputs tell a column that the model lost from one that holds notes. */
  static Result compare(
      Interpreter interpreter,
      SuiteFolder folder,
      TestEntry test,
      Stimulus stimulus,
      List<String> knownOutputs,
      Tolerances tolerances,
      CancellationToken cancellation) {
    Machine machine = interpreter.machine();
    Path file = folder.fileOf(test);
    try (TestReader reader = folder.open(test, machine)) {
      reader.stopIf(cancellation);
      TestCheck check = new TestCheck(interpreter, reader, tolerances);
      Replay replay = Replay.of(interpreter, stimulus, check);
      Optional<String> otherwise =
          reader.noteNames().stream()
              .filter(knownOutputs::contains)
              .findFirst()
              .map(name -> "the model no longer has the output '" + name + "'")
              .or(() -> wrongEnding(test, stimulus, replay));
      Location last =
          Location.of(file.toString(), check.row == null ? 1 : check.row.cells().line(), 1);
      Optional<Problem> ending =
          otherwise.map(message -> Problem.error(last, message)).or(reader::unmet);
      return new Result(
          replay,
          Optional.ofNullable(check.difference).or(() -> ending),
          check.difference == null && ending.isPresent() ? replay.steps() : check.differingStep,
          Stream.concat(
                  reader.warnings().stream(), folder.columns().ofStart(test, machine).stream())
              .toList());
    }
  }

  static Optional<String> wrongEnding(TestEntry test, Stimulus stimulus, Replay replay) {
    boolean early = replay.steps() < stimulus.steps();
    if (replay.outcome() instanceof Outcome.Excluded excluded) {
      return Optional.of(
          "step %s: %s (%s)".formatted(replay.steps(), excluded.message(), excluded.at()));
    } else if (replay.outcome() instanceof Outcome.Fault fault) {
      return early || !fault.message().equals(test.fault())
          ? Optional.of(
              "step %s ends in a fault: %s (%s)"
                  .formatted(replay.steps(), fault.message(), fault.at()))
          : Optional.empty();
    } else if (early) {
      return Optional.of(
          "the run stops at step %s of %s".formatted(replay.steps(), stimulus.steps()));
    }
    return test.fault().isEmpty()
        ? Optional.empty()
        : Optional.of("the last step no longer ends in the fault: " + test.fault());
  }

  @Override
  public boolean rejects(int output, long value) {
    Type type = interpreter.machine().outputs().get(output).domain().type();
    return row != null
        && checked.get(output)
        && (row.tolerance(output).isNone() || !row.accepts(output, type, Tolerance.NONE, value));
  }

  @Override
  public void stepped(long step, Hold hold, Outcome outcome) {
    reader.stopIfCancelled();
    if (left == 0) {
      row = Objects.requireNonNull(reader.next());
      left = row.hold().repeat();
    }
    left--;
    TestReader.Row current = Objects.requireNonNull(row);
    checked = outcome instanceof Outcome.Normal ? current.checked() : new BitSet();
    long[] actual = interpreter.outputs();

    for (int i = checked.nextSetBit(0);
        i >= 0 && difference == null;
        i = checked.nextSetBit(i + 1)) {
      Port port = interpreter.machine().outputs().get(i);
      if (!current.accepts(i, port.domain().type(), tolerances.get(i), actual[i])) {
        differingStep = step;
        difference =
            Problem.error(
                reader.at(current, i),
                words(
                    step,
                    port,
                    actual[i],
                    current.expected()[i],
                    current.tolerance(i, port.domain().type(), tolerances.get(i))));
      }
    }
  }

  static String words(long step, Port port, long actual, long expected, Tolerance tolerance) {
    return "step %s: %s is %s, expected %s%s"
        .formatted(
            step,
            port.name(),
            port.domain().format(actual),
            port.domain().format(expected),
            tolerance.suffix());
  }
}
