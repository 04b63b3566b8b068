package org.covey.engine.requirement;

import java.time.Duration;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.CancellationToken;
import org.covey.engine.falsify.Falsifier;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;

/** Deals out one budget of time, or one effort, to the stages of a check. */
final class CheckAllowance {
  private static final long STEPS_PER_EFFORT = 1000;

  private final SearchOptions options;
  private final CancellationToken cancellation;
  private final long started = System.nanoTime();

  /** Of the options, only the budget, the effort and the seed matter. */
  CheckAllowance(SearchOptions options, CancellationToken cancellation) {
    this.options = options;
    this.cancellation = cancellation;
  }

  /** An effort is spent in the same way in every run, and so on one thread. */
  int threads() {
    return options.effort().isPresent()
        ? 1
        : Math.min(Runtime.getRuntime().availableProcessors(), Tuning.SEARCH_THREADS);
  }

  /** For a stage that may take a share of the whole, and must be over when another has passed. */
  SearchOptions forEngine(double share, double end, int round) {
    SearchOptions stage =
        SearchOptions.DEFAULT
            .withSeed(options.seed() + round)
            .withReduction(Reduction.NONE)
            .withBudget(time(share, end));
    return options.effort().isPresent()
        ? stage.withEffort((long) Math.ceil(options.effort().getAsLong() * share))
        : stage;
  }

  Falsifier.Limits forFalsifier(double share, double end, long patience) {
    double steps = (double) options.effort().orElse(Long.MAX_VALUE) * STEPS_PER_EFFORT * share;
    return new Falsifier.Limits(new WorkBudget((long) steps), patience, token(share, end));
  }

  /** Cancelled once the whole budget is gone. */
  CancellationToken deadline() {
    return token(1, 1);
  }

  private CancellationToken token(double share, double end) {
    return options.effort().isPresent() ? cancellation : cancellation.orAfter(time(share, end));
  }

  private Duration time(double share, double end) {
    double whole = options.budget().toMillis();
    double left = whole * end - (System.nanoTime() - started) / 1e6;
    return Duration.ofMillis((long) Math.max(0, Math.min(whole * share, left)));
  }
}
