package org.covey.core.monitor;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Variable;

/**
 * Judges a {@link DeferredCheck} on the rows of a log, in batches. It keeps only the rows that an
 * open demand can still see. As in {@link RecentSteps}, what has not come counts as favourable.
 */
final class RowBuffer {
  private static final int BATCH = 256;

  /** The formula fails for the trigger's row, as is known from the other row on. */
  record Breach(long step, long triggerStep) {}

  private final DeferredCheck check;
  private final Map<Temporal, BitSet> leaves = new LinkedHashMap<>();
  private BitSet demands = new BitSet();

  /** Row i holds from times[i] to times[i + 1]. */
  private long[] times = new long[BATCH + 1];

  private int size;
  private long dropped;

  RowBuffer(DeferredCheck check) {
    this.check = check;
    check.leaves().keySet().forEach(leaf -> leaves.put(leaf, new BitSet()));
  }

  /** Gives a breach some rows late, or not at all before the {@link #end}. */
  Optional<Breach> add(long length, ToLongFunction<Variable> values) {
    Optional<Breach> breach = Optional.empty();
    if (size + 1 == times.length) {
      breach = breach();
      dropSettled();
      times = Arrays.copyOf(times, 2 * size + BATCH);
    }
    check.leaves().forEach((leaf, value) -> bits(leaf).set(size, values.applyAsLong(value) != 0));
    demands.set(size, values.applyAsLong(check.demand()) != 0);
    times[size + 1] = times[size] + length;
    size++;
    return breach;
  }

  /** The first among the rows so far. */
  Optional<Breach> breach() {
    if (firstFailure(size, false) < 0) {
      return Optional.empty();
    }
    int rows = first(1, size, count -> firstFailure(count, false) >= 0);
    return Optional.of(new Breach(dropped + rows, dropped + firstFailure(rows, false) + 1));
  }

  /** The same if no row follows. */
  Optional<Breach> end() {
    int owed = firstFailure(size, true);
    return owed < 0
        ? Optional.empty()
        : breach().or(() -> Optional.of(new Breach(dropped + size, dropped + owed + 1)));
  }

  boolean isPending() {
    return demands.nextSetBit(firstOpen()) >= 0;
  }

  private int firstOpen() {
    return first(0, size, row -> !isSettled(check.formula(), row));
  }

  private void dropSettled() {
    int open = firstOpen();
    int kept = earliestRead(check.formula(), Math.min(open, size - 1));
    demands.clear(0, open);
    demands = demands.get(kept, size);
    leaves.replaceAll((leaf, bits) -> bits.get(kept, size));
    times = Arrays.copyOfRange(times, kept, size + 1);
    size -= kept;
    dropped += kept;
  }

  private boolean isSettled(Temporal part, int row) {
    if (part instanceof Temporal.Future f && isCut(f.window(), row, size)) {
      return false;
    }
    int last = part instanceof Temporal.Future f ? lastAhead(f.window(), row, size) : row;
    return part.operands().stream().allMatch(operand -> isSettled(operand, last));
  }

  private int earliestRead(Temporal part, int row) {
    if (!part.looksAhead()) {
      return row;
    }
    int first = part instanceof Temporal.Since f ? firstBehind(f.window(), row) : row;
    return part.operands().stream().mapToInt(each -> earliestRead(each, first)).min().orElse(first);
  }

  private int firstFailure(int rows, boolean ends) {
    BitSet failed = demands.get(0, rows);
    if (!failed.isEmpty()) {
      failed.andNot(valueOf(check.formula(), rows, ends));
    }
    return failed.nextSetBit(0);
  }

  private BitSet bits(Temporal leaf) {
    return Objects.requireNonNull(leaves.get(leaf));
  }

  private BitSet valueOf(Temporal part, int rows, boolean ends) {
    if (!part.looksAhead()) {
      return bits(part).get(0, rows);
    }
    return switch (part.kind()) {
      case JUNCTION -> {
        Temporal.Junction f = (Temporal.Junction) part;
        BitSet value = valueOf(f.left(), rows, ends);
        if (f.isAnd()) {
          value.and(valueOf(f.right(), rows, ends));
        } else {
          value.or(valueOf(f.right(), rows, ends));
        }
        yield value;
      }
      case UNTIL, RELEASE -> {
        Temporal.Future f = (Temporal.Future) part;
        boolean isDual = f instanceof Temporal.Release;
        BitSet left = flipped(valueOf(f.left(), rows, ends), rows, isDual);
        BitSet right = flipped(valueOf(f.right(), rows, ends), rows, isDual);
        boolean ifCut = (!ends || f.atEnd() != AtEnd.FAILS) != isDual;
        yield flipped(until(left, right, f.window(), rows, ifCut), rows, isDual);
      }
      case SINCE, NOT -> {
        boolean isDual = part instanceof Temporal.Not;
        Temporal.Since f = (Temporal.Since) (isDual ? Temporal.not(part) : part);
        List<BitSet> sides =
            f.operands().stream()
                .map(side -> valueOf(isDual ? Temporal.not(side) : side, rows, ends))
                .map(side -> flipped(side, rows, isDual))
                .toList();
        yield flipped(since(sides.get(0), sides.get(1), f, rows), rows, isDual);
      }
      case ATOM -> throw new IllegalStateException("an atom does not look ahead");
    };
  }

  private BitSet until(BitSet left, BitSet right, TimeWindow window, int rows, boolean ifCut) {
    BitSet value = new BitSet(rows);
    int stop = -1;
    int met = -1;
    for (int row = 0; row < rows; row++) {
      int start = firstAhead(window, row, rows);
      stop = stop < row ? Math.min(left.nextClearBit(row), rows) : stop;
      if (met < start) {
        met = right.nextSetBit(start) < 0 ? rows : right.nextSetBit(start);
      }
      value.set(
          row,
          (met <= lastAhead(window, row, rows) && met <= stop)
              || (ifCut && stop == rows && isCut(window, row, rows)));
    }
    return value;
  }

  private BitSet since(BitSet left, BitSet right, Temporal.Since f, int rows) {
    TimeWindow window = f.window();
    BitSet value = new BitSet(rows);
    int stop = -1;
    int met = -1;
    int seen = 0;
    for (int row = 0; row < rows; row++) {
      stop = left.get(row) ? stop : row;
      long now = timeOf(row, window);
      for (; seen <= row && timeOf(seen, window) <= now - window.low(); seen++) {
        met = right.get(seen) ? seen : met;
      }
      boolean seesBeforeStart = dropped == 0 && timeOf(0, window) > now - window.high();
      value.set(
          row,
          (met >= firstBehind(window, row) && met >= stop)
              || (f.heldBeforeStart() && seesBeforeStart && stop < 0));
    }
    return value;
  }

  private int firstAhead(TimeWindow window, int row, int rows) {
    long start = timeOf(row, window) + window.low();
    return window.low() == 0 ? row : first(row, rows, each -> timeOf(each + 1, window) > start);
  }

  private int lastAhead(TimeWindow window, int row, int rows) {
    long end = timeOf(row, window) + window.high();
    return first(row, rows, each -> timeOf(each, window) > end) - 1;
  }

  private boolean isCut(TimeWindow window, int row, int rows) {
    return timeOf(rows, window) <= timeOf(row, window) + window.high();
  }

  private int firstBehind(TimeWindow window, int row) {
    long start = timeOf(row, window) - window.high();
    return first(0, row, each -> timeOf(each + 1, window) > start);
  }

  private long timeOf(int row, TimeWindow window) {
    return window.inSteps() ? row : times[row];
  }

  private static BitSet flipped(BitSet bits, int rows, boolean flips) {
    bits.flip(0, flips ? rows : 0);
    return bits;
  }

  /** The least number from low on that passes, or high. All after one that passes must pass. */
  private static int first(int low, int high, IntPredicate test) {
    int from = low;
    int to = high;
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (test.test(middle)) {
        to = middle;
      } else {
        from = middle + 1;
      }
    }
    return from;
  }
}
