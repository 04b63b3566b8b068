package org.covey.core.monitor;

import java.util.List;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Variable;

/**
 * Judges requirements on the rows of logs as they are read. A row holds until the next. One thread
 * may use it, for any number of logs.
 */
public final class LogMonitor {
  /** The name of the input that tells for how many nanoseconds a row holds. */
  public static final String ROW_LENGTH = "$row length";

  private final List<RowJudge> judges;
  private long step;

  /**
   * Watches the formal requirements of a machine whose inputs are the columns.
   *
   * <p>If the log has times, the last input is {@link #ROW_LENGTH}. It is 1 in the last row.
   */
  public LogMonitor(Machine columns) {
    Variable rowLength =
        columns.inputs().stream()
            .map(Port::variable)
            .filter(variable -> variable.name().equals(ROW_LENGTH))
            .findFirst()
            .orElse(null);
    judges =
        columns.specification().stated().stream()
            .filter(Requirement::isFormal)
            .map(requirement -> new RowJudge(columns, requirement, rowLength))
            .toList();
  }

  public void start() {
    step = 0;
    judges.forEach(RowJudge::start);
  }

  /** After any outcome but running, the log cannot be judged further. */
  public Outcome row(long[] inputs) {
    step++;
    for (RowJudge judge : judges) {
      Outcome outcome = judge.row(step, inputs);
      if (!outcome.isRunning()) {
        return outcome;
      }
    }
    return Outcome.RUNNING;
  }

  /** The log is over, so what is still owed is violated in its last row. */
  public List<RequirementResult> end() {
    return judges.stream().map(judge -> judge.end(step)).toList();
  }
}
