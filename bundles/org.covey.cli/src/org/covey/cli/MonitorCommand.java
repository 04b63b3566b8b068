package org.covey.cli;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.file.Json;
import org.covey.frontend.log.LogVerdicts;
import org.covey.suite.SuiteFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "monitor",
    header = "Judges recorded signals by requirements, with no model.",
    description =
        "A log is a CSV file with a column for each signal. With a time column its rows may come at any times; without one, a row is a step.",
    footer = "  covey monitor examples/kettle.log.csv --requirements examples/kettle.requirements")
final class MonitorCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(arity = "1..*", paramLabel = "LOG", description = "A .csv file of any length.")
  private List<Path> logs = new ArrayList<>();

  @Option(
      names = "--requirements",
      paramLabel = "FILE",
      required = true,
      description = "A .requirements, .csv, .xlsx, .reqif, .reqifz or FRET's .json. Repeatable.")
  private List<Path> requirements = new ArrayList<>();

  @Mixin private TimeFlags time;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  private record Report(int format, List<LogVerdicts> logs) {}

  @Override
  public Integer call() {
    CommandSession session = main.session();
    Result.Monitored result =
        (Result.Monitored) session.run(new Request.Monitor(logs, requirements, time.timing()));
    if (json) {
      session.out().print(Json.document(new Report(SuiteFile.FORMAT, result.logs())));
    } else {
      result.logs().forEach(log -> print(log, session.out()));
    }
    return CommandSession.statusOf(result);
  }

  private static void print(LogVerdicts log, PrintWriter out) {
    out.printf(
        "%s: %d %s%s%n",
        log.file(),
        log.steps(),
        log.steps() == 1 ? "step" : "steps",
        log.seconds() == null ? "" : " in " + log.seconds().toPlainString() + " s");
    int width = log.requirements().stream().mapToInt(each -> each.name().length()).max().orElse(0);
    for (LogVerdicts.Entry each : log.requirements()) {
      String words = each.status();
      if (each.isViolated()) {
        words += " in " + place(each.step(), each.line(), each.time());
      } else if (each.pending()) {
        words += ", with an obligation still open at the end";
      }
      if (each.triggerStep() != null && !each.triggerStep().equals(each.step())) {
        words +=
            "; triggered in " + place(each.triggerStep(), each.triggerLine(), each.triggerTime());
      }
      out.println("  " + Strings.padEnd(each.name(), width, ' ') + "  " + words);
    }
  }

  private static String place(@Nullable Long step, @Nullable Integer line, String time) {
    return (line == null ? "step " + step : "line " + line)
        + (line == null ? "" : time.isEmpty() ? " (step " + step + ")" : " (time " + time + ")");
  }
}
