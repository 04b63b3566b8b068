package org.covey.frontend;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.c.CProgram;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Rule;
import org.covey.core.source.Setting;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.RelativePaths;
import org.covey.language.source.Source;
import org.covey.simulink.SimulinkOptions;

/** Loads a model of any kind, by its file's extension. */
public final class ModelLoader {
  private ModelLoader() {}

  /** Whether the extension is a model's. */
  public static boolean reads(Path file) {
    return FrontEnd.find(file.toString()).isPresent();
  }

  /** Throws an {@link InputException} with all the errors that the front end finds. */
  public static LoadedModel load(ModelSource source, ModelOptions options) {
    return load(source, options, CancellationToken.NEVER);
  }

  /** The same, but it may throw a {@link CancellationException} once the token is cancelled. */
  public static LoadedModel load(
      ModelSource source, ModelOptions options, CancellationToken cancellation) {
    FrontEnd frontEnd = frontEndOf(source);
    String checksum = source.checksum();
    if (!frontEnd.hasImportOptions() && !options.simulink().equals(SimulinkOptions.NONE)) {
      throw FileErrors.of(
          source.path(),
          Setting.CHART
              + ", "
              + Setting.PARAM
              + " and the other options for Simulink apply only to a .slx or .mdl file");
    } else if (!frontEnd.hasSetUp() && !options.c().equals(CSettings.NONE)) {
      throw FileErrors.of(
          source.path(),
          Setting.STEP
              + ", "
              + Setting.INIT
              + " and the other options for C apply only to a .c file");
    }
    FrontEnd.Loading loaded = frontEnd.load(source, options, cancellation);
    Path model = source.path();
    Map<String, String> others = new TreeMap<>();
    Stream.concat(loaded.files().stream(), RequirementsFile.existing(model).stream())
        .forEach(
            file -> others.put(RelativePaths.besides(model, file), ModelSource.checksumOf(file)));
    return new LoadedModel(
        source,
        checksum,
        others,
        options,
        loaded.machine(),
        loaded.warnings(),
        loaded.rules(),
        loaded.labels());
  }

  /** The model with its own ranges for these inputs, whatever its options say. */
  public static LoadedModel withoutRanges(LoadedModel model, Predicate<Variable> inputs) {
    Map<String, String> ranges = new LinkedHashMap<>(model.options().ranges());
    model.machine().inputs().stream()
        .map(Port::variable)
        .filter(inputs)
        .forEach(input -> ranges.remove(input.name()));
    return ranges.equals(model.options().ranges())
        ? model
        : load(model.source(), model.options().withRanges(ranges));
  }

  /** A valid model in the language, or a spreadsheet or Simulink model translated to one. */
  public record Parsed(
      Source source,
      Machine machine,
      List<Problem> warnings,
      List<Path> files,
      Supplier<List<Rule>> rules,
      Map<String, String> labels) {}

  /** Refuses a model that is not shown in the language. */
  public static Parsed parse(ModelSource source) {
    return frontEndOf(source).parse(source, SimulinkOptions.NONE);
  }

  private static FrontEnd frontEndOf(ModelSource source) {
    if (!reads(source.path())) {
      throw FileErrors.of(
          source.path(),
          switch (source.extension()) {
            case "xls", "xlsm", "ods" -> "save this spreadsheet as .xlsx or .csv";
            default ->
                CProgram.isCPlusPlus(source.path())
                    ? CProgram.NOT_C
                    : "a model is a .covey, .csv, .xlsx, .c, .h, .slx or .mdl file";
          });
    }
    return FrontEnd.of(source);
  }
}
