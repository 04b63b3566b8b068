package org.covey.frontend;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.covey.core.machine.Machine;
import org.covey.core.machine.PortLabels;
import org.covey.core.source.Problem;
import org.covey.core.source.Rule;
import org.covey.frontend.file.ModelSource;

/**
 * A model, lowered and ready to run.
 *
 * @param checksum of the content that was lowered, which the file may no longer have
 * @param others the checksums of its further files, by their paths from the model's folder
 * @param rules worked out on demand, from the content that was lowered
 * @param labels what to show for the inputs and outputs whose own names say nothing
 */
public record LoadedModel(
    ModelSource source,
    String checksum,
    Map<String, String> others,
    ModelOptions options,
    Machine machine,
    List<Problem> warnings,
    Supplier<List<Rule>> rules,
    Map<String, String> labels) {

  /** An input's or output's name for a reader, as in {@code speed (In1)}. */
  public String describe(String port) {
    return PortLabels.describe(port, labels);
  }
}
