package org.covey.engine.requirement;

import java.time.Duration;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.CancellationToken;
import org.covey.engine.tuning.Tuning;

/** Deals out one budget of time, or one effort, to the stages of a check. */
final class CheckAllowance {

  private final SearchOptions options;
  private final CancellationToken cancellation;
  private final long started = System.nanoTime();

  CheckAllowance(SearchOptions options, CancellationToken cancellation) {
    this.options = options;
    this.cancellation = cancellation;
  }

  /** If not, an effort is spent in the same way in every run, and so on one thread. */
  boolean isTimed() {
    return options.effort().isEmpty();
  }

  int threads() {
    return isTimed()
        ? Math.min(Runtime.getRuntime().availableProcessors(), Tuning.SEARCH_THREADS)
        : 1;
  }

  /** A share of the effort in steps, or as good as no limit if time is what counts. */
  long work(double share) {
    return (long)
        ((double) options.effort().orElse(Long.MAX_VALUE) * Tuning.STEPS_PER_EFFORT * share);
  }

  /** Cancelled once this share of the budget has passed. */
  CancellationToken until(double share) {
    return forPartUntil(1, share);
  }

  /** Cancelled after a part of the time from now until then. */
  CancellationToken forPartUntil(double part, double share) {
    double left = options.budget().toMillis() * share - (System.nanoTime() - started) / 1e6;
    return isTimed() ? cancellation.orAfter(Duration.ofMillis((long) (left * part))) : cancellation;
  }
}
