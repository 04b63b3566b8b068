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

  /** A taker that has no use for its turn goes behind the others, and saves nothing up. */
  void pass(int taker) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < weights.length; i++) {
      long level = spent[i] * weights[taker] / weights[i];
      least = i != taker && level >= spent[taker] ? Math.min(least, level) : least;
    }
    spent[taker] = (least == Long.MAX_VALUE ? spent[taker] : least) + 1;
  }

  void refund(int taker, long work) {
    spent[taker] -= work;
  }

  void charge(int taker, long work) {
    spent[taker] += Math.max(1, work);
  }
}
