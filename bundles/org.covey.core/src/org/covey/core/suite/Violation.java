package org.covey.core.suite;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.analysis.Footprint;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Port;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * The first step of a run after which an invariant does not hold.
 *
 * @param values of what its condition reads, each as {@code name = value}
 */
public record Violation(Claim invariant, long step, List<String> values) {
  private static final int MOST_VALUES = 12;

  /** Replays the stimulus in the interpreter. The machine is as its front end made it. */
  public static List<Violation> in(Machine machine, Stimulus run) {
    List<Monitor> monitors = machine.specification().monitors();
    return monitors.isEmpty() ? List.of() : new InvariantWatch(machine, monitors).violationsIn(run);
  }

  /** The verdict that this breach gives, in this run. */
  public InvariantVerdict refuting(Stimulus run) {
    return new InvariantVerdict(
        invariant,
        InvariantVerdict.Result.REFUTED,
        "It is " + describe() + ".",
        Optional.of(run.cutTo(step)));
  }

  static Violation of(Monitor monitor, long step, Interpreter interpreter) {
    // The counters of past operators mean nothing to the user.
    Set<Variable> own = Footprint.of(monitor.after(), monitor.procedures()).writes();
    Set<Port> read = new LinkedHashSet<>();
    Trees.forEach(
        monitor.condition(),
        node -> {
          if (node instanceof Expr.Load load && load.index() instanceof Expr.Const index) {
            int element = (int) index.value();
            read.add(new Port(load.variable().nameOf(element), load.variable(), element));
          }
        });
    return new Violation(
        monitor.invariant(),
        step,
        read.stream()
            .filter(port -> !own.contains(port.variable()))
            .limit(MOST_VALUES)
            .map(port -> port.name() + " = " + port.domain().format(interpreter.valueOf(port)))
            .toList());
  }

  /** For example {@code broken after step 3, where speed = 5}. */
  public String describe() {
    return "broken after step "
        + step
        + (values.isEmpty() ? "" : ", where " + String.join(", ", values));
  }
}
