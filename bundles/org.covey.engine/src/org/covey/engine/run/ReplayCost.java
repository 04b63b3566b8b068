package org.covey.engine.run;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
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

  // A step takes no longer than this, whatever an interpreter that is still cold may show.
  private static final double SECONDS_PER_NODE = 2e-9;
  private static final double SECONDS_PER_PASS = 500e-9;

  /** How much of that a step is taken to need until one has been timed. */
  private static final double USUAL_SHARE = 0.25;

  /** A replay that takes no longer is not worth timing. */
  private static final double NEGLIGIBLE_SECONDS = 0.3;

  /** The first batch alone can take long, since the interpreter prepares each procedure in it. */
  private static final int LEAST_STEPS = 8 * BATCH;

  private final Interpreter interpreter;
  private final int nodes;

  /** The tests that no later one has made needless, and their steps. */
  private final IdentityHashMap<Candidate, Long> useful = new IdentityHashMap<>();

  private long steps;
  private long timedAt = FIRST_TIMED_AT;
  private double secondsPerStep;
  private int mostPasses;

  ReplayCost(Machine machine, int nodes) {
    this.nodes = nodes;
    interpreter = new Interpreter(machine);
  }

  void notePasses(int passes) {
    mostPasses = Math.max(mostPasses, passes);
  }

  void add(Candidate test) {
    for (Candidate earlier : List.copyOf(useful.keySet())) {
      if (isWithin(earlier.covered(), test.covered())) {
        remove(earlier);
      }
    }
    useful.put(test, test.stimulus().steps());
    steps += test.stimulus().steps();
    if (steps >= timedAt
        && test.stimulus().steps() >= LEAST_STEPS
        && steps * slowestStep() > NEGLIGIBLE_SECONDS) {
      timedAt = steps * 2;
      time(test.stimulus());
    }
  }

  /** From the last goal back, since tests tend to share the first ones. */
  private static boolean isWithin(BitSet some, BitSet others) {
    int goal = some.length() - 1;
    while (goal >= 0 && others.get(goal)) {
      goal = some.previousSetBit(others.previousClearBit(goal));
    }
    return goal < 0;
  }

  void remove(Candidate test) {
    steps -= Objects.requireNonNullElse(useful.remove(test), 0L);
  }

  /** Counts again those of the tests that the removed one had made needless. */
  void makeUpFor(Candidate removed, List<Candidate> tests) {
    BitSet lost = (BitSet) removed.covered().clone();
    useful.keySet().forEach(test -> lost.andNot(test.covered()));
    for (int i = tests.size() - 1; i >= 0 && !lost.isEmpty(); i--) {
      if (tests.get(i).covered().intersects(lost)) {
        lost.andNot(tests.get(i).covered());
        add(tests.get(i));
      }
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

  private double slowestStep() {
    return nodes * SECONDS_PER_NODE + mostPasses * SECONDS_PER_PASS;
  }

  double seconds() {
    return steps
        * (secondsPerStep == 0
            ? USUAL_SHARE * slowestStep()
            : Math.min(secondsPerStep, slowestStep()));
  }
}
