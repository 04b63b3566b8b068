package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Code;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Judges requirements on the rows of logs as they are read. A row holds until the next. One thread
 * may use it, for any number of logs.
 */
public final class LogMonitor {
  /** The name of the input that tells for how many nanoseconds a row holds. */
  public static final String ROW_LENGTH = "$row length";

  /** One requirement's parts that are judged on kept rows. */
  private record Judge(RunJudgement judgement, List<RowBuffer> duties, List<RowBuffer> triggers) {}

  private final List<RequirementMonitor> monitors;
  private final @Nullable Variable rowLength;
  private final Interpreter interpreter;
  private List<Judge> judges = List.of();
  private long step;

  /**
   * Watches the formal requirements of a machine whose inputs are the columns.
   *
   * <p>If the log has times, one of the inputs is {@link #ROW_LENGTH}. It is 1 in the last row.
   */
  public LogMonitor(Machine columns) {
    rowLength =
        columns.inputs().stream()
            .map(Port::variable)
            .filter(variable -> variable.name().equals(ROW_LENGTH))
            .findFirst()
            .orElse(null);
    monitors =
        columns.specification().stated().stream()
            .filter(Requirement::isFormal)
            .map(requirement -> RequirementMonitor.ofLog(requirement, rowLength))
            .toList();
    Stmt nothing = new Code(Location.NONE).nothing();
    interpreter = new Interpreter(MonitoredMachine.of(columns, monitors, false, any -> nothing));
  }

  public void start() {
    judges =
        monitors.stream()
            .map(
                monitor ->
                    new Judge(
                        new RunJudgement(monitor),
                        buffers(monitor.deferred()),
                        buffers(monitor.deferredTriggers())))
            .toList();
    step = 0;
    interpreter.reset(new long[0], Observer.NONE);
  }

  private static List<RowBuffer> buffers(List<DeferredCheck> checks) {
    return new ArrayList<>(checks.stream().map(RowBuffer::new).toList());
  }

  /** After any outcome but running, the log cannot be judged further. */
  public Outcome row(long[] inputs) {
    Outcome outcome = interpreter.step(inputs, Observer.NONE);
    step++;
    ToLongFunction<Variable> values = interpreter::valueOf;
    long length = rowLength == null ? 1 : interpreter.valueOf(rowLength);
    for (Judge judge : judges) {
      if (!judge.judgement.isViolated()) {
        judge.judgement.see(step, values);
        judge.duties.forEach(buffer -> violate(judge, buffer.add(length, values)));
        judge.triggers.removeIf(buffer -> trigger(judge, buffer.add(length, values)));
      }
    }
    return outcome;
  }

  /** The log is over, so what is still owed is violated in its last row. */
  public List<RequirementResult> end() {
    for (Judge judge : judges) {
      // A buffer may hold an earlier violation than the one that stopped the judging.
      boolean isStopped = judge.judgement.isViolated();
      for (RowBuffer buffer : judge.duties) {
        violate(judge, isStopped ? buffer.breach() : buffer.end());
        judge.judgement.keepPending(buffer.isPending());
      }
      judge.triggers.forEach(buffer -> trigger(judge, buffer.breach()));
      judge.judgement.end(step);
    }
    return judges.stream().map(judge -> judge.judgement.result()).toList();
  }

  private static void violate(Judge judge, Optional<RowBuffer.Breach> breach) {
    breach.ifPresent(found -> judge.judgement.violate(found.step(), found.triggerStep()));
  }

  private static boolean trigger(Judge judge, Optional<RowBuffer.Breach> breach) {
    breach.ifPresent(found -> judge.judgement.trigger(found.triggerStep()));
    return breach.isPresent();
  }
}
