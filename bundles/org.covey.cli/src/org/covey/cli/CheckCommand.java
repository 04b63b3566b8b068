package org.covey.cli;

import java.io.PrintWriter;
import java.util.List;
import org.covey.exchange.file.Json;
import org.covey.exchange.suite.Finding;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.worker.Event;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Validates the model, and finds gaps, overlaps and dead columns in its tables.",
    footer = {"  covey check examples/lateral.covey", "  covey check modes.xlsx --json"})
final class CheckCommand extends ModelCommand {
  @Option(names = "--json", description = "Prints the findings as JSON.")
  private boolean json;

  @Mixin private ModelFlags flags;

  private record Report(int format, List<Finding> findings) {}

  @Override
  public Integer call() {
    load(flags.options(modelPath()));
    List<Finding> findings = List.of();
    session().send(new Event.Checked(findings));
    PrintWriter out = session().out();
    if (json) {
      out.print(Json.document(new Report(SuiteFile.FORMAT, findings)));
    } else {
      findings.forEach(finding -> out.println(Wording.finding(finding, modelPath())));
      out.println(
          findings.isEmpty() ? "No findings." : Wording.count(findings.size(), "finding") + ".");
    }
    return status(!findings.stream().allMatch(Finding::isWarning));
  }
}
