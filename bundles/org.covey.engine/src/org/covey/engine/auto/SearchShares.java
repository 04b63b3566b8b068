package org.covey.engine.auto;

import java.util.function.IntPredicate;

/**
 * Divides work among methods of search by what they find. Each has a share of its own, so that none
 * starves, and gets more by the goals that it has lately covered for its work.
 */
final class SearchShares {
  private static final double MOST_BONUS = 9;

  /** What is remembered fades within this fraction of all the work so far. */
  private static final int MEMORY_FRACTION = 4;

  private final WorkShares shares;
  private final double[] goals;
  private final double[] costs;
  private long work;

  SearchShares(int... weights) {
    shares = new WorkShares(weights);
    goals = new double[weights.length];
    costs = new double[weights.length];
  }

  /** The willing method that is furthest behind, or -1. */
  int next(IntPredicate willing) {
    return shares.next(willing);
  }

  void charge(int method, long spent, int covered) {
    work += spent + 1;
    double kept = 1 / (1 + (double) MEMORY_FRACTION * spent / work);
    goals[method] += covered;
    costs[method] += spent + 1;
    // With no goal for long, the best rate is that of one goal in all the work.
    double best = (double) MEMORY_FRACTION / work;
    for (int i = 0; i < goals.length; i++) {
      goals[i] *= kept;
      costs[i] *= kept;
      best = Math.max(best, rate(i));
    }
    double merit = rate(method) / best;
    shares.charge(method, 1 + (long) (spent / (1 + MOST_BONUS * merit * merit)));
  }

  /** A method that has hardly run lately is judged as if it had run for a while. */
  private double rate(int method) {
    return goals[method] / (costs[method] + (double) work / MEMORY_FRACTION / goals.length);
  }
}
