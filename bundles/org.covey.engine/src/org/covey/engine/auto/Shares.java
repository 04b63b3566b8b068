package org.covey.engine.auto;

/** Divides work among a few takers by weight, however much each takes at a time. */
final class Shares {
  private final int[] weights;
  private final long[] spent;

  Shares(int... weights) {
    this.weights = weights;
    spent = new long[weights.length];
  }

  /** The taker that is furthest behind. */
  int next() {
    int due = 0;
    for (int i = 1; i < weights.length; i++) {
      if (spent[i] * weights[due] < spent[due] * weights[i]) {
        due = i;
      }
    }
    return due;
  }

  void charge(int taker, long work) {
    spent[taker] += Math.max(1, work);
  }
}
