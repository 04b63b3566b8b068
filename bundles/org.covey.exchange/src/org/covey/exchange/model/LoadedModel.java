package org.covey.exchange.model;

import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;

/**
 * A model, lowered and ready to run.
 *
 * @param checksum of the content that was lowered, which the file may no longer have
 */
public record LoadedModel(
    ModelSource source,
    String checksum,
    ModelOptions options,
    Machine machine,
    List<Problem> warnings) {}
