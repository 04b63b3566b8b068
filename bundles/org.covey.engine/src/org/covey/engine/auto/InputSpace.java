package org.covey.engine.auto;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.analysis.DataFlow;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/** What a test may choose: the inputs and, numbered after them, the presets. Never changed. */
final class InputSpace {
  final List<Port> ports;
  final int inputCount;

  /** The inputs that the code reads, which in a slice may be few. */
  final int[] read;

  final DataFlow flow;
  final ValueDictionary dictionary;

  InputSpace(Machine machine) {
    ports = DataFlow.knobsOf(machine);
    inputCount = machine.inputs().size();
    Set<Variable> named = new HashSet<>();
    Trees.find(machine, Expr.Load.class).forEach(load -> named.add(load.variable()));
    read =
        IntStream.range(0, inputCount)
            .filter(i -> named.contains(ports.get(i).variable()))
            .toArray();
    flow = new DataFlow(machine);
    dictionary = new ValueDictionary(machine, flow);
  }
}
