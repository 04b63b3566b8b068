package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "review",
    header = "Records that a changed requirement's links still hold.",
    description =
        "When a requirement's text changes, its links in the suite are marked for review. Check its formula, tags and tests against the new text, then clear the mark with this.",
    footer = {
      "  covey generate examples/lift.covey",
      "  covey review examples/lift.covey REQ-2",
      "  covey review examples/lift.covey --all"
    })
final class ReviewCommand extends ModelCommand {
  @Parameters(index = "1..*", paramLabel = "NAME", description = "The requirements.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--all", description = "Clears every mark.")
  private boolean all;

  @Option(
      names = "--suite",
      paramLabel = "DIR",
      description = "The suite's folder. Default: NAME.suite beside the model.")
  private @Nullable Path directory;

  @Mixin private ModelFlags flags;

  @Override
  Request request() {
    if (all != names.isEmpty()) {
      throw new InvalidRequestException(
          "name the requirements that you have reviewed, or give --all");
    }
    return new Request.Review(source(), flags.options(modelPath()), directory, names);
  }
}
