package org.covey.core.monitor;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitors;
import org.covey.core.machine.Stmt;

/** Puts the monitors of requirements into a machine's code. */
public final class MonitoredMachine {
  private MonitoredMachine() {}

  /**
   * The machine with the same inputs and outputs, which sets the monitors' signals in each step.
   *
   * @param keepsGoals if not, the machine's own probes are taken out
   * @param atEndOfStep code that reads a monitor's signals, such as probes
   */
  public static Machine of(
      Machine machine,
      List<RequirementMonitor> monitors,
      boolean keepsGoals,
      Function<RequirementMonitor, Stmt> atEndOfStep) {
    Machine.Builder builder =
        Monitors.around(
            machine,
            monitors.stream().map(RequirementMonitor::before).toList(),
            monitors.stream()
                .flatMap(monitor -> Stream.of(monitor.update(), atEndOfStep.apply(monitor)))
                .toList(),
            keepsGoals);
    monitors.forEach(monitor -> monitor.procedures().forEach(builder::define));
    return builder.build();
  }
}
