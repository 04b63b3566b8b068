package org.covey.engine.testing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;

/** Runs a small machine on every input in every state that it can reach. */
public final class StateSpace {
  private static final int MOST_STATES = 1500;

  private final Coverage coverage = new Coverage();
  private final Set<List<Long>> states = new HashSet<>();
  private final Deque<long[]> pending = new ArrayDeque<>();

  public StateSpace(Machine machine) {
    this(machine, MOST_STATES);
  }

  public StateSpace(Machine machine, int mostStates) {
    Interpreter interpreter = new Interpreter(machine);
    for (long[] presets : combinations(machine.presets())) {
      arrive(interpreter, interpreter.reset(presets, coverage));
    }
    List<long[]> inputs = combinations(machine.inputs());
    while (!pending.isEmpty() && states.size() < mostStates) {
      long[] snapshot = pending.pop();
      for (long[] values : inputs) {
        interpreter.restore(snapshot);
        arrive(interpreter, interpreter.step(values, coverage));
      }
    }
  }

  private void arrive(Interpreter interpreter, Outcome outcome) {
    if (outcome.isRunning() && states.add(Arrays.stream(interpreter.snapshot()).boxed().toList())) {
      pending.add(interpreter.snapshot());
    }
  }

  /** Every way to give the ports a value. A float has only its least. */
  public static List<long[]> combinations(List<Port> ports) {
    List<long[]> all = List.of(new long[0]);
    for (Port port : ports) {
      Domain domain = port.domain();
      long high = domain.type().isFloat() ? domain.low() : domain.high();
      all =
          all.stream()
              .flatMap(
                  start ->
                      LongStream.rangeClosed(domain.low(), high)
                          .mapToObj(
                              value ->
                                  LongStream.concat(Arrays.stream(start), LongStream.of(value))
                                      .toArray()))
              .toList();
    }
    return all;
  }

  public BitSet covered() {
    return coverage.goals;
  }

  public Set<List<Long>> states() {
    return states;
  }

  /** Whether the states were few enough to visit them all. */
  public boolean isComplete() {
    return pending.isEmpty();
  }
}
