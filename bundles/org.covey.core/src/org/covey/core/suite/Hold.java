package org.covey.core.suite;

import java.util.Arrays;

/** A value for each input, held for a number of steps. The array is never changed. */
@SuppressWarnings("ArrayRecordComponent") // Searches make millions of these.
public record Hold(long[] inputs, long repeat) {
  public Hold {
    if (repeat < 1) {
      throw new IllegalArgumentException("a hold lasts at least one step");
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Hold hold
        && repeat == hold.repeat
        && Arrays.equals(inputs, hold.inputs);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(inputs) + Long.hashCode(repeat);
  }

  @Override
  public String toString() {
    return repeat + " x " + Arrays.toString(inputs);
  }
}
