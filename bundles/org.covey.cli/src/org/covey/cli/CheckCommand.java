package org.covey.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import org.covey.engine.check.TableCheck;
import org.covey.exchange.file.Json;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.suite.Finding;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.worker.Event;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description =
        "Validates the model. In its tables, finds gaps, overlaps, dead columns and updates that leave a range.",
    footer = {"  covey check examples/lateral.covey", "  covey check modes.xlsx --json"})
final class CheckCommand extends ModelCommand {
  @Option(names = "--json", description = "Prints the findings as JSON.")
  private boolean json;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = Converters.ToDuration.class,
      description = "Time limit for traces and proofs. Default: 20s.")
  private Duration budget = Duration.ofSeconds(20);

  @Mixin private ModelFlags flags;

  private record Report(int format, List<Finding> findings) {}

  @Override
  public Integer call() {
    LoadedModel model = load(flags.options(modelPath()));
    if (session().showsEarlyResults()) {
      session().send(new Event.Checked(Findings.of(TableCheck.quick(model.machine()), model)));
    }
    long deadline = System.nanoTime() + timeLeft(budget).toNanos();
    List<Finding> findings =
        Findings.of(
            TableCheck.full(
                model.machine(), () -> session().isCancelled() || System.nanoTime() - deadline > 0),
            model);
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
