package org.covey.core.suite;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds as bare numbers, since a recorded test may change its inputs in millions of steps.
 * Neighbours with equal inputs are joined. It is immutable.
 */
public final class PackedHolds extends AbstractList<Hold> implements RandomAccess {
  private static final int HOLDS_PER_BLOCK = 1024;

  /** Each hold is its inputs, then its count. */
  private final List<long[]> blocks = new ArrayList<>();

  private final int inputs;
  private int size;

  /** Takes holds of so many inputs from the source, until it gives null. */
  public PackedHolds(int inputs, Supplier<@Nullable Hold> source) {
    this.inputs = inputs;
    for (Hold hold = source.get(); hold != null; hold = source.get()) {
      if (size == 0 || !lastHas(hold.inputs())) {
        append(hold.inputs());
      }
      blockOf(size - 1)[startOf(size - 1) + inputs] += hold.repeat();
    }
  }

  private boolean lastHas(long[] values) {
    int start = startOf(size - 1);
    return Arrays.equals(blockOf(size - 1), start, start + inputs, values, 0, inputs);
  }

  private void append(long[] values) {
    int start = startOf(size);
    if (start == 0) {
      blocks.add(new long[inputs + 1]);
    } else if (start == blockOf(size).length) {
      blocks.set(blocks.size() - 1, Arrays.copyOf(blockOf(size), 2 * start));
    }
    System.arraycopy(values, 0, blockOf(size++), start, inputs);
  }

  private long[] blockOf(int index) {
    return blocks.get(index / HOLDS_PER_BLOCK);
  }

  private int startOf(int index) {
    return index % HOLDS_PER_BLOCK * (inputs + 1);
  }

  @Override
  public Hold get(int index) {
    long[] block = blockOf(Objects.checkIndex(index, size));
    int end = startOf(index) + inputs;
    return new Hold(Arrays.copyOfRange(block, startOf(index), end), block[end]);
  }

  @Override
  public int size() {
    return size;
  }
}
