package org.covey.language.external;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;

/** Gives the language the machine of a C controller, since it knows no C itself. */
@FunctionalInterface
public interface ControllerLoader {
  /** For callers that look at the text alone. */
  ControllerLoader NONE =
      (file, step, init) -> {
        throw new InputException(Location.of(file.toString(), 1, 1), "C files are not read here");
      };

  /** The files are all that were read. */
  record Loaded(Machine machine, List<Problem> warnings, List<Path> files) {}

  /**
   * An empty step or init leaves the choice to the file's settings.
   *
   * @throws InputException if the controller is unusable
   */
  Loaded load(Path file, String step, String init);
}
