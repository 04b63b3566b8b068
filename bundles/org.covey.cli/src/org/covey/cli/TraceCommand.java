package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.file.Json;
import org.covey.suite.ElementEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.TraceEntry;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    header = "Lists each requirement's verdict and tests, and what is not linked.",
    description =
        "The suites are replayed. A test traces to a requirement if it triggers it, or takes an element with its tag.",
    footer = {"  covey generate examples/lift.covey", "  covey trace examples/lift.covey"})
final class TraceCommand extends ModelCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "DIR",
      description = "The suites' folders. Default: NAME.suite beside the model.")
  private List<Path> directories = new ArrayList<>();

  @Option(names = "--json", description = "Prints the same as JSON.")
  private boolean json;

  @Mixin private CodeFlags code;
  @Mixin private ModelFlags flags;

  private record Printed(
      int format,
      List<TraceEntry> requirements,
      List<ElementEntry> unlinked,
      List<String> objections) {}

  @Override
  Request request() {
    return new Request.Trace(source(), flags.options(modelPath()), directories, code.choice());
  }

  @Override
  void print(Request request, Result result) {
    if (json && result instanceof Result.Traced traced) {
      session()
          .out()
          .print(
              Json.document(
                  new Printed(
                      SuiteFile.FORMAT,
                      traced.requirements(),
                      traced.unlinked(),
                      traced.verdict().objections())));
    } else {
      super.print(request, result);
    }
  }
}
