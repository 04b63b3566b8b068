package org.covey.engine.requirement;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/** Which of a model's signals the parts of a property read. */
record ReadSignals(Machine plain, TemporalProperty property) {
  /** Those that these atoms read in the same step, in the order in which they do. */
  Set<Port> of(List<Temporal.Atom> atoms) {
    return in(atoms.stream().map(Temporal.Atom::value));
  }

  /** The same, with all that the property remembers if they read any of its memory. */
  Set<Port> behind(List<Temporal.Atom> atoms) {
    Set<Port> ports = of(atoms);
    Map<Procedure, Stmt> bodies = property.procedures();
    Set<Variable> memory = Footprint.of(property.before(), bodies).writes();
    memory.addAll(Footprint.of(property.after(), bodies).writes());
    if (atoms.stream()
        .anyMatch(
            atom -> !Collections.disjoint(memory, Footprint.of(atom.value(), bodies).reads()))) {
      ports.addAll(in(Stream.of(property.after())));
      ports.removeIf(port -> memory.contains(port.variable()));
    }
    return ports;
  }

  /** With those that it remembers for later steps. */
  Set<Port> all() {
    return in(
        Stream.concat(
            property.formula().atoms().stream().map(Temporal.Atom::value),
            Stream.of(property.before(), property.after())));
  }

  private Set<Port> in(Stream<? extends Node> code) {
    Set<Variable> known = Set.copyOf(plain.layout().variables());
    Set<Port> ports = new LinkedHashSet<>();
    code.flatMap(this::withCalled)
        .flatMap(part -> Trees.find(part, Expr.Load.class).stream())
        .filter(load -> known.contains(load.variable()))
        .filter(load -> load.variable().role() != Variable.Role.CONSTANT)
        .forEach(
            load -> {
              Variable variable = load.variable();
              int element = load.fixedElement();
              ports.addAll(
                  element < 0
                      ? Port.of(variable)
                      : List.of(new Port(variable.nameOf(element), variable, element)));
            });
    return ports;
  }

  private Stream<Node> withCalled(Node code) {
    Map<Procedure, Stmt> bodies = property.procedures();
    return Stream.concat(
        Stream.of(code),
        Trees.calledFrom(code, bodies).stream().filter(bodies::containsKey).map(bodies::get));
  }
}
