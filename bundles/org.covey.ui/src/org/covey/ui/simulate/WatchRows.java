package org.covey.ui.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.trace.ModelRun;

/** Lists what there is to see and to set at a step. */
final class WatchRows {
  private static final int MOST_ELEMENTS = 256;

  private final List<WatchRow> lines = new ArrayList<>();

  private final List<String> signals = new ArrayList<>();
  private final List<WatchRow> pinned = new ArrayList<>();
  private final SignalFilter filter;
  private int signalsShown;

  private WatchRows(SignalFilter filter) {
    this.filter = filter;
  }

  List<WatchRow> lines() {
    return lines;
  }

  /** Whether the filter lets them through or not. */
  List<String> signals() {
    return signals;
  }

  int signalsShown() {
    return signalsShown;
  }

  static WatchRows of(
      Simulator simulator, StepFrame frame, Set<String> breakpoints, SignalFilter filter) {
    Machine machine = frame.machine();
    long[] inputs = simulator.inputs();
    WatchRows all = new WatchRows(filter);
    if (frame.outcome() instanceof Outcome.Fault fault) {
      all.section(
          "The run ended in a fault",
          Stream.of(WatchRow.wide("At " + fault.at().inWords() + ": " + fault.message(), "")));
    } else if (frame.outcome() instanceof Outcome.Excluded excluded) {
      all.section("The step is not allowed", Stream.of(WatchRow.wide(excluded.message(), "")));
    } else if (!frame.outcome().isRunning()) {
      all.lines.add(WatchRow.heading("The run has ended"));
    }
    int top = all.lines.size();
    all.signalSection(
        "Inputs",
        each(
            machine.inputs(),
            (port, i) ->
                WatchRow.settable(port, inputs[i], value -> simulator.setInput(i, value))));
    if (!(frame.outcome() instanceof Outcome.Fault
        || frame.outcome() instanceof Outcome.Excluded)) {
      all.signalSection(
          simulator.implementationShown().isPresent() ? "The model's outputs" : "Outputs",
          each(machine.outputs(), (port, i) -> WatchRow.of(port, frame.outputs()[i])));
    }
    all.section(
        "Active states",
        frame.active().stream().map(mode -> WatchRow.wide(mode.path(), mode.goal().id())));
    all.section("Last step", frame.fired().stream().map(WatchRows::lineOf));
    all.section(
        "Guards",
        frame.guards().stream()
            .limit(MOST_ELEMENTS)
            .map(
                report ->
                    WatchRow.wide(report + "   " + report.guard().label(), report.guard().id())));
    all.section("Printed", frame.printed().lines().map(line -> WatchRow.wide(line, "")));
    all.signalSection("Variables", variables(frame));
    all.section(
        "Initial state",
        each(
            machine.presets(),
            (port, i) -> preset(simulator, frame.stimulus().presets(), port, i)));
    all.section(
        "Breakpoints",
        machine.goals().stream()
            .filter(goal -> breakpoints.contains(goal.id()))
            .map(WatchRows::lineOf));
    if (!all.pinned.isEmpty()) {
      all.pinned.add(0, WatchRow.heading("Pinned"));
      all.lines.addAll(top, all.pinned);
    }
    return all;
  }

  private static WatchRow lineOf(Goal goal) {
    return WatchRow.wide(
        (goal.criterion() == Criterion.COLUMN ? "column " : "") + goal.label(), goal.id());
  }

  private static WatchRow preset(Simulator simulator, List<Long> presets, Port port, int index) {
    return WatchRow.settable(
        port,
        presets.get(index),
        value -> {
          List<Long> changed = new ArrayList<>(presets);
          changed.set(index, value);
          simulator.reset(changed);
        });
  }

  private static Stream<WatchRow> variables(StepFrame frame) {
    Machine machine = frame.machine();
    return ModelRun.variablesOf(machine)
        .map(
            port ->
                WatchRow.of(
                    port,
                    frame.state()[machine.layout().slotOf(port.variable()) + port.element()]));
  }

  private static Stream<WatchRow> each(List<Port> ports, BiFunction<Port, Integer, WatchRow> line) {
    return IntStream.range(0, ports.size()).mapToObj(i -> line.apply(ports.get(i), i));
  }

  /** One step does not tell what never changes, so only the filter's words hide a row. */
  private void signalSection(String title, Stream<WatchRow> content) {
    List<WatchRow> rows = content.toList();
    rows.forEach(row -> signals.add(row.signal()));
    List<WatchRow> others = new ArrayList<>();
    for (WatchRow row : filter.apply(rows, WatchRow::signal, any -> true)) {
      (filter.isPinned(row.signal()) ? pinned : others).add(row.named(filter.label(row.signal())));
      signalsShown++;
    }
    section(title, others.stream());
  }

  private void section(String title, Stream<WatchRow> content) {
    List<WatchRow> rows = content.toList();
    if (!rows.isEmpty()) {
      lines.add(WatchRow.heading(title));
      lines.addAll(rows);
    }
  }
}
