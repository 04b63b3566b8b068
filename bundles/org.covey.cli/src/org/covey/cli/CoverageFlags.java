package org.covey.cli;

import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.GoalChoice;
import org.covey.core.criteria.McdcIndependence;
import org.covey.core.machine.Criterion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the goals are. */
final class CoverageFlags {
  @Option(
      names = "--criteria",
      split = ",",
      paramLabel = "NAME",
      description =
          "Of state, transition, column, statement, block, lookup, decision, condition, mcdc, boundary, requirement, subpath, path and mutant. Default: those that fit the model, less the last three, and less block and lookup if it has a chart.")
  private List<Criterion> criteria = new ArrayList<>();

  @Option(
      names = "--mcdc",
      paramLabel = "masking|unique-cause",
      converter = Converters.ToIndependence.class,
      description = "How a condition is shown to matter. Default: masking.")
  private @Nullable McdcIndependence independence;

  GoalChoice choice() {
    return new GoalChoice(criteria, independence);
  }
}
