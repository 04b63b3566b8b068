package org.covey.api;

import java.nio.file.Path;
import java.util.Objects;

/**
 * A model to write as source code.
 *
 * @param model any but a C file; if a suite lies beside it, it is read with that suite's options
 * @param folder where the files go; a file that Covey did not write is never replaced
 */
public record CodeRequest(Path model, Path folder) {
  public CodeRequest {
    Objects.requireNonNull(model);
    Objects.requireNonNull(folder);
  }
}
