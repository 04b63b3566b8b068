package org.covey.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.covey.exchange.model.ModelOptions;
import picocli.CommandLine.Option;

/** The options that say more about a model than its file does. */
final class ModelFlags {
  @Option(names = "--range", paramLabel = "NAME=LOW..HIGH", description = "An input's range.")
  private Map<String, String> ranges = new LinkedHashMap<>();

  @Option(
      names = "--initial",
      paramLabel = "NAME=VALUE",
      description = "Pins a state variable that the model leaves free.")
  private Map<String, String> initial = new LinkedHashMap<>();

  ModelOptions options(Path model) {
    return new ModelOptions(ranges, initial);
  }
}
