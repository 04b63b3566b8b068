package org.covey.cli;

import java.time.Duration;
import org.covey.core.suite.SearchOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a search repeatable. */
final class RepeatFlags {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Starts the random choices. Default: 1.")
  private long seed = SearchOptions.DEFAULT.seed();

  @Option(
      names = "--effort",
      paramLabel = "N",
      converter = Converters.ToCount.class,
      description =
          "Limits work, in thousands of steps, in place of time. The same seed then gives the same result.")
  private @Nullable Long effort;

  SearchOptions within(Duration budget) {
    SearchOptions options = SearchOptions.DEFAULT.withBudget(budget).withSeed(seed);
    return effort == null ? options : options.withEffort(effort);
  }
}
