package org.covey.cli;

import java.nio.file.Path;
import org.covey.exchange.file.AtomicFiles;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.model.ModelOptions;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.sheet.SheetImport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    description = "Converts a spreadsheet's tables to a .covey model.",
    footer = "  covey import modes.xlsx --out modes.covey")
final class ImportCommand extends ModelCommand {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The .covey file to write.")
  private Path out;

  @Override
  public Integer call() {
    if (!ModelSource.of(out).extension().equals("covey")) {
      throw misuse("--out must name a .covey file");
    }
    load(ModelOptions.NONE);
    if (!source().isSpreadsheet()) {
      throw FileErrors.of(
          modelPath(), "only a .csv or .xlsx file is imported; use this one as it is");
    }
    AtomicFiles.write(out, SheetImport.toText(source()));
    session().out().println("Wrote " + out);
    return status(false);
  }
}
