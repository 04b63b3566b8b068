package org.covey.core.machine;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names for people, beside the ports' own, which files and options use. */
public final class PortLabels {
  private PortLabels() {}

  /**
   * By port. A vector's elements and a bus's members share its label. One that is another port's
   * label or name too is followed by the port's name.
   */
  public static Map<String, String> of(Machine machine, Map<String, String> given) {
    if (given.isEmpty()) {
      return Map.of();
    }
    Set<String> ports =
        Stream.concat(machine.inputs().stream(), machine.outputs().stream())
            .map(Port::name)
            .collect(Collectors.toSet());
    Map<String, String> labels = new HashMap<>();
    ports.forEach(
        port ->
            find(port, ports, given)
                .filter(label -> !label.equals(port))
                .ifPresent(label -> labels.put(port, label)));
    Map<String, Long> uses =
        Stream.concat(ports.stream(), labels.values().stream())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    labels.replaceAll(
        (port, label) -> uses.getOrDefault(label, 0L) > 1 ? label + " (" + port + ")" : label);
    return labels;
  }

  /** A name's own label, or that of what it is a part of. None of the names is part of another. */
  public static Optional<String> find(String name, Set<String> names, Map<String, String> given) {
    for (int end = name.length();
        end > 0;
        end = Math.max(name.lastIndexOf('.', end - 1), name.lastIndexOf('[', end - 1))) {
      String whole = name.substring(0, end);
      if (given.containsKey(whole) && (whole.equals(name) || !names.contains(whole))) {
        return Optional.of(given.get(whole) + name.substring(end));
      }
    }
    return Optional.empty();
  }

  /** A port's name after its label, if it has one: {@code speed (In1)}. */
  public static String describe(String port, Map<String, String> labels) {
    String label = labels.getOrDefault(port, port);
    // A label that two ports would share holds the port's name already.
    return label.equals(port) || label.endsWith("(" + port + ")")
        ? label
        : label + " (" + port + ")";
  }
}
