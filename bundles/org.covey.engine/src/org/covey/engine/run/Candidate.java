package org.covey.engine.run;

import java.util.BitSet;
import java.util.List;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Stimulus;

/**
 * A test before it is chosen for a suite. Its sets are never changed.
 *
 * @param covered the goals that it covers
 * @param caveats the table defects that it passes through, and the fault that it ends in
 */
public record Candidate(
    Stimulus stimulus,
    BitSet covered,
    Outcome outcome,
    List<String> caveats,
    String pathCondition) {
  public boolean isClean() {
    return caveats.isEmpty();
  }
}
