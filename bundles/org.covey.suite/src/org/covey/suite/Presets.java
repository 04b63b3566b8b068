package org.covey.suite;

import java.util.LinkedHashMap;
import java.util.Map;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.jspecify.annotations.Nullable;

/** A test's {@code initial}: the state that its model leaves free, pinned or not. */
final class Presets {
  private Presets() {}

  static Map<String, Object> write(LoadedModel model, Stimulus stimulus) {
    Map<String, Object> initial =
        ValueText.toJson(model.machine().presets(), stimulus.presetValues());
    for (Port port : state(model.machine()).values()) {
      if (model.options().initial().containsKey(port.variable().name())) {
        initial.put(
            port.name(), ValueText.toJson(port.domain(), port.variable().initial(port.element())));
      }
    }
    return initial;
  }

  /** Each nearest to zero. */
  static long[] simplest(Machine machine) {
    return machine.presets().stream().mapToLong(port -> port.domain().simplest()).toArray();
  }

  /** Throws an {@link IllegalArgumentException} if the model cannot start so. */
  static long[] read(Machine machine, Map<String, Object> initial) {
    Map<String, Port> state = state(machine);
    initial.forEach(
        (name, value) -> {
          Port port = state.get(name);
          if (port == null) {
            throw new IllegalArgumentException(
                "\"initial\" sets '" + name + "', which the model does not have");
          }
          long fixed = port.variable().initial(port.element());
          if (!port.variable().startsFree() && parse(port, value) != fixed) {
            throw new IllegalArgumentException(
                "\"initial\" sets '%s' to %s, but the model starts it at %s"
                    .formatted(name, value, port.domain().format(fixed)));
          }
        });
    return machine.presets().stream()
        .mapToLong(port -> parse(port, initial.get(port.name())))
        .toArray();
  }

  private static long parse(Port port, @Nullable Object value) {
    if (value == null) {
      throw new IllegalArgumentException(
          "the model leaves '" + port.name() + "' free; give it under \"initial\"");
    }
    try {
      return ValueText.parseWithin(port.domain(), value.toString());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(port.name() + ": " + e.getMessage(), e);
    }
  }

  private static Map<String, Port> state(Machine machine) {
    Map<String, Port> ports = new LinkedHashMap<>();
    ValueText.stateOf(machine).forEach(port -> ports.put(port.name(), port));
    return ports;
  }
}
