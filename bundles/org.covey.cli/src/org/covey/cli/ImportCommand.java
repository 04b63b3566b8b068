package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.Request;
import org.covey.frontend.ModelOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    header =
        "Converts a spreadsheet or a Simulink model to a .covey model, or imports requirements.",
    description =
        "The other commands read these as they are; import one to go on editing it in Covey. Requirements come from .csv, .xlsx, .reqif, .reqifz or FRET's .json. Importing them again updates their texts, and keeps the formulas written since unless --force is given.",
    footer = {
      "  covey import examples/tables/vertical.csv --out vertical.covey",
      "  covey import examples/stair_light.mdl --out stair_light.covey",
      "  covey import examples/cruise/cruise.csv --out cruise.requirements"
    })
final class ImportCommand extends ModelCommand {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The .covey file to write, or the .requirements file to write or update.")
  private Path out;

  @Option(
      names = "--component",
      paramLabel = "NAME",
      description = "FRET: only the requirements of this component. Repeatable.")
  private List<String> components = new ArrayList<>();

  @Mixin private Overwrite overwrite;
  @Mixin private SimulinkFlags simulink = new SimulinkFlags();

  @Override
  Request request() {
    return new Request.Import(
        source(),
        ModelOptions.NONE.withSimulink(simulink.options(source().path())),
        out,
        components,
        overwrite.force);
  }
}
