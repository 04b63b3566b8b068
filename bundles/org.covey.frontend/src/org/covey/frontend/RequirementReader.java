package org.covey.frontend;

import java.util.List;
import java.util.Optional;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.ModelSource;

/** Reads the requirements of a file that is not written in the language. */
public interface RequirementReader {
  /** Throws an {@link InputException} that names the place of what is wrong. */
  List<WrittenRequirement> read(ModelSource source);

  /** By the extension. Empty if no reader knows it. */
  static Optional<RequirementReader> find(ModelSource source) {
    return Optional.empty();
  }
}
