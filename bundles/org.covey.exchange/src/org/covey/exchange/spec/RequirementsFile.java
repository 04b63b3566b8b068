package org.covey.exchange.spec;

import java.nio.file.Path;
import java.util.Optional;
import org.covey.exchange.model.ModelSource;

/** The assumptions, invariants and tags of a model whose own file has no place for them. */
public final class RequirementsFile {
  /** The text of a new file. */
  public static final String TEMPLATE =
      """
      // Assumptions, invariants and requirement tags for the model of the same name. For example:
      //   assume smooth @REQ-1: change(speed) <= 5
      //   invariant safe @REQ-2: speed == 0 || door == 0
      //   tag open_door @REQ-3
      """;

  private RequirementsFile() {}

  /** Where the file is or would be; a {@code .covey} model has none. */
  public static Optional<Path> of(Path model) {
    return ModelSource.of(model).extension().equals("covey")
        ? Optional.empty()
        : Optional.of(model.resolveSibling(model.getFileName() + ".requirements"));
  }
}
