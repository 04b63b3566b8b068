package org.covey.exchange.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.covey.c.CProgram;
import org.covey.c.CSettings;
import org.covey.c.CSettingsFile;
import org.covey.c.Controller;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.sheet.SheetImport;
import org.covey.language.Language;
import org.covey.language.Lowered;
import org.covey.language.Source;

/** Loads a model of any kind, by its file's extension. */
public final class ModelLoader {
  private ModelLoader() {}

  /** Whether the extension is a model's. */
  public static boolean reads(Path file) {
    return Set.of("covey", "csv", "xlsx", "c").contains(ModelSource.of(file).extension());
  }

  /** Throws an {@link InputException} with all the errors that the front end finds. */
  public static LoadedModel load(ModelSource source, ModelOptions options) {
    requireReadable(source);
    String checksum = source.checksum();
    if (source.extension().equals("c")) {
      CSettings settings =
          CSettingsFile.read(source.path())
              .overriddenBy(options.c())
              .overriddenBy(CSettings.of("", options.ranges()));
      Controller controller =
          (source.unsavedText() == null
                  ? CProgram.parse(source.path(), settings)
                  : CProgram.parse(source.path(), source.text(), settings))
              .lower();
      Machine machine =
          Overrides.apply(source.path(), controller.machine(), Map.of(), options.initial());
      return new LoadedModel(source, checksum, options, machine, controller.warnings());
    } else if (!options.c().equals(CSettings.NONE)) {
      throw FileErrors.of(
          source.path(), "--step, --init and the other options for C apply only to a .c file");
    }
    Parsed parsed = parse(source);
    Machine machine =
        Overrides.apply(source.path(), parsed.machine(), options.ranges(), options.initial());
    return new LoadedModel(source, checksum, options, machine, parsed.warnings());
  }

  /** A valid model in the language, or a spreadsheet translated to one. */
  public record Parsed(Source source, Machine machine, List<Problem> warnings) {}

  /** For a model that is not C. */
  public static Parsed parse(ModelSource source) {
    requireReadable(source);
    if (source.extension().equals("c")) {
      throw FileErrors.of(
          source.path(), "this works on a .covey, .csv or .xlsx model, and not on C");
    } else if (source.isSpreadsheet()) {
      SheetImport sheets = SheetImport.of(source);
      return lower(sheets.parse(), sheets::explain);
    }
    return lower(Language.parse(source.path().toString(), source.text()), UnaryOperator.identity());
  }

  private static Parsed lower(Source source, UnaryOperator<List<Problem>> explain) {
    Lowered lowered = Language.lower(source);
    List<Problem> problems = explain.apply(lowered.problems());
    Machine machine =
        lowered
            .machine()
            .orElseThrow(
                () -> new InputException(problems.stream().filter(Problem::isError).toList()));
    return new Parsed(source, machine, problems);
  }

  private static void requireReadable(ModelSource source) {
    if (!reads(source.path())) {
      throw FileErrors.of(
          source.path(),
          switch (source.extension()) {
            case "slx", "mdl" ->
                "Simulink models are not supported yet; write the chart as a .covey model";
            case "xls", "xlsm", "ods" -> "save this spreadsheet as .xlsx or .csv";
            default -> "a model is a .covey, .csv, .xlsx or .c file";
          });
    }
  }
}
