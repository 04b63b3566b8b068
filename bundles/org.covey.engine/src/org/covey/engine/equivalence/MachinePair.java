package org.covey.engine.equivalence;

import java.util.List;
import org.covey.core.machine.Variable;

/**
 * Two machines, and how their inputs and outputs are joined.
 *
 * @param shared the scalar inputs and presets that a run of both chooses
 */
public record MachinePair(
    List<Variable> shared, Counterpart first, Counterpart second, List<OutputPair> outputs) {}
