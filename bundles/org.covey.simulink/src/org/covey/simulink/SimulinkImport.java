package org.covey.simulink;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.task.DeepTask;
import org.covey.simulink.code.BlockMap;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.diagram.InnerSignals;
import org.covey.simulink.file.ModelReader;

/**
 * A Simulink model as {@code .covey} text. Every command runs that text, so an imported model
 * cannot differ from the original.
 *
 * @param map leads from the text back to the blocks
 * @param labels telling names for inputs and outputs such as {@code In1}
 * @param layout the text of a layout file with the author's positions
 * @param companions the project's files that anything was taken from
 */
public record SimulinkImport(
    String text,
    BlockMap map,
    InnerSignals signals,
    Map<String, String> labels,
    String layout,
    List<Problem> warnings,
    List<Path> companions) {

  /** Throws an {@link InputException} that lists all that is not supported. */
  public static SimulinkImport of(Path path, byte[] content, SimulinkOptions options) {
    return of(path, content, options, Set.of());
  }

  /** The same, where each test chooses these workspace variables, if the model reads them. */
  public static SimulinkImport of(
      Path path, byte[] content, SimulinkOptions options, Set<String> free) {
    return DeepTask.call(
        "covey-import", () -> new ImportAttempt(path, content, options, free).result());
  }

  /** Whether the file holds only parts for models. What cannot be read is not known to. */
  public static boolean isLibrary(Path path, byte[] content) {
    try {
      return DeepTask.call("covey-import", () -> ModelReader.read(path, content))
          .properties()
          .kind()
          .matches(".*(Library|Subsystem)");
    } catch (Refusal unreadable) {
      return false;
    }
  }
}
