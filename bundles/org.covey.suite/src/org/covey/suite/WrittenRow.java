package org.covey.suite;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.suite.Hold;
import org.covey.frontend.file.CsvInput;

/** One row of a test's file, with its cells read: the inputs, and then the outputs. */
final class WrittenRow {
  private final TestRows file;
  private final CsvInput.Row cells;
  private final RowLength length;
  private final int inputs;
  private final long[] values;
  private final BitSet checked = new BitSet();
  private final Map<Integer, Tolerance> tolerances = new HashMap<>();
  private final Map<Integer, Waveform> varying = new HashMap<>();

  WrittenRow(TestRows file, CsvInput.Row cells, RowLength length, int inputs, int outputs) {
    this.file = file;
    this.cells = cells;
    this.length = length;
    this.inputs = inputs;
    values = new long[inputs + outputs];
  }

  void set(int port, long value) {
    values[port] = value;
    if (port >= inputs) {
      checked.set(port - inputs);
    }
  }

  void set(int port, Waveform waveform) {
    if (waveform.varies()) {
      varying.put(port, waveform);
    }
    take(port, waveform, 0);
  }

  private void take(int port, Waveform waveform, long step) {
    values[port] = waveform.valueAt(step);
    if (port >= inputs) {
      Tolerance tolerance = waveform.toleranceAt(step);
      checked.set(port - inputs, tolerance != null);
      tolerances.compute(
          port - inputs, (key, old) -> tolerance == null || tolerance.isNone() ? null : tolerance);
    }
  }

  CsvInput.Row cells() {
    return cells;
  }

  String cell(int port) {
    int column = file.columnOf(port);
    return column == TestRows.ABSENT ? "" : cells.cell(column);
  }

  RowLength length() {
    return length;
  }

  boolean checksAny() {
    return !checked.isEmpty();
  }

  boolean varies() {
    return !varying.isEmpty();
  }

  /** Whether the port's cell is a ramp or a pulse. */
  boolean varies(int port) {
    return varying.containsKey(port);
  }

  /** The row's steps count from 0. */
  long inputAt(int input, long step) {
    Waveform waveform = varying.get(input);
    return waveform == null ? values[input] : waveform.valueAt(step);
  }

  /** So many steps, each as the one with this place in the row. */
  TestReader.Row at(long step, long repeat, List<String> notes) {
    varying.forEach((port, waveform) -> take(port, waveform, step));
    return new TestReader.Row(
        cells,
        new Hold(Arrays.copyOf(values, inputs), repeat),
        Arrays.copyOfRange(values, inputs, values.length),
        varies() ? (BitSet) checked.clone() : checked,
        Map.copyOf(tolerances),
        notes);
  }
}
