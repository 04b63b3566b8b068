package org.covey.suite;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.Machine;

/** Gives one input of a sheet the values that were drawn for it, and keeps all others. */
final class InputDrawing {
  private InputDrawing() {}

  static TestSheet drawn(TestSheet sheet, SheetRun run, int input, long firstStep, long[] values) {
    Machine machine = run.machine();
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
}
