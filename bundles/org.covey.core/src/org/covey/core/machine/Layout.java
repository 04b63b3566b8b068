package org.covey.core.machine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.Variable.Role;

/**
 * Where variables lie in one flat {@code long[]}: state, inputs, scratch, then constants. A
 * snapshot is therefore a copy of the first {@link #stateEnd} slots.
 */
public final class Layout {
  private static final int STATE = 0;
  private static final int INPUTS = 1;
  private static final int SCRATCH = 2;
  private static final int CONSTANTS = 3;

  private final List<Variable> variables;
  private final Map<Variable, Integer> slots = new HashMap<>();
  private final int[] ends = new int[CONSTANTS + 1];
  private final List<Port> inputs;
  private final List<Port> presets;

  Layout(Collection<Variable> declared) {
    variables = declared.stream().sorted(Comparator.comparingInt(Layout::region)).toList();
    List<Port> inputPorts = new ArrayList<>();
    List<Port> presetPorts = new ArrayList<>();
    for (Variable variable : variables) {
      slots.put(variable, size());
      for (int region = region(variable); region < ends.length; region++) {
        ends[region] = Math.addExact(ends[region], variable.length());
      }
      if (variable.role().isInput()) {
        inputPorts.addAll(Port.of(variable));
      } else if (variable.startsFree()) {
        presetPorts.addAll(Port.of(variable));
      }
    }
    inputs = List.copyOf(inputPorts);
    presets = List.copyOf(presetPorts);
  }

  private static int region(Variable variable) {
    Role role = variable.role();
    if (role.isState()) {
      return STATE;
    }
    if (role.isInput()) {
      return INPUTS;
    }
    return role == Role.SCRATCH ? SCRATCH : CONSTANTS;
  }

  /** In the order of their slots. */
  public List<Variable> variables() {
    return variables;
  }

  /** The slot of the variable's first element. */
  public int slotOf(Variable variable) {
    return Objects.requireNonNull(slots.get(variable), variable.name());
  }

  public int slotOf(Port port) {
    return slotOf(port.variable()) + port.element();
  }

  /** Where the state ends and the inputs start, in the order of {@link Machine#inputs}. */
  public int stateEnd() {
    return ends[STATE];
  }

  /** Where the inputs end and the scratch variables start. */
  public int inputsEnd() {
    return ends[INPUTS];
  }

  /** Where the scratch variables end and the constants start. */
  public int scratchEnd() {
    return ends[SCRATCH];
  }

  public int size() {
    return ends[CONSTANTS];
  }

  /** The memory before reset, given a value for each of {@link Machine#presets}. */
  public long[] initialMemory(long[] presetValues) {
    long[] memory = new long[size()];
    int slot = 0;
    for (Variable variable : variables) {
      for (int element = 0; element < variable.length(); element++) {
        memory[slot++] = variable.initial(element);
      }
    }
    for (int i = 0; i < presets.size(); i++) {
      memory[slotOf(presets.get(i))] = presetValues[i];
    }
    return memory;
  }

  List<Port> inputs() {
    return inputs;
  }

  List<Port> presets() {
    return presets;
  }
}
