package org.covey.core.machine;

import java.util.Map;

/** Names for people, beside the ports' own, which files and options use. */
public final class PortLabels {
  private PortLabels() {}

  /** A port's name after its label, if it has one: {@code speed (In1)}. */
  public static String describe(String port, Map<String, String> labels) {
    String label = labels.getOrDefault(port, port);
    // A label that two ports would share holds the port's name already.
    return label.equals(port) || label.endsWith("(" + port + ")")
        ? label
        : label + " (" + port + ")";
  }
}
