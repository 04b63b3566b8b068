package org.covey.ui.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;

/** Lists what there is to see and to set at a step. */
final class Lines {
  private static final int MOST_ELEMENTS = 256;

  private final List<Line> lines = new ArrayList<>();

  private Lines() {}

  static List<Line> of(Simulator simulator, Frame frame, Set<String> breakpoints) {
    Machine machine = frame.machine();
    long[] inputs = simulator.inputs();
    Lines all = new Lines();
    if (frame.outcome() instanceof Outcome.Fault fault) {
      all.section(
          "The run ended in a fault",
          Stream.of(Line.wide("Line " + fault.at().line() + ": " + fault.message(), "")));
    } else if (frame.outcome() instanceof Outcome.Excluded excluded) {
      all.section("The step is not allowed", Stream.of(Line.wide(excluded.message(), "")));
    } else if (!frame.outcome().isRunning()) {
      all.lines.add(Line.heading("The run has ended"));
    }
    all.section(
        "Inputs",
        each(
            machine.inputs(),
            (port, i) -> Line.settable(port, inputs[i], value -> simulator.setInput(i, value))));
    if (!(frame.outcome() instanceof Outcome.Fault
        || frame.outcome() instanceof Outcome.Excluded)) {
      all.section(
          "Outputs",
          each(
              machine.outputs(),
              (port, i) -> Line.of(port.name(), port.domain().format(frame.outputs()[i]))));
    }
    all.section(
        "Active states",
        frame.active().stream().map(mode -> Line.wide(mode.path(), mode.goal().id())));
    all.section("Last step", frame.fired().stream().map(Lines::lineOf));
    all.section(
        "Guards",
        frame.guards().stream()
            .limit(MOST_ELEMENTS)
            .map(
                report -> Line.wide(report + "   " + report.guard().label(), report.guard().id())));
    all.section("Printed", frame.printed().lines().map(line -> Line.wide(line, "")));
    all.section("Variables", variables(frame));
    all.section(
        "Initial state",
        each(
            machine.presets(),
            (port, i) -> preset(simulator, frame.stimulus().presets(), port, i)));
    all.section(
        "Breakpoints",
        machine.goals().stream()
            .filter(goal -> breakpoints.contains(goal.id()))
            .map(Lines::lineOf));
    return all.lines;
  }

  private static Line lineOf(Goal goal) {
    return Line.wide(
        (goal.criterion() == Criterion.COLUMN ? "column " : "") + goal.label(), goal.id());
  }

  private static Line preset(Simulator simulator, List<Long> presets, Port port, int index) {
    return Line.settable(
        port,
        presets.get(index),
        value -> {
          List<Long> changed = new ArrayList<>(presets);
          changed.set(index, value);
          simulator.reset(changed);
        });
  }

  private static Stream<Line> variables(Frame frame) {
    Machine machine = frame.machine();
    Set<Variable> outputs =
        machine.outputs().stream().map(Port::variable).collect(Collectors.toSet());
    return machine.layout().variables().stream()
        .filter(
            variable ->
                variable.role() == Variable.Role.DATA || variable.role() == Variable.Role.TIMER)
        .filter(variable -> !outputs.contains(variable) && !variable.name().startsWith("$"))
        .flatMap(
            variable ->
                IntStream.range(0, Math.min(MOST_ELEMENTS, variable.length()))
                    .mapToObj(
                        i ->
                            Line.of(
                                variable.nameOf(i),
                                variable
                                    .domain()
                                    .format(
                                        frame.state()[machine.layout().slotOf(variable) + i]))));
  }

  private static Stream<Line> each(List<Port> ports, BiFunction<Port, Integer, Line> line) {
    return IntStream.range(0, ports.size()).mapToObj(i -> line.apply(ports.get(i), i));
  }

  private void section(String title, Stream<Line> content) {
    List<Line> rows = content.toList();
    if (!rows.isEmpty()) {
      lines.add(Line.heading(title));
      lines.addAll(rows);
    }
  }
}
