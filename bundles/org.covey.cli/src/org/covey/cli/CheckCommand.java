package org.covey.cli;

import java.time.Duration;
import java.util.List;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.file.Json;
import org.covey.suite.ClaimEntry;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    header = "Validates the model, and looks for its defects.",
    description =
        "Proves or refutes requirements and invariants, and looks for steps that never end. In its tables, finds gaps, overlaps, dead columns and updates that leave a range. With --errors, it decides run-time errors.",
    footer = {
      "  covey check examples/lateral.covey",
      "  covey check examples/lift.covey --json",
      "  covey check examples/controllers/insulin.c --errors"
    })
final class CheckCommand extends ModelCommand {
  @Option(names = "--json", description = "Prints the findings as JSON.")
  private boolean json;

  @Option(
      names = "--errors",
      description =
          "For each division, index, pointer, sum, conversion and the like, proves that it cannot go wrong or finds a run in which it does.")
  private boolean errors;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = Converters.ToDuration.class,
      description = "Time limit for traces and proofs. Default: 20s.")
  private Duration budget = Request.Check.USUAL_BUDGET;

  @Mixin private RepeatFlags repeat;
  @Mixin private ModelFlags flags;

  private record Report(
      int format,
      List<FindingEntry> findings,
      List<ClaimEntry> assumptions,
      List<InvariantEntry> invariants,
      List<RequirementEntry> requirements,
      @Nullable List<ErrorEntry> errors,
      List<String> notChecked) {}

  @Override
  Request request() {
    return new Request.Check(
        source(), flags.options(modelPath()), repeat.within(budget), errors, false);
  }

  @Override
  void print(Request request, Result result) {
    if (json && result instanceof Result.Checked checked) {
      Report report =
          new Report(
              SuiteFile.FORMAT,
              checked.findings(),
              checked.assumptions(),
              checked.invariants(),
              checked.requirements(),
              checked.errors(),
              checked.notChecked());
      session().out().print(Json.document(report));
    } else {
      super.print(request, result);
    }
  }
}
