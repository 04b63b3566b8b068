package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Problem;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.suite.SuiteRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Replays a suite on the model, compares the expected values, and measures coverage. Options that are not given are those that the suite was generated with.",
    footer = {
      "  covey run examples/stopwatch.covey examples/stopwatch.suite",
      "  covey run modes.xlsx suite --criteria mcdc --fail-under 90",
      "  covey run modes.xlsx suite --update"
    })
final class RunCommand extends ModelCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DIR",
      description = "The suite's folder. Default: NAME.suite beside the model.")
  private @Nullable Path directory;

  @Option(
      names = "--update",
      description = "Accepts what the model does now as the expected values.")
  private boolean update;

  @Mixin private CoverageFlags coverage;
  @Mixin private CoverageReport report;
  @Mixin private ModelFlags flags;

  @Override
  public Integer call() {
    SuiteFolder folder =
        directory == null ? SuiteFolder.besides(modelPath()) : SuiteFolder.at(directory);
    SuiteFile recorded = folder.read();
    LoadedModel model =
        load(recorded.model().optionsFor(source()).overriddenBy(flags.options(modelPath())));
    SuiteFile.Settings settings =
        recorded.model().isOfAnotherKindThan(source())
            ? SuiteFile.Settings.DEFAULT
            : recorded.settings();
    settings = coverage.over(settings, model);
    if (settings.criteria().contains(Criterion.PATH)) {
      session().err().println("A replay does not measure the criterion path.");
    }
    SuiteRunner runner = new SuiteRunner(folder, recorded, model, settings);
    PrintWriter out = session().out();
    Set<String> warned = new HashSet<>();
    int failed = 0;
    for (SuiteRunner.TestResult result : runner.results()) {
      result.warnings().stream()
          .filter(warning -> warned.add(warning.message()))
          .forEach(session()::report);
      if (result.failure().isPresent()) {
        Problem failure = result.failure().get();
        out.printf(
            "%s: %s %s: %s%n",
            failure.at(), result.entry().name(), update ? "changed" : "failed", failure.message());
        failed++;
      }
    }
    boolean enough = report.print(update ? runner.update() : runner.measured(), modelPath(), out);
    String others = failed == 0 ? "" : ", " + failed + (update ? " updated" : " failed");
    out.println(Wording.count(runner.results().size() - failed, "test") + " passed" + others);
    return status(!enough || (failed > 0 && !update));
  }
}
