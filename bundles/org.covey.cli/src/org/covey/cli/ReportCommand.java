package org.covey.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.model.ModelOptions;
import org.covey.exchange.report.Evidence;
import org.covey.exchange.report.GoalResult;
import org.covey.exchange.report.ReplayedSuite;
import org.covey.exchange.report.ReplayedTest;
import org.covey.exchange.report.html.HtmlReport;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.suite.SuiteFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    header = "Writes an HTML page for reviewers, from a replay of the suites.",
    description =
        "The page needs no other file. It has the result, coverage, proofs, requirements, mutants, the marked source, the matrix, and each test with its plot.",
    footer = {
      "  covey generate examples/lateral.covey",
      "  covey report examples/lateral.covey --out lateral.html --fail-under 90"
    })
final class ReportCommand extends ModelCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "DIR",
      description =
          "The suites' folders, whose coverage is joined. Default: NAME.suite beside the model.")
  private List<Path> directories = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The page. Default: report.html in the first suite's folder.")
  private @Nullable Path out;

  @Option(
      names = "--fail-under",
      paramLabel = "PERCENT",
      converter = Converters.ToPercent.class,
      description =
          "Fails if a criterion has less of its goals covered. Unreachable and justified goals do not count.")
  private BigDecimal least = BigDecimal.ZERO;

  @Mixin private Overwrite overwrite;
  @Mixin private CoverageFlags coverage;
  @Mixin private ModelFlags flags;

  @Override
  public Integer call() {
    List<SuiteFolder> folders =
        directories.isEmpty()
            ? List.of(SuiteFolder.besides(modelPath()))
            : directories.stream().map(Path::normalize).distinct().map(SuiteFolder::at).toList();
    Path page = out == null ? folders.get(0).path().resolve("report.html") : out;
    requireDistinct(page, modelPath());
    overwrite.check(page);
    Map<SuiteFolder, SuiteFile> suites = new LinkedHashMap<>();
    folders.forEach(folder -> suites.put(folder, folder.read()));
    ModelOptions recorded = suites.values().iterator().next().model().optionsFor(source());
    LoadedModel model = load(recorded.overriddenBy(flags.options(modelPath())));
    Evidence evidence = Evidence.of(model, suites, settings -> coverage.over(settings, model));
    HtmlReport.write(page, evidence, least);
    List<String> objections = evidence.objections(least);
    print(evidence);
    session()
        .out()
        .println(objections.isEmpty() ? "Passed" : "Failed: " + String.join("; ", objections));
    session().out().println("Wrote " + page);
    return status(!objections.isEmpty());
  }

  private void print(Evidence evidence) {
    for (ReplayedSuite suite : evidence.suites()) {
      if (suite.isStale()) {
        session()
            .report(
                Problem.warning(
                    Location.of(suite.folder().suiteFile().toString(), 1, 1),
                    "this suite is stale: " + String.join("; ", suite.changes())));
      }
    }
    evidence.lapsedJustifications().forEach(session()::report);
    PrintWriter lines = session().out();
    for (ReplayedTest test : evidence.tests()) {
      test.result()
          .failure()
          .ifPresent(
              failure ->
                  lines.printf(
                      "%s: %s failed: %s%n", failure.at(), test.name(), failure.message()));
    }
    evidence
        .goalsByCriterion()
        .forEach(
            (criterion, goals) -> lines.printf("%-10s %s%n", criterion, GoalResult.tally(goals)));
  }
}
