package org.covey.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvOutput;

/** Writes a test's CSV step by step, joining equal steps into one row. */
public final class TestWriter {
  private final Machine machine;
  private final List<Tolerance> tolerances;

  private final Writer out;
  private final CsvOutput csv;
  private long repeat;
  private long[] inputs = {};

  private long[] outputs = {};
  private BitSet checked = new BitSet();

  /** There is a tolerance for each output. */
  public TestWriter(Machine machine, List<Tolerance> tolerances, OutputStream stream) {
    this.tolerances = tolerances;
    this.machine = machine;
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    csv = new CsvOutput(out);
    csv.row(headerOf(machine));
  }

  static List<String> headerOf(Machine machine) {
    return Stream.of(
            List.of(TestRows.REPEAT),
            ValueText.names(machine.inputs()),
            ValueText.names(machine.outputs()))
        .flatMap(List::stream)
        .toList();
  }

  /** Replays the stimulus, and writes what the model does as what is expected. */
  static Replay write(
      Interpreter interpreter, Stimulus stimulus, boolean endsOnly, OutputStream out)
      throws IOException {
    TestWriter writer =
        new TestWriter(
            interpreter.machine(),
            Collections.nCopies(interpreter.machine().outputs().size(), Tolerance.NONE),
            out);
    BitSet all = new BitSet();
    all.set(0, interpreter.machine().outputs().size());
    BitSet none = new BitSet();
    Set<Long> ends = new HashSet<>();
    long end = 0;
    for (Hold hold : stimulus.holds()) {
      end += hold.repeat();
      ends.add(end);
    }
    Replay replay =
        Replay.of(
            interpreter,
            stimulus,
            (step, hold, outcome) -> {
              boolean checks = !endsOnly || !outcome.isRunning() || ends.contains(step);
              boolean defined = !(outcome instanceof Outcome.Fault);
              writer.add(hold.inputs(), 1, interpreter.outputs(), checks && defined ? all : none);
            });
    writer.finish();
    return replay;
  }

  /** The next steps, which are alike. The arguments are kept. */
  public void add(long[] stepInputs, long steps, long[] stepOutputs, BitSet stepChecked) {
    if (repeat > 0
        && !(Arrays.equals(inputs, stepInputs) && expectsAlike(stepOutputs, stepChecked))) {
      flushRow();
    }
    inputs = stepInputs;
    outputs = stepOutputs;
    checked = stepChecked;

    repeat += steps;
  }

  private boolean expectsAlike(long[] stepOutputs, BitSet stepChecked) {
    for (int i = checked.nextSetBit(0); i >= 0; i = checked.nextSetBit(i + 1)) {
      if (outputs[i] != stepOutputs[i]) {
        return false;
      }
    }
    return checked.equals(stepChecked);
  }

  public void finish() throws IOException {
    if (repeat > 0) {
      flushRow();
    }
    out.flush();
  }

  private void flushRow() {
    List<String> cells = new ArrayList<>();
    cells.add(Long.toString(repeat));
    cells.addAll(ValueText.format(machine.inputs(), inputs));
    List<String> expected = ValueText.format(machine.outputs(), outputs, checked);
    for (int i = 0; i < outputs.length; i++) {

      cells.add(checked.get(i) ? tolerances.get(i).cellFor(expected.get(i)) : "");
    }

    csv.row(cells);
    repeat = 0;
  }
}
