package org.covey.engine.auto;

import java.util.function.IntPredicate;

/**
 * Divides work among methods of search by what they find. Each has a share of its own, so that none
 * starves, and those that made the latest finds get more for as long as those finds are recent.
 */
final class SearchShares {
  private static final double MEMORY = 0.75;
  private static final double MOST_BONUS = 6;

  private final WorkShares shares;
  private final double[] credits;
  private long work;
  private long lastFind;

  SearchShares(int... weights) {
    shares = new WorkShares(weights);
    credits = new double[weights.length];
  }

  /** The willing method that is furthest behind, or -1. */
  int next(IntPredicate willing) {
    return shares.next(willing);
  }

  void charge(int method, long spent, boolean found) {
    work += spent;
    if (found) {
      lastFind = work;
      for (int i = 0; i < credits.length; i++) {
        credits[i] = MEMORY * credits[i] + (i == method ? 1 - MEMORY : 0);
      }
    }
    double recency = (double) lastFind / Math.max(1, work);
    double bonus = MOST_BONUS * credits[method] * recency * recency;
    shares.charge(method, 1 + (long) (spent / (1 + bonus)));
  }
}
