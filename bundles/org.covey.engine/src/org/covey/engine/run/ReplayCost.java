package org.covey.engine.run;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/** Estimates how long the interpreter will take to replay a suite, so that time is left for it. */
final class ReplayCost {
  private static final long FIRST_TIMED_AT = 400;
  private static final long LEAST_NANOS = 3_000_000;
  private static final double SAMPLE_SHARE = 0.02;
  private static final int BATCH = 4;

  /** The first batch alone can take long, since the interpreter prepares each procedure in it. */
  private static final int LEAST_STEPS = 8 * BATCH;

  private final Interpreter interpreter;

  /** The tests that no later one has made needless. */
  private final List<Candidate> useful = new ArrayList<>();

  private long steps;
  private long timedAt = FIRST_TIMED_AT;
  private double secondsPerStep;

  ReplayCost(Machine machine) {
    interpreter = new Interpreter(machine);
  }

  void add(Candidate test) {
    useful.removeIf(earlier -> earlier.beyond(test.covered()).isEmpty());
    useful.add(test);
    steps = useful.stream().mapToLong(kept -> kept.stimulus().steps()).sum();
    if (steps >= timedAt && test.stimulus().steps() >= LEAST_STEPS) {
      timedAt = steps * 2;
      time(test.stimulus());
    }
  }

  /** Takes the quickest batch, since the first ones also pay for warming up. */
  private void time(Stimulus stimulus) {
    interpreter.reset(stimulus.presetValues(), Observer.NONE);
    double nanos = Math.max(LEAST_NANOS, seconds() * SAMPLE_SHARE * 1e9);
    long started = System.nanoTime();
    long batchStarted = started;
    long quickest = Long.MAX_VALUE;
    long step = 0;
    for (Hold hold : stimulus.holds()) {
      for (long i = 0;
          i < hold.repeat() && (step < LEAST_STEPS || batchStarted - started < nanos);
          i++) {
        interpreter.step(hold.inputs(), Observer.NONE);
        if (++step % BATCH == 0) {
          long now = System.nanoTime();
          quickest = Math.min(quickest, now - batchStarted);
          batchStarted = now;
        }
      }
    }
    secondsPerStep = quickest / 1e9 / BATCH;
  }

  double seconds() {
    return steps * secondsPerStep;
  }
}
