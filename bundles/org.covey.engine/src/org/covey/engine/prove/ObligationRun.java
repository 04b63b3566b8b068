package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Runs the inputs of a chain of obligations on the machine, to get a test or to find what the chain
 * overlooked.
 */
final class ObligationRun {
  private static final int MOST_HOLDS = 200_000;

  /** Rounds that are run before a jump, and then after it. */
  private static final int RUN_IN = 2;

  private final TransitionSystem system;
  private final Interpreter interpreter;
  private final Stimulus start;
  private final List<Hold> holds = new ArrayList<>();

  /** The state that some step needed otherwise than it was. */
  final Set<Term> overlooked = new LinkedHashSet<>();

  /** The shapes of the cubes that it jumped to. */
  final Set<List<Set<?>>> jumps = new HashSet<>();

  /** Whether the run has ended. */
  boolean ended;

  private long steps;
  private final BitSet covered = new BitSet();
  private final Observer observer =
      new Observer() {
        @Override
        public void covered(int goal) {
          covered.set(goal);
        }
      };

  ObligationRun(TransitionSystem system, StateSamples.Sample from, Obligation first) {
    this.system = system;
    start = from.run().get();
    interpreter = new Interpreter(system.machine);
    interpreter.restore(from.snapshot());
    follow(first, null);
  }

  boolean reachesGoal(int goal) {
    return covered.get(goal);
  }

  /** None if it is longer than any test. */
  Optional<Stimulus> stimulus() {
    return isTooLong() ? Optional.empty() : Optional.of(start.followedBy(holds));
  }

  private boolean isTooLong() {
    return holds.size() > MOST_HOLDS || steps > Tuning.WALK_STEPS;
  }

  private boolean goesOn() {
    return !ended && holds.size() <= MOST_HOLDS;
  }

  private void follow(Obligation first, @Nullable Obligation end) {
    for (Obligation at = first; at != null && !at.equals(end) && goesOn(); at = at.next) {
      if (at.roundEnd != null && at.next != null) {
        goRound(at.next, at.roundEnd);
      } else {
        step(at);
      }
    }
  }

  private void step(Obligation obligation) {
    system.terms.work().spend(system.stepCost() + obligation.hidden.size());
    if (overlooked.isEmpty()) {
      Valuation state = system.valuesOf(interpreter.snapshot());
      obligation.hidden.stream()
          .filter(literal -> !state.holds(literal))
          .forEach(literal -> overlooked.addAll(system.dependencies.of(literal)));
    }
    ended = !interpreter.step(obligation.inputs, observer).isRunning();
    hold(obligation.inputs, 1);
  }

  private void hold(long[] inputs, long count) {
    steps += Math.min(count, Integer.MAX_VALUE);
    int last = holds.size() - 1;
    if (last >= 0 && Arrays.equals(holds.get(last).inputs(), inputs)) {
      holds.set(
          last, new Hold(inputs, holds.get(last).repeat() + Math.min(count, Integer.MAX_VALUE)));
    } else {
      holds.add(new Hold(inputs, Math.min(count, Integer.MAX_VALUE)));
    }
  }

  private void goRound(Obligation first, Obligation end) {
    jumps.add(first.cube.shape());
    long rounds = first.cube.rounds(end.cube, system.valuesOf(interpreter.snapshot()));
    long[] change = {};
    for (long round = 0; round < rounds && goesOn(); round++) {
      long[] before = interpreter.snapshot();
      long stepsBefore = steps;
      int holdsBefore = holds.size();
      follow(first, end);
      long[] after = interpreter.snapshot();
      long[] earlier = change;
      change = IntStream.range(0, after.length).mapToLong(i -> after[i] - before[i]).toArray();
      long skipped = rounds - round - 1 - RUN_IN;
      if (skipped > 0
          && Arrays.equals(change, earlier)
          && holds.size() == holdsBefore
          && goesOn()) {
        // The test is replayed before it counts, so a jump that goes wrong costs only that.
        jump(after, change, skipped);
        hold(
            holds.get(holdsBefore - 1).inputs(),
            Math.min(skipped, Integer.MAX_VALUE)
                * Math.min(steps - stepsBefore, Integer.MAX_VALUE));
        round += skipped;
      }
    }
  }

  private void jump(long[] state, long[] change, long rounds) {
    for (int slot = 0; slot < state.length; slot++) {
      Term symbol = system.state.get(slot);
      if (symbol.type().isInteger() && change[slot] != 0) {
        long value = symbol.type().wrap(state[slot] + rounds * change[slot]);
        // A counter that the cubes do not speak of has stopped at its end.
        state[slot] =
            symbol.range().contains(value)
                ? value
                : change[slot] > 0 ? symbol.range().greatest() : symbol.range().least();
      }
    }
    interpreter.restore(state);
  }
}
