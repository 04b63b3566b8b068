package org.covey.core.suite;

import java.util.List;

/**
 * A test and what it covers. Its expected outputs come from replaying it.
 *
 * @param pathCondition in the model's names, or empty if the engine that made it knows none
 * @param caveats what a reader should know, such as that it passes through a table's gap
 */
public record TestCase(
    String name, Stimulus stimulus, Replay replay, String pathCondition, List<String> caveats) {
  public TestCase {
    caveats = List.copyOf(caveats);
  }
}
