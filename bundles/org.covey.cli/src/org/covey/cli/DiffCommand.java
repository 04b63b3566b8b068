package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.api.request.BehaviourDiff;
import org.covey.api.request.PairingChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.file.Json;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFile;
import org.covey.suite.rules.RuleDifference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    header = "Compares two versions of a model.",
    description =
        "Lists what was added, removed and changed. Then proves that they behave alike, or finds inputs on which they part. They may be of different kinds, such as a chart and its C code. The status is 0 only with a proof.",
    footer = {
      "  covey export examples/lateral.covey --format xlsx --out lateral.xlsx",
      "  covey diff examples/lateral.covey lateral.xlsx"
    })
final class DiffCommand extends ModelCommand {
  @Parameters(index = "1", paramLabel = "NEW", description = "The later version of MODEL.")
  private Path changed;

  @Option(
      names = "--renamed",
      paramLabel = "OLD=NEW",
      description = "The new name of an input, an output or a label. Repeatable.")
  private Map<String, String> renamed = new LinkedHashMap<>();

  @Option(
      names = "--unchecked",
      paramLabel = "OUTPUT",
      description = "An output that is not compared. Repeatable.")
  private List<String> unchecked = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Writes the inputs on which they part, for simulate: old.inputs.csv and new.inputs.csv.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Mixin private CodeFlags code;
  @Mixin private SearchFlags search;
  @Mixin private ModelFlags flags;

  private record Report(
      int format,
      boolean alike,
      @Nullable List<RuleDifference> changes,
      List<String> notes,
      List<String> mismatches,
      BehaviourDiff behaviour) {}

  @Override
  Request request() {
    return new Request.Diff(
        source(),
        flags.options(modelPath()),
        ModelSource.of(changed),
        flags.options(changed),
        code.choice(),
        new PairingChoice(renamed, unchecked),
        search.options(),
        out);
  }

  @Override
  void print(Request request, Result result) {
    if (json && result instanceof Result.Diffed diff) {
      List<String> mismatches = diff.mismatches().stream().map(Wording::withFlags).toList();
      session()
          .out()
          .print(
              Json.document(
                  new Report(
                      SuiteFile.FORMAT,
                      diff.passed(),
                      diff.changes(),
                      diff.notes(),
                      mismatches,
                      diff.behaviour())));
    } else {
      super.print(request, result);
    }
  }
}
