package org.covey.engine.falsify;

import java.util.List;
import java.util.OptionalDouble;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/** Measures the robustness of any run, in the interpreter. */
public final class RunRobustness {
  private RunRobustness() {}

  /** Empty if no number decides the formula in this run, or the run is too long to keep. */
  public static OptionalDouble of(Machine plain, Requirement requirement, Stimulus run) {
    MarginMachine machine = new MarginMachine(plain, List.of(requirement));
    if (run.steps() > machine.longestRun()) {
      return OptionalDouble.empty();
    }
    Interpreter interpreter = new Interpreter(machine.watched);
    List<Variable> kept = machine.margins(0);
    double[][] margins = new double[kept.size()][(int) run.steps()];
    int steps = 0;
    Outcome outcome = interpreter.reset(run.presetValues(), Observer.NONE);
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++, steps++) {
        outcome = interpreter.step(hold.inputs(), Observer.NONE);
        for (int atom = 0; atom < margins.length; atom++) {
          margins[atom][steps] = Type.F64.decode(interpreter.valueOf(kept.get(atom)));
        }
      }
    }
    double value = Robustness.of(machine.formula(0), margins, steps);
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
