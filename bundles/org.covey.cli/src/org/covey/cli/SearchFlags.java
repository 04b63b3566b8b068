package org.covey.cli;

import java.time.Duration;
import org.covey.core.suite.SearchOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how long and how far an engine searches. */
final class SearchFlags {
  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = Converters.ToDuration.class,
      description = "Time limit, such as 500ms, 20s or 5m. Default: 30s.")
  private Duration budget = SearchOptions.DEFAULT.budget();

  @Mixin private RepeatFlags repeat;

  @Option(
      names = "--steps",
      paramLabel = "N",
      converter = Converters.ToCount.class,
      description = "The longest test.")
  private @Nullable Long steps;

  SearchOptions options() {
    SearchOptions options = repeat.within(budget);
    return steps == null ? options : options.withLongestTest(steps);
  }
}
