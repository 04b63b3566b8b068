package org.covey.frontend;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.core.source.Rule;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader.Parsed;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.SheetText;
import org.covey.simulink.SimulinkOptions;

/** All that depends on the kind of a model's file. The defaults are those of a text file. */
public interface FrontEnd {
  /** By the extension. Empty if it is not a model's. */
  static Optional<FrontEnd> find(String file) {
    return Optional.ofNullable(
        switch (FilenameUtils.getExtension(file).toLowerCase(Locale.ROOT)) {
          case "covey" -> new LanguageFrontEnd();
          case "csv", "xlsx" -> new SheetFrontEnd();
          case "slx", "mdl" -> new SimulinkFrontEnd();
          case "c", "h" -> new CFrontEnd();
          default -> null;
        });
  }

  /** A file that is no model is shown as plain text, and {@link ModelLoader} refuses it. */
  static FrontEnd of(String file) {
    return find(file).orElseGet(LanguageFrontEnd::new);
  }

  static FrontEnd of(ModelSource source) {
    return of(source.path().toString());
  }

  /** A model's machine, with its mutants, and the further files that it was read from. */
  record Loading(
      Machine machine,
      List<Problem> warnings,
      List<Path> files,
      Supplier<List<Rule>> rules,
      Map<String, String> labels) {}

  /** May throw a {@link CancellationException} once the token is cancelled. */
  Loading load(ModelSource source, ModelOptions options, CancellationToken cancellation);

  /** Refuses a model that {@link #isShownInLanguage is not shown in the language}. */
  Parsed parse(ModelSource source, SimulinkOptions options);

  /**
   * Gives the warnings of the model with these requirements in the place of its file's, or throws
   * its errors. The consumer first gets a text in the language that declares the model's names.
   */
  List<Problem> checkRequirements(
      ModelSource source, RequirementFiles beside, Consumer<String> names);

  /** The files that belong to the model by their names, whether they exist or not. */
  List<Path> companions(Path model);

  /**
   * Whether the file, or its settings, say that it is a model. Most spreadsheets and C files are
   * not.
   */
  default boolean isMeantAsModel(Path file) {
    return true;
  }

  /** Whether such a model may read the file, going by its name. Its companions need not count. */
  boolean mayRead(Path file);

  /** What a reader is shown. */
  default String text(ModelSource source, ModelOptions options) {
    return source.lenientText();
  }

  /** The texts of the {@code .covey} file that stands for the model, and of its companions. */
  default Map<Path, String> imported(ModelSource source, ModelOptions options, Path out) {
    throw FileErrors.of(
        source.path(), "only a .csv, .xlsx, .slx or .mdl file is imported; use this one as it is");
  }

  /** The grids in which the model's places lie, if they {@link #hasCells are cells}. */
  default List<SheetText> sheets(ModelSource source) {
    return List.of();
  }

  /** A problem, with its place if that helps the model's author to find it. */
  default String describe(Problem problem) {
    return problem.toString();
  }

  /** Whether a place is a cell, and not a stretch of the {@link #text}. */
  default boolean hasCells() {
    return false;
  }

  /** Whether the {@link #text} is a translation of the file, and so cannot be edited. */
  default boolean isTranslated() {
    return false;
  }

  /** Whether the {@link #text} is in Covey's language, and so has an outline, charts and tables. */
  default boolean isShownInLanguage() {
    return true;
  }

  /** Whether it is code that can be bound to another model, and run that model's suite. */
  default boolean canImplement() {
    return false;
  }

  /** Whether the user has to say what its step and its inputs are, in {@link ModelOptions#c}. */
  default boolean hasSetUp() {
    return false;
  }

  /** Whether {@link ModelOptions#simulink} chooses what is read of it. */
  default boolean hasImportOptions() {
    return false;
  }

  /** Whether the file itself is written in the language, and so can state its requirements. */
  default boolean isWrittenInLanguage() {
    return isShownInLanguage() && !isTranslated();
  }
}
