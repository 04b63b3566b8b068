package org.covey.cli;

import java.nio.file.Path;
import java.util.List;
import org.covey.exchange.java.JavaExport;
import org.covey.exchange.model.ModelLoader;
import org.covey.exchange.model.ModelOptions;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.sheet.SheetExport;
import org.covey.exchange.suite.SuiteFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description =
        "Writes a model's tables as a spreadsheet, or a model and its suite as Java: an interface, a prototype of its tables, and a JUnit 5 class.",
    footer = {
      "  covey export examples/lateral.covey --format xlsx --out lateral.xlsx",
      "  covey export modes.csv modes.suite --format java --package com.example --out src/test/java"
    })
final class ExportCommand extends ModelCommand {
  private enum Format {
    csv,
    xlsx,
    java
  }

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DIR",
      description =
          "For Java, the suite's folder. Default: NAME.suite beside the model, if it is there.")
  private @Nullable Path directory;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}.")
  private Format format;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "PATH",
      description = "The spreadsheet, or the folder for Java.")
  private Path out;

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "The Java package. Default: none.")
  private String packageName = "";

  @Mixin private ModelFlags flags;

  @Override
  public Integer call() {
    (format == Format.java ? exportJava() : exportSheets())
        .forEach(file -> session().out().println("Wrote " + file));
    return status(false);
  }

  private List<Path> exportSheets() {
    if (directory != null) {
      throw misuse(
          "--format " + format + " exports a model's tables, and no suite; leave out " + directory);
    }
    requireDistinct(out, modelPath());
    if (!ModelSource.of(out).extension().equals(format.name())) {
      throw misuse("--out must name a ." + format + " file");
    }
    ModelLoader.Parsed model = ModelLoader.parse(source());
    model.warnings().forEach(session()::report);
    if (format == Format.csv) {
      SheetExport.writeCsv(model.source(), out);
    } else {
      SheetExport.writeXlsx(model.source(), out);
    }
    return List.of(out);
  }

  private List<Path> exportJava() {
    if (!JavaExport.isPackageName(packageName)) {
      throw misuse("'" + packageName + "' is not the name of a Java package");
    }
    SuiteFolder folder =
        directory == null ? SuiteFolder.besides(modelPath()) : SuiteFolder.at(directory);
    boolean hasSuite = directory != null || folder.exists();
    ModelOptions recorded =
        hasSuite ? folder.read().model().optionsFor(source()) : ModelOptions.NONE;
    JavaExport export = new JavaExport(load(recorded.overriddenBy(flags.options(modelPath()))));
    if (hasSuite) {
      export.addTests(folder);
    } else {
      session()
          .err()
          .println("There is no suite in " + folder.path() + ", so no tests are exported.");
    }
    export.warnings().forEach(session()::report);
    return export.write(out, packageName);
  }
}
