package org.covey.cli;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.api.request.LogChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.suite.ReportPhrases;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add-log",
    header = "Adds recorded logs to a suite as tests.",
    description =
        "A log's rows are resampled to the model's period, and its outputs become expected values. Columns go by the model's names unless you map them; the suite remembers that for later logs.",
    footer = "  covey add-log examples/lift.covey examples/lift.log.csv --map \"up=Up button\"")
final class AddLogCommand extends ModelCommand {
  @Parameters(index = "1..*", arity = "1..*", paramLabel = "LOG", description = "A .csv file.")
  private List<Path> logs = new ArrayList<>();

  @Option(
      names = "--suite",
      paramLabel = "DIR",
      description = "The suite's folder. Default: NAME.suite beside the model.")
  private @Nullable Path directory;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Of the test. Default: that of the log.")
  private String name = "";

  @Option(
      names = "--map",
      paramLabel = "SIGNAL=COLUMN",
      description =
          "Takes an input or output from a column; with none, an output is not checked. Repeatable.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--hold",
      paramLabel = "INPUT=VALUE",
      description = "Holds an input that the log lacks. Repeatable.")
  private Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "--convert",
      paramLabel = "SIGNAL=RULE",
      description =
          "A factor and an offset, as in 1.8+32, or labels, as in 0:off,1:on. Repeatable.")
  private Map<String, String> conversions = new LinkedHashMap<>();

  @Option(
      names = "--tolerance",
      paramLabel = "OUTPUT=AMOUNT",
      description = "Such as 0.5 or 2%%. Default: for a float, the log's rounding. Repeatable.")
  private Map<String, String> tolerances = new LinkedHashMap<>();

  @Option(
      names = "--slack",
      paramLabel = "STEPS",
      description = "Checks no output so many steps before and after it changes. Default: 0.")
  private @Nullable Integer slack;

  @Option(
      names = "--period",
      paramLabel = "SECONDS",
      description = "Of a step, if the model does not say.")
  private @Nullable BigDecimal period;

  @Option(
      names = "--fill",
      description = "Expects the model's values of the outputs that the log lacks.")
  private boolean fill;

  @Mixin private TimeFlags time;
  @Mixin private ModelFlags flags;

  @Override
  Request request() {
    LogChoice choice =
        new LogChoice(columns, values, conversions, tolerances, time.timing(), period, slack);
    return new Request.AddLogs(
        source(), flags.options(modelPath()), directory, logs, name.strip(), choice, fill);
  }

  @Override
  void print(Request request, Result result) {
    if (result instanceof Result.LogsAdded added) {
      added.logs().forEach(log -> print(log, session().out()));
    } else {
      super.print(request, result);
    }
  }

  private static void print(Result.AddedLog log, PrintWriter out) {
    out.printf(
        "Wrote %s from %s: %s%s%n",
        log.file(),
        log.log(),
        ReportPhrases.count(log.test().steps(), "step"),
        log.period() == null ? ", one for each row" : " of " + log.period().toPlainString() + " s");
    int width = log.signals().stream().mapToInt(each -> each.signal().length()).max().orElse(0);
    log.signals()
        .forEach(
            each ->
                out.println(
                    "  " + Strings.padEnd(each.signal(), width, ' ') + "  " + each.describe()));
    out.println(
        log.test().passed() ? "The model passes it." : Wording.failure(log.test(), "failed"));
  }
}
