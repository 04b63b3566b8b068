package org.covey.engine.auto;

import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;

/** What a test may choose: the inputs and, numbered after them, the presets. Never changed. */
final class Knobs {
  final List<Port> ports;
  final int inputCount;
  final Flow flow;
  final Dictionary dictionary;

  Knobs(Machine machine) {
    ports = Flow.knobsOf(machine);
    inputCount = machine.inputs().size();
    flow = new Flow(machine);
    dictionary = new Dictionary(machine, flow);
  }
}
