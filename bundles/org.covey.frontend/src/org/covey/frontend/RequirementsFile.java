package org.covey.frontend;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.SideFile;

/**
 * The requirements, assumptions, invariants and tags of a model whose own file has no place for
 * them.
 */
public final class RequirementsFile {
  /** The text of a new file. */
  public static final String TEMPLATE =
      """
      // Requirements, assumptions, invariants and tags for the model of the same name. For example:
      //   requirement REQ-3 "The door opens.": upon call the lift shall within 5 ticks satisfy open
      //   assume smooth @REQ-1: change(speed) <= 5
      //   invariant safe @REQ-2: speed == 0 || door == 0
      //   tag open_door @REQ-3
      """;

  private RequirementsFile() {}

  /** Where the file is or would be; a {@code .covey} model has none. */
  public static Optional<Path> of(Path model) {
    return FrontEnd.of(model.toString()).isWrittenInLanguage()
        ? Optional.empty()
        : Optional.of(model.resolveSibling(model.getFileName() + ".requirements"));
  }

  /** Empty if the model has no such file. */
  private static Optional<SideFile> read(Path model) {
    return existing(model).map(file -> new SideFile(file.toString(), ModelSource.of(file).text()));
  }

  /** The translation of a model, and then the text of its file if it has one. */
  static String appendTo(String translation, Path model) {
    return read(model).map(side -> side.after(translation)).orElse(translation);
  }

  public static Optional<Path> existing(Path model) {
    return of(model).filter(Files::exists);
  }
}
