package org.covey.cli;

import java.nio.file.Path;
import org.covey.api.request.ExportFormat;
import org.covey.api.request.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    header = "Writes a model as C or Java, or a suite as a harness, a workbook or JUnit XML.",
    description =
        "c-code writes the model itself as C99, with a binding; c writes a harness for its tests. Without a suite, csv and xlsx write the model's tables as a spreadsheet. The formats requirements (.xlsx or .csv) and reqif (.reqif or .reqifz) write each requirement with its verdict and tests.",
    footer = {
      "  covey export examples/lateral.covey --format xlsx --out lateral.xlsx",
      "  covey export examples/lift.covey --format c-code --out code",
      "  covey generate examples/stopwatch.covey",
      "  covey export examples/stopwatch.c examples/stopwatch.suite --format c --out harness",
      "  covey export examples/stopwatch.covey examples/stopwatch.suite --format xlsx --out tests.xlsx",
      "  covey export examples/stopwatch.covey --format junit --out results.xml",
      "  covey export examples/lateral.covey --format java --package com.example --out src/test/java"
    })
final class ExportCommand extends ModelCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DIR",
      description =
          "The suite's folder. Default: NAME.suite beside the model; but without it, xlsx writes the model's tables.")
  private @Nullable Path directory;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}.")
  private ExportFormat format;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "PATH",
      description = "The file; for c-code and java a folder, and for a harness either.")
  private Path out;

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "The Java package. Default: none.")
  private String packageName = "";

  @Mixin private CodeFlags code;
  @Mixin private Overwrite overwrite;
  @Mixin private ModelFlags flags;

  @Override
  Request request() {
    return new Request.Export(
        source(),
        flags.options(modelPath()),
        directory,
        format,
        out,
        packageName,
        code.choice(),
        overwrite.force);
  }
}
