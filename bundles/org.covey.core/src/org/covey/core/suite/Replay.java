package org.covey.core.suite;

import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.source.Location;

/**
 * What a stimulus did from reset in the interpreter. This alone makes a goal covered.
 *
 * @param steps how many steps were started; fewer than the stimulus has if the run ended early
 * @param firstSteps for each covered goal's index, the step that first covered it; reset is step 0
 * @param overflows where signed arithmetic wrapped
 */
public record Replay(
    long steps, Outcome outcome, SortedMap<Integer, Long> firstSteps, List<Location> overflows) {

  /** Hears each step as it ends, so that a long run need not be kept. */
  public interface Listener {
    Listener NONE = (step, hold, outcome) -> {};

    /** The interpreter holds the step's outputs. Steps count from 1. */
    void stepped(long step, Hold hold, Outcome outcome);

    default void printed(String text) {}
  }

  public static Replay of(Interpreter interpreter, Stimulus stimulus) {
    return of(interpreter, stimulus, Listener.NONE);
  }

  public static Replay of(Interpreter interpreter, Stimulus stimulus, Listener listener) {
    Recorder recorder = new Recorder(listener);
    Outcome outcome = interpreter.reset(stimulus.presetValues(), recorder);
    for (Hold hold : stimulus.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++) {
        recorder.step++;
        outcome = interpreter.step(hold.inputs(), recorder);
        listener.stepped(recorder.step, hold, outcome);
      }
    }
    return new Replay(
        recorder.step,
        outcome,
        Collections.unmodifiableSortedMap(recorder.firstSteps),
        List.copyOf(recorder.overflows));
  }

  /** The indices of the covered goals. */
  public BitSet covered() {
    BitSet covered = new BitSet();
    firstSteps.keySet().forEach(covered::set);
    return covered;
  }

  private static final class Recorder implements Observer {
    private final Listener listener;
    private final BitSet seen = new BitSet();
    private final SortedMap<Integer, Long> firstSteps = new TreeMap<>();
    private final Set<Location> overflows = new LinkedHashSet<>();
    private long step;

    Recorder(Listener listener) {
      this.listener = listener;
    }

    @Override
    public void covered(int goal) {
      if (!seen.get(goal)) {
        seen.set(goal);
        firstSteps.put(goal, step);
      }
    }

    @Override
    public void printed(String text) {
      listener.printed(text);
    }

    @Override
    public void overflowed(Location at) {
      overflows.add(at);
    }
  }
}
