package org.covey.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.Request;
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
          "Fails if a criterion has less of its goals covered. Unreachable and justified goals do not count, but a suite with no tests, no goals or mostly unreachable ones fails.")
  private BigDecimal least = BigDecimal.ZERO;

  @Option(
      names = "--errors",
      description = "Also decides run-time errors, as check does, and lists them all.")
  private boolean errors;

  @Mixin private Overwrite overwrite;
  @Mixin private CodeFlags code;
  @Mixin private CoverageFlags coverage;
  @Mixin private ModelFlags flags;

  @Override
  Request request() {
    return new Request.Report(
        source(),
        flags.options(modelPath()),
        directories,
        out,
        code.choice(),
        coverage.choice(),
        least,
        errors,
        overwrite.force);
  }
}
