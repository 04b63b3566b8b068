package org.covey.suite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives one row of a test other values in some of its steps, and keeps all the rest. A row with a
 * ramp or a pulse stays one row if a short pattern says the new values; any other splits where they
 * change. Ports are numbered with the inputs first.
 */
final class RowRevision {
  /** The key of the {@code repeat} cell. */
  static final int REPEAT = -1;

  /** A longer pattern is harder to read than rows. */
  private static final int MOST_PARTS = 8;

  /** Fewer rows than this are as clear as a ramp. */
  private static final int LEAST_FOR_A_RAMP = 4;

  private final WrittenRow written;
  private final List<CellSyntax> syntax;
  private final int inputs;
  private final List<Piece> pieces = new ArrayList<>();
  private final BitSet replaced = new BitSet();
  private long steps;

  /** Steps that are alike, with a value for each port, of which some are to be written. */
  private static final class Piece {
    final TestReader.Row row;
    final long[] values;
    final BitSet replaced;
    long steps;

    Piece(TestReader.Row row, long[] values, BitSet replaced) {
      this.row = row;
      this.values = values;
      this.replaced = replaced;
    }
  }

  /**
   * A copy of the row.
   *
   * @param cells those that differ, by their ports
   * @param changes of those, the ones that say something new
   */
  record NewRow(long steps, Map<Integer, String> cells, Map<Integer, Change> changes) {}

  /** Its steps count from 0 in the old row. */
  record Change(long first, long last, String before, String after) {}

  /** For the row that the reader has reached. */
  RowRevision(TestReader reader, int inputs) {
    written = reader.written();
    syntax = reader.syntax();
    this.inputs = inputs;
  }

  WrittenRow written() {
    return written;
  }

  /** The next steps, and what each port has in them. The arguments are kept. */
  void add(TestReader.Row row, long count, long[] values, BitSet ports) {
    Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
    if (last == null
        || !last.row.equals(row)
        || !last.replaced.equals(ports)
        || differs(last, values)) {
      last = new Piece(row, values, ports);
      pieces.add(last);
    }
    last.steps += count;
    steps += count;
    replaced.or(ports);
  }

  /** Only a pattern needs the values that hold. */
  private boolean differs(Piece piece, long[] values) {
    return written.varies()
        ? !Arrays.equals(piece.values, values)
        : !piece.replaced.isEmpty()
            && piece.replaced.stream().anyMatch(i -> piece.values[i] != values[i]);
  }

  boolean changesAnything() {
    return !replaced.isEmpty();
  }

  /** For a row of which only the added steps are to stay. */
  List<NewRow> cutShort() {
    return split(true);
  }

  /** With ramps allowed, even a row of plain values takes one in place of many rows. */
  List<NewRow> rows(boolean mayGainRamps) {
    if (written.length().waits() && replaced.nextSetBit(0) >= inputs) {
      return List.of(atItsEnd());
    } else if (written.length().waits()) {
      long bound = written.length().steps();
      return (bound <= Waveform.MOST_STEPS ? whole(MOST_PARTS, bound) : Optional.<NewRow>empty())
          .map(List::of)
          .orElseGet(() -> split(true));
    }
    boolean mayStayWhole =
        written.varies()
            || (mayGainRamps && pieces.size() >= LEAST_FOR_A_RAMP && steps <= Waveform.MOST_STEPS);
    int mostParts = written.varies() || replaced.nextSetBit(0) < inputs ? MOST_PARTS : 1;
    return (mayStayWhole ? whole(mostParts, steps) : Optional.<NewRow>empty())
        .map(List::of)
        .orElseGet(() -> split(false));
  }

  private NewRow atItsEnd() {
    Piece last = pieces.get(pieces.size() - 1);
    NewRow row = new NewRow(steps, new HashMap<>(), new TreeMap<>());
    last.replaced.stream()
        .forEach(
            port ->
                put(
                    row,
                    port,
                    new Change(steps - 1, steps - 1, old(last, port), text(last, port))));
    return row;
  }

  private static void put(NewRow row, int port, Change change) {
    row.cells.put(port, change.after);
    row.changes.put(port, change);
  }

  /** The pattern of a wait's input goes on to its bound, which is then the length. */
  private Optional<NewRow> whole(int mostParts, long length) {
    NewRow row = new NewRow(steps, new HashMap<>(), new TreeMap<>());
    for (int port : replaced.stream().toArray()) {
      long[] wanted = new long[(int) length];
      long[] actual = new long[wanted.length];
      @Nullable Tolerance[] tolerances = new Tolerance[wanted.length];
      int first = -1;
      int last = -1;
      int start = 0;
      for (Piece piece : pieces) {
        int end = start + (int) piece.steps;
        boolean isNew = piece.replaced.get(port);
        Arrays.fill(wanted, start, end, isNew ? piece.values[port] : oldValue(piece, port));
        Arrays.fill(
            actual, start, end, isNew || written.varies() ? piece.values[port] : wanted[start]);
        Arrays.fill(
            tolerances, start, end, isNew ? newTolerance(piece, port) : oldTolerance(piece, port));
        first = isNew && first < 0 ? start : first;
        last = isNew ? end - 1 : last;
        start = end;
      }
      for (int step = start; step < length; step++) {
        wanted[step] = written.inputAt(port, step);
        actual[step] = wanted[step];
        tolerances[step] = Tolerance.NONE;
      }
      Optional<String> cell =
          new WaveformFit(syntax.get(port), wanted, actual, tolerances).cell(mostParts);
      if (cell.isEmpty()) {
        return Optional.empty();
      }
      put(row, port, new Change(first, last, written.cell(port), cell.get()));
    }
    return Optional.of(row);
  }

  private List<NewRow> split(boolean countsAnew) {
    List<NewRow> rows = new ArrayList<>();
    long[] shown = new long[syntax.size()];
    Piece previous = null;
    long start = 0;
    for (Piece piece : pieces) {
      NewRow row = new NewRow(piece.steps, new HashMap<>(), new TreeMap<>());
      for (int port = 0; port < shown.length; port++) {
        if (piece.replaced.get(port)) {
          Tolerance tolerance = newTolerance(piece, port);
          // A value that drifts within its tolerance needs no row for each step.
          boolean stays =
              previous != null
                  && previous.replaced.get(port)
                  && !tolerance.isNone()
                  && tolerance
                      .window(syntax.get(port).type(), shown[port])
                      .contains(piece.values[port]);
          shown[port] = stays ? shown[port] : piece.values[port];
          String text = syntax.get(port).format(shown[port], tolerance);
          put(row, port, new Change(start, start + piece.steps - 1, old(piece, port), text));
        } else if (written.varies(port) || (port >= inputs && written.length().waits())) {
          row.cells.put(port, old(piece, port));
        }
      }
      join(rows, row);
      previous = piece;
      start += piece.steps;
    }
    if (countsAnew || rows.size() > 1) {
      rows.forEach(row -> row.cells.put(REPEAT, Long.toString(row.steps)));
    }
    return rows;
  }

  private static void join(List<NewRow> rows, NewRow next) {
    if (rows.isEmpty() || !rows.get(rows.size() - 1).cells.equals(next.cells)) {
      rows.add(next);
      return;
    }
    NewRow last = rows.remove(rows.size() - 1);
    next.changes.forEach(
        (port, change) ->
            last.changes.merge(
                port, change, (a, b) -> new Change(a.first, b.last, a.before, a.after)));
    rows.add(new NewRow(last.steps + next.steps, last.cells, last.changes));
  }

  private String old(Piece piece, int port) {
    return syntax.get(port).format(oldValue(piece, port), oldTolerance(piece, port));
  }

  private String text(Piece piece, int port) {
    return syntax.get(port).format(piece.values[port], newTolerance(piece, port));
  }

  private long oldValue(Piece piece, int port) {
    return port < inputs ? piece.row.hold().inputs()[port] : piece.row.expected()[port - inputs];
  }

  private @Nullable Tolerance oldTolerance(Piece piece, int port) {
    return port < inputs || piece.row.checked().get(port - inputs)
        ? newTolerance(piece, port)
        : null;
  }

  private Tolerance newTolerance(Piece piece, int port) {
    return port < inputs ? Tolerance.NONE : piece.row.tolerance(port - inputs);
  }
}
