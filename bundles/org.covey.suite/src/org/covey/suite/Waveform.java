package org.covey.suite;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one cell gives over the steps of its row. It has parts, as in {@code 0..10 for 5 then 10},
 * which start again once the last has had its length.
 */
final class Waveform {
  /** Each step of such a row may be a hold of its own. */
  static final long MOST_STEPS = 1_000_000;

  static final String ANY = "*";

  /**
   * Steps of one value, or of a ramp.
   *
   * @param start its first step in the pattern, from 0
   * @param tolerance null if nothing is checked
   */
  record Part(long start, long value, @Nullable Ramp ramp, @Nullable Tolerance tolerance) {}

  private final List<Part> parts;
  private final long cycle;

  /** The parts are in order, and take so many steps together. */
  Waveform(List<Part> parts, long cycle) {
    this.parts = parts;
    this.cycle = cycle;
  }

  static Waveform constant(long value, @Nullable Tolerance tolerance) {
    return new Waveform(List.of(new Part(0, value, null, tolerance)), Long.MAX_VALUE);
  }

  boolean varies() {
    return parts.size() > 1 || parts.get(0).ramp != null;
  }

  /** The row's steps count from 0. */
  long valueAt(long step) {
    Part part = partAt(step);
    return part.ramp == null ? part.value : part.ramp.at(step % cycle - part.start);
  }

  /** Null where nothing is checked. */
  @Nullable Tolerance toleranceAt(long step) {
    return partAt(step).tolerance;
  }

  private Part partAt(long step) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int found = Collections.binarySearch(Lists.transform(parts, Part::start), step % cycle);
    return parts.get(found >= 0 ? found : -found - 2);
  }
}
