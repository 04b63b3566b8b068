package org.covey.core.monitor;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Code;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.source.Location;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/** Runs a machine in the interpreter and judges requirements. It is for one thread. */
public final class RequirementWatch {
  private final List<RequirementMonitor> monitors;
  private final Interpreter interpreter;
  private List<RunJudgement> judgements = List.of();
  private long step;

  /** The machine is as its front end made it. Requirements with text alone are left out. */
  public RequirementWatch(Machine machine, List<Requirement> requirements) {
    Set<RequirementMonitor.Detail> details =
        EnumSet.of(RequirementMonitor.Detail.TRIGGER, RequirementMonitor.Detail.STEPS);
    monitors =
        requirements.stream()
            .filter(Requirement::isFormal)
            .map(requirement -> RequirementMonitor.of(requirement, details))
            .toList();
    Stmt nothing = new Code(Location.NONE).nothing();
    interpreter = new Interpreter(MonitoredMachine.of(machine, monitors, false, any -> nothing));
  }

  public Outcome reset(long[] presets) {
    judgements = monitors.stream().map(RunJudgement::new).toList();
    step = 0;
    return interpreter.reset(presets, Observer.NONE);
  }

  /** A step that ends in a fault, or that an assumption excludes, is not judged. */
  public Outcome step(long[] inputs) {
    Outcome outcome = interpreter.step(inputs, Observer.NONE);
    step++;
    if (outcome instanceof Outcome.Normal) {
      judgements.forEach(judgement -> judgement.see(step, interpreter::valueOf));
    }
    return outcome;
  }

  /** Since the last reset, in the order of the formal requirements. */
  public List<RequirementResult> results() {
    return judgements.stream().map(RunJudgement::result).toList();
  }

  public List<RequirementResult> resultsOf(Stimulus run) {
    Outcome outcome = reset(run.presetValues());
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++) {
        outcome = step(hold.inputs());
      }
    }
    return results();
  }
}
