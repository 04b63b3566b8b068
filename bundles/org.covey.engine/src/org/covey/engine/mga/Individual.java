package org.covey.engine.mga;

import java.util.List;

/**
 * A sequence of inputs from reset, and where it leads. Nothing in it is ever changed.
 *
 * @param genes the inputs of each step
 * @param configurations the one before each step, and the one after the last
 */
@SuppressWarnings("ArrayRecordComponent")
record Individual(long[] presets, List<long[]> genes, long[] configurations, long[] state) {
  int length() {
    return genes.size();
  }
}
