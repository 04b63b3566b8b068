package org.covey.core.suite;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.mutant.Mutants;
import org.covey.core.mutant.SplitStreamRun;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * What a stimulus did from reset in the interpreter. This alone makes a goal covered. Mutants,
 * where they are goals, run beside it as bytecode.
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

    /** Whether the test would fail if the output had this other value in the step last heard. */
    default boolean rejects(int output, long value) {
      return true;
    }
  }

  public static Replay of(Interpreter interpreter, Stimulus stimulus) {
    return of(interpreter, stimulus, Listener.NONE);
  }

  public static Replay of(Interpreter interpreter, Stimulus stimulus, Listener listener) {
    Recorder recorder = new Recorder(listener);
    Outcome outcome = interpreter.reset(stimulus.presetValues(), recorder);
    SplitStreamRun mutants = follow(interpreter.machine(), stimulus, recorder);
    for (Hold hold : stimulus.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++) {
        recorder.step++;
        outcome = interpreter.step(hold.inputs(), recorder);
        listener.stepped(recorder.step, hold, outcome);
        if (mutants != null && mutants.isAnyAlive()) {
          mutants.step(hold.inputs(), outcome, listener::rejects);
        }
      }
    }
    if (mutants != null && outcome instanceof Outcome.Normal) {
      mutants.requireSameOutputs(interpreter.outputs());
    }
    return new Replay(
        recorder.step,
        outcome,
        FirstSteps.copyOf(recorder.firstSteps),
        List.copyOf(recorder.overflows));
  }

  private static @Nullable SplitStreamRun follow(
      Machine machine, Stimulus stimulus, Recorder recorder) {
    if (!Mutants.areGoalsOf(machine)) {
      return null;
    }
    int first = Mutants.firstGoalIn(machine);
    BitSet all = new BitSet();
    all.set(0, machine.goals().size() - first);
    SplitStreamRun mutants =
        new SplitStreamRun(Mutants.of(machine), index -> recorder.covered(first + index));
    mutants.reset(stimulus.presetValues(), all);
    return mutants;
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
