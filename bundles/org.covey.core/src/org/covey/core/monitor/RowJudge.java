package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Code;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Judges one requirement on the rows of a log. Where a past window runs out while a row holds, it
 * takes that row again at that instant, so a log may have rows only where something changes. So too
 * in a row's last instant, if a trigger then would demand something for longer than one at its
 * start.
 */
final class RowJudge {
  private final RequirementMonitor monitor;
  private final Interpreter interpreter;
  private final Layout layout;
  private final int lengthInput;
  private final List<Variable> timers;
  private final boolean takesLastInstant;
  private RunJudgement judgement;
  private List<RowBuffer> duties = List.of();
  private List<RowBuffer> triggers = List.of();

  RowJudge(Machine columns, Requirement requirement, @Nullable Variable rowLength) {
    monitor = RequirementMonitor.ofLog(requirement, rowLength);
    Stmt nothing = new Code(Location.NONE).nothing();
    Machine machine = MonitoredMachine.of(columns, List.of(monitor), false, any -> nothing);
    interpreter = new Interpreter(machine);
    layout = machine.layout();
    lengthInput = rowLength == null ? -1 : layout.slotOf(rowLength) - layout.stateEnd();
    TemporalProperty property = requirement.property().orElseThrow();
    boolean countsRows = countsRows(property);
    timers = countsRows ? List.of() : monitor.pastTimers();
    takesLastInstant = !countsRows && isRenewed(property.formula(), false);
    judgement = new RunJudgement(monitor);
  }

  /** Whether something must last for a time that can start anew. */
  private static boolean isRenewed(Temporal part, boolean isRepeated) {
    return (isRepeated && part instanceof Temporal.Release f && !f.window().inSteps())
        || part.operands().stream()
            .anyMatch(each -> isRenewed(each, isRepeated || part instanceof Temporal.Future));
  }

  /** Whether a row that is taken twice would change its meaning. */
  private boolean countsRows(TemporalProperty property) {
    return !Trees.find(property.after(), Stmt.Assign.class).isEmpty()
        || !monitor.deferred().isEmpty()
        || !monitor.deferredTriggers().isEmpty()
        || property.formula().parts().anyMatch(RowJudge::hasTicks);
  }

  // The window of Temporal.previous finds edges, and is not one that the user wrote.
  @SuppressWarnings("ReferenceEquality")
  private static boolean hasTicks(Temporal part) {
    if (part instanceof Temporal.Since f) {
      return f.window().inSteps() && f.window().isBounded() && f.window() != TimeWindow.ONE_STEP;
    }
    return part instanceof Temporal.Future f && f.window().inSteps() && f.window().isBounded();
  }

  void start() {
    judgement = new RunJudgement(monitor);
    duties = monitor.deferred().stream().map(RowBuffer::new).toList();
    triggers = new ArrayList<>(monitor.deferredTriggers().stream().map(RowBuffer::new).toList());
    interpreter.reset(new long[0], Observer.NONE);
  }

  Outcome row(long step, long[] inputs) {
    if (judgement.isViolated()) {
      return Outcome.RUNNING;
    } else if (takesLastInstant || !timers.isEmpty()) {
      return inParts(step, inputs.clone());
    }
    Outcome outcome = interpreter.step(inputs, Observer.NONE);
    judgement.see(step, interpreter::valueOf);
    long length = lengthInput < 0 ? 1 : inputs[lengthInput];
    for (RowBuffer buffer : duties) {
      violate(buffer.add(length, interpreter::valueOf));
    }
    triggers.removeIf(buffer -> trigger(buffer.add(length, interpreter::valueOf)));
    return outcome;
  }

  private Outcome inParts(long step, long[] inputs) {
    long left = inputs[lengthInput];
    Outcome outcome;
    do {
      long[] before = interpreter.snapshot();
      before[layout.slotOf(monitor.stepCount())] = step - 1;
      long longest = firstPartOf(left);
      inputs[lengthInput] = longest;
      outcome = take(before, inputs);
      for (Variable timer : timers) {
        long end = timer.domain().high();
        long rest = end - before[layout.slotOf(timer)];
        if (rest > 0 && interpreter.valueOf(timer) == end) {
          inputs[lengthInput] = Math.min(inputs[lengthInput], firstPartOf(rest));
        }
      }
      if (inputs[lengthInput] < longest) {
        outcome = take(before, inputs);
      }
      judgement.see(step, interpreter::valueOf);
      left -= inputs[lengthInput];
    } while (left > 0 && outcome.isRunning());
    return outcome;
  }

  private long firstPartOf(long length) {
    return takesLastInstant && length > 1 ? length - 1 : length;
  }

  private Outcome take(long[] state, long[] inputs) {
    interpreter.restore(state);
    return interpreter.step(inputs, Observer.NONE);
  }

  RequirementResult end(long step) {
    // A buffer may hold an earlier violation than the one that stopped the judging.
    boolean isStopped = judgement.isViolated();
    for (RowBuffer buffer : duties) {
      violate(isStopped ? buffer.breach() : buffer.end());
      judgement.keepPending(buffer.isPending());
    }
    triggers.forEach(buffer -> trigger(buffer.end()));
    judgement.end(step);
    return judgement.result();
  }

  private void violate(Optional<RowBuffer.Breach> breach) {
    breach.ifPresent(found -> judgement.violate(found.step(), found.triggerStep()));
  }

  private boolean trigger(Optional<RowBuffer.Breach> breach) {
    breach.ifPresent(found -> judgement.trigger(found.triggerStep()));
    return breach.isPresent();
  }
}
