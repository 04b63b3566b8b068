package org.covey.engine.equivalence;

import java.util.Map;
import org.covey.core.machine.Port;

/**
 * How the states of two machines may be related between steps.
 *
 * @param sources the first machine's state for every element of some of the second's variables
 */
record StateGuess(Map<Port, Port> sources, ControlRelation controls) {
  static final StateGuess NONE = new StateGuess(Map.of(), ControlRelation.NONE);

  StateGuess withoutControls() {
    return new StateGuess(sources, ControlRelation.NONE);
  }
}
