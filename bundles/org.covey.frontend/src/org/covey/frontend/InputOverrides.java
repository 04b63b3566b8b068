package org.covey.frontend;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Setting;
import org.covey.frontend.file.FileErrors;

/** Gives a machine's inputs and free parameters other ranges, and pins state that starts free. */
final class InputOverrides extends Rewriter {
  private final Path file;
  private final Machine machine;
  private final Map<Variable, Variable> replaced = new HashMap<>();

  private InputOverrides(Path file, Machine machine) {
    this.file = file;
    this.machine = machine;
  }

  static Machine apply(
      Path file, Machine machine, Map<String, String> ranges, Map<String, String> initial) {
    InputOverrides overrides = new InputOverrides(file, machine);
    List<Port> ranged = ranges.isEmpty() ? List.of() : chosenByTests(machine);
    ranges.forEach(
        (name, text) -> overrides.replace(Setting.RANGE, ranged, name, v -> ranged(v, text)));
    initial.forEach(
        (name, text) ->
            overrides.replace(Setting.INITIAL, machine.presets(), name, v -> pinned(v, text)));
    return overrides.replaced.isEmpty() ? machine : overrides.rebuild();
  }

  /** A range on state that the model assigns would be one that it may leave. */
  private static List<Port> chosenByTests(Machine machine) {
    Set<Variable> assigned = new HashSet<>();
    for (Procedure entry : List.of(machine.reset(), machine.step())) {
      assigned.addAll(Footprint.of(machine.body(entry), machine.bodies()).writes());
    }
    return Stream.concat(
            machine.inputs().stream(),
            machine.presets().stream().filter(port -> !assigned.contains(port.variable())))
        .toList();
  }

  private void replace(
      Setting option, List<Port> ports, String name, UnaryOperator<Variable> change) {
    Map<String, Variable> known = new LinkedHashMap<>();
    ports.forEach(port -> known.put(port.variable().name(), port.variable()));
    Variable variable = known.get(name);
    if (variable == null) {
      String choices =
          known.isEmpty() ? "no variable of this model" : String.join(", ", known.keySet());
      throw FileErrors.of(
          file, "%s cannot set '%s'; it applies to %s".formatted(option, name, choices));
    }
    try {
      replaced.put(variable, change.apply(current(variable)));
    } catch (IllegalArgumentException e) {
      throw new InputException(variable.at(), option + " " + name + ": " + e.getMessage());
    }
  }

  private static Variable ranged(Variable input, String text) {
    Domain domain = input.domain();
    String[] ends = text.split("\\.\\.", -1);
    if (ends.length != 2) {
      throw new IllegalArgumentException("write the range as LOW..HIGH, not '" + text + "'");
    }
    long low = domain.parse(ends[0]);
    long high = domain.parse(ends[1]);
    Domain finite = Domain.of(domain.type());
    if (!finite.contains(low)
        || !finite.contains(high)
        || Relation.GT.test(domain.type(), low, high)) {
      throw new IllegalArgumentException("'" + text + "' needs finite ends, the lower first");
    }
    List<String> labels =
        domain.isEnumeration()
            ? LongStream.rangeClosed(low, high).mapToObj(domain::format).toList()
            : List.of();
    return input.withDomain(new Domain(domain.type(), low, high, labels));
  }

  private static Variable pinned(Variable state, String text) {
    long[] values = new long[state.length()];
    Arrays.fill(values, ValueText.parseWithin(state.domain(), text));
    return state.withInitial(values);
  }

  private Machine rebuild() {
    Structure drawn = machine.structure();
    Machine.Builder builder =
        Machine.builder(machine.name(), machine.reset(), machine.step())
            .period(machine.period().orElse(null))
            .goals(machine.goals())
            .constants(machine.constants())
            .specification(machine.specification().rewrittenBy(this))
            .structure(
                new Structure(
                    drawn.modes(),
                    drawn.edges(),
                    drawn.tables().stream().map(this::table).toList(),
                    drawn.instances()));
    machine.bodies().forEach((procedure, body) -> builder.define(procedure, stmt(body)));
    machine.layout().variables().forEach(variable -> builder.variable(current(variable)));
    machine
        .outputs()
        .forEach(
            port ->
                builder.output(new Port(port.name(), current(port.variable()), port.element())));
    return builder.build();
  }

  private Structure.Table table(Structure.Table table) {
    List<Structure.Rule> rules =
        table.rules().stream()
            .map(rule -> new Structure.Rule(rule.goal(), expr(rule.condition())))
            .toList();
    return new Structure.Table(table.name(), table.procedure(), rules, table.at());
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    return place instanceof Expr.Load load
        ? new Expr.Load(current(load.variable()), expr(load.index()), load.at())
        : place;
  }

  private Variable current(Variable variable) {
    return replaced.getOrDefault(variable, variable);
  }
}
