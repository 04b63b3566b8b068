package org.covey.suite;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Type;

/** Gives one input of a sheet the values that were drawn for it, and keeps all others. */
final class InputDrawing {
  private InputDrawing() {}

  static TestSheet drawn(TestSheet sheet, SheetRun run, int input, long firstStep, long[] stroke) {
    Machine machine = run.machine();
    long[] values = straightInEachRow(stroke, firstStep, machine.inputs().get(input).domain(), run);
    long lastStep = firstStep + values.length - 1;
    long length = run.stimulus().steps();
    boolean grows =
        lastStep > length
            && (sheet.rowCount() == 0 || run.firstStep(sheet.rowCount() - 1) > 0)
            && !run.waitsInVain();
    TestSheet whole = sheet;
    if (grows) {
      List<String> row = new ArrayList<>(sheet.newRow(sheet.rowCount(), machine));
      row.set(0, Long.toString(lastStep - length));
      whole = sheet.withRows(sheet.rowCount(), sheet.rowCount(), List.of(row));
      length = lastStep;
    }
    Map<Integer, RowRevision> revisions = new HashMap<>();
    try (TestReader reader = length == 0 ? null : whole.readers(machine).get()) {
      long step = 1;
      while (reader != null && step <= length && (step <= lastStep || !reader.isAtEndOfRow())) {
        TestReader.Row row = Objects.requireNonNull(reader.next());
        RowRevision revision =
            revisions.computeIfAbsent(
                reader.rows().rowsRead() - 1,
                any -> new RowRevision(reader, machine.inputs().size()));
        long end = step + row.hold().repeat();
        while (step < end) {
          boolean isDrawn = step >= firstStep && step <= lastStep;
          long count = isDrawn ? 1 : (step < firstStep ? Math.min(end, firstStep) : end) - step;
          long[] now = Longs.concat(row.hold().inputs(), row.expected());
          BitSet replaced = new BitSet();
          if (isDrawn && values[(int) (step - firstStep)] != now[input]) {
            now[input] = values[(int) (step - firstStep)];
            replaced.set(input);
          }
          revision.add(row, count, now, replaced);
          step += count;
        }
        if (reader.isAtEndOfRow() && !revision.changesAnything()) {
          revisions.remove(reader.rows().rowsRead() - 1);
        }
      }
    }
    return whole.revised(
        Map.copyOf(Maps.transformValues(revisions, revision -> revision.rows(true))));
  }

  /** A part of a ramp is rounded otherwise than a ramp between its ends, which a cell can say. */
  private static long[] straightInEachRow(
      long[] stroke, long firstStep, Domain domain, SheetRun run) {
    int steps = stroke.length;
    if (steps < 3
        || domain.isEnumeration()
        || domain.type() == Type.BOOL
        || !Arrays.equals(stroke, ramp(domain.type(), stroke, 0, steps))) {
      return stroke;
    }
    long[] values = stroke.clone();
    for (int start = 0, end; start < steps; start = end) {
      int row = run.rowAt(firstStep + start);
      end =
          row < 0
              ? steps
              : (int) Math.min(steps, run.firstStep(row) + run.stepsOf(row) - firstStep);
      if (end - start > 2) {
        System.arraycopy(ramp(domain.type(), stroke, start, end), 0, values, start, end - start);
      }
    }
    return values;
  }

  private static long[] ramp(Type type, long[] through, int start, int end) {
    Ramp ramp = new Ramp(type, through[start], through[end - 1], end - start);
    return LongStream.range(0, end - start).map(ramp::at).toArray();
  }
}
