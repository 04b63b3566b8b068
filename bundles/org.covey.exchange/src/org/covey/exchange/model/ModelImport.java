package org.covey.exchange.model;

import java.nio.file.Path;
import org.covey.exchange.file.AtomicFiles;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.sheet.SheetImport;
import org.covey.simulink.SimulinkImport;
import org.covey.simulink.SimulinkOptions;

/** Writes a spreadsheet or a Simulink model as a {@code .covey} file. */
public final class ModelImport {
  private ModelImport() {}

  /** A Simulink model's layout goes into the layout file beside it. */
  public static void write(ModelSource source, SimulinkOptions options, Path out) {
    if (source.isSpreadsheet()) {
      AtomicFiles.write(out, SheetImport.toText(source));
    } else if (source.isSimulink()) {
      SimulinkImport imported = SimulinkImport.of(source.path(), source.bytes(), options);
      AtomicFiles.write(
          out.resolveSibling(ModelSource.of(out).baseName() + ".layout"), imported.layout());
      AtomicFiles.write(out, imported.text());
    } else {
      throw FileErrors.of(
          source.path(),
          "only a .csv, .xlsx, .slx or .mdl file is imported; use this one as it is");
    }
  }
}
