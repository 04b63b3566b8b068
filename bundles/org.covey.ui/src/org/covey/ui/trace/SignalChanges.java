package org.covey.ui.trace;

import java.util.Arrays;
import java.util.Objects;
import org.covey.suite.ToleranceBand;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/** One signal's values, kept as the steps in which they change. It starts without a value. */
public final class SignalChanges {
  private static final SignalValue.Ruling[] RULINGS = SignalValue.Ruling.values();
  private static final byte NO_VALUE = -1;

  private long[] starts = {0};
  private long[] values = {0};
  private byte[] rulings = {NO_VALUE};
  private @Nullable ToleranceBand[] bands = {null};
  private int size = 1;

  /** From this step on, which is not before that of the last call. */
  public void set(long step, @Nullable SignalValue value) {
    if (size > 1 && starts[size - 1] == step) {
      size--;
    }
    if (Objects.equals(value, valueAt(size - 1))) {
      return;
    }
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
      rulings = Arrays.copyOf(rulings, 2 * size);
      bands = Arrays.copyOf(bands, 2 * size);
    }
    starts[size] = step;
    values[size] = value == null ? 0 : value.raw();
    rulings[size] = value == null ? NO_VALUE : (byte) value.ruling().ordinal();
    bands[size++] = value == null ? null : value.band();
  }

  boolean isEmpty() {
    return size == 1;
  }

  /** The last change up to the step. A reader's previous place is most often right still. */
  int placeOf(long step, int guess) {
    for (int place = guess; place < Math.min(size, guess + 2); place++) {
      if (starts[place] <= step && (place + 1 == size || step < starts[place + 1])) {
        return place;
      }
    }
    int found = Arrays.binarySearch(starts, 0, size, step);
    return found >= 0 ? found : -found - 2;
  }

  @Nullable SignalValue valueAt(int place) {
    return rulings[place] == NO_VALUE
        ? null
        : new SignalValue(values[place], bands[place], RULINGS[rulings[place]]);
  }
}
