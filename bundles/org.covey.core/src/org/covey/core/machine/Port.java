package org.covey.core.machine;

import java.util.List;
import java.util.stream.IntStream;

/** One scalar that a test sets or checks, under the name of its column. */
public record Port(String name, Variable variable, int element) {
  /** A port for each element. */
  public static List<Port> of(Variable variable) {
    return IntStream.range(0, variable.length())
        .mapToObj(element -> new Port(variable.nameOf(element), variable, element))
        .toList();
  }

  public Domain domain() {
    return variable.domain();
  }
}
