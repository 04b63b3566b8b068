package org.covey.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.covey.api.request.Request;
import org.covey.core.suite.SearchOptions;

/**
 * A model whose run-time errors are to be decided. Start from {@link #of}.
 *
 * @param model the model's file; its settings are those beside it
 * @param budget the time limit
 * @param seed starts the random choices
 * @param effort if not 0, a limit in thousands of steps that replaces the budget, so that the same
 *     seed gives the same answers
 */
public record ErrorsRequest(Path model, Duration budget, long seed, long effort) {
  public ErrorsRequest {
    Objects.requireNonNull(model);
    if (budget.isNegative() || budget.isZero() || effort < 0) {
      throw new IllegalArgumentException("the budget must be above 0, and the effort 0 or more");
    }
  }

  /** With the defaults of the command line. */
  public static ErrorsRequest of(Path model) {
    return new ErrorsRequest(model, Request.Check.USUAL_BUDGET, SearchOptions.DEFAULT.seed(), 0);
  }

  public ErrorsRequest withBudget(Duration time) {
    return new ErrorsRequest(model, time, seed, effort);
  }

  public ErrorsRequest withSeed(long value) {
    return new ErrorsRequest(model, budget, value, effort);
  }

  public ErrorsRequest withEffort(long thousandsOfSteps) {
    return new ErrorsRequest(model, budget, seed, thousandsOfSteps);
  }
}
