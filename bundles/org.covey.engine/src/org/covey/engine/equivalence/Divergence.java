package org.covey.engine.equivalence;

import java.util.List;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Stimulus;

/**
 * A run in whose last step two machines part: in how they end it, or else in their outputs.
 *
 * @param outputs those that differ
 */
public record Divergence(Ending first, Ending second, List<Values> outputs) {
  /** What one machine was given, in its own inputs, and how its last step ended. */
  public record Ending(Stimulus trace, Outcome outcome) {}

  /** What two outputs were after that step. */
  public record Values(OutputPair pair, long first, long second) {}

  /** Zero if they part at reset. */
  public long steps() {
    return first.trace().steps();
  }
}
