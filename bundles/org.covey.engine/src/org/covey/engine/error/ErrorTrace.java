package org.covey.engine.error;

import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Goal;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.jspecify.annotations.Nullable;

/**
 * A run in whose last step an operation goes wrong, as the interpreter has confirmed.
 *
 * @param what goes wrong, with the operands' values
 * @param outcome of that step
 */
record ErrorTrace(Stimulus run, String what, Outcome outcome) {
  /** The run up to the first step that covers the goal, if one does. */
  static Optional<ErrorTrace> of(Interpreter interpreter, Goal goal, Stimulus run) {
    Listener listener = new Listener(interpreter.machine().indexOf(goal));
    Outcome outcome = interpreter.reset(run.presetValues(), listener);
    long steps = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning() && listener.what == null; i++) {
        outcome = interpreter.step(hold.inputs(), listener);
        steps++;
      }
    }
    return listener.what == null || outcome instanceof Outcome.Excluded
        ? Optional.empty()
        : Optional.of(new ErrorTrace(run.cutTo(steps), listener.what, outcome));
  }

  /** A run of the probed machine that the plain one ends otherwise would be no trace of it. */
  void requireSameIn(Interpreter plain) {
    Replay replay = Replay.of(plain, run);
    if (replay.steps() != run.steps() || !replay.outcome().equals(outcome)) {
      throw new IllegalStateException(
          "the probes for run-time errors change how " + plain.machine().name() + " runs");
    }
  }

  String inWords() {
    return (run.steps() == 0 ? "At reset, " : "In step " + run.steps() + ", ") + what + ".";
  }

  /** Each probe follows the printing of what went wrong. */
  private static final class Listener implements Observer {
    private final int wanted;
    private String last = "";
    private @Nullable String what;

    Listener(int wanted) {
      this.wanted = wanted;
    }

    @Override
    public void printed(String text) {
      last = text;
    }

    @Override
    public void covered(int goal) {
      if (goal == wanted && what == null) {
        what = last;
      }
    }
  }
}
