package org.covey.engine.auto;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.engine.run.ResultStore;

/**
 * Walks a large chart from state to state, depth first, tracing nothing. In each it tries the
 * values that the active states test for: first those that stay there, then those that leave, then
 * a wait. It goes on only from a step that covers something new, so its work grows as the chart
 * does.
 */
final class ChartWalk {
  /** The other methods cope with fewer. */
  private static final int LEAST_STATES = 100;

  private static final int MOST_TRIALS = 128;
  private static final int LONGEST_WAIT = 200;
  private static final int SLOTS_PER_UNIT = 64;

  /** A run, and the state that it ends in. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Place(InputTrail trail, long[] state) {}

  private final ResultStore results;
  private final Runner runner;
  private final StateInputs inputs;
  private final SplittableRandom random;
  private final WorkMeter meter;
  private final int[] modeSlots;
  private final Deque<Place> pending = new ArrayDeque<>();
  private int hits;

  private ChartWalk(ResultStore results, SplittableRandom random) {
    this.results = results;
    this.random = random;
    Machine machine = results.machine();
    runner = results.defectMachine().newRunner();
    inputs = new StateInputs(machine);
    meter = new WorkMeter(results.workBudget());
    modeSlots =
        machine.structure().modes().stream()
            .mapToInt(mode -> machine.layout().slotOf(mode.variable()))
            .distinct()
            .toArray();
  }

  /** Does nothing unless the machine has many states. */
  static void run(ResultStore results, SplittableRandom random) {
    if (results.machine().structure().modes().size() >= LEAST_STATES && !results.isOver()) {
      new ChartWalk(results, random.split()).walk();
    }
  }

  private void walk() {
    long[] presets = simplest(results.machine().presets());
    runner.reset(presets);
    hits = runner.hitCount();
    if (runner.outcome().isRunning()) {
      pending.push(
          new Place(
              InputTrail.start(presets, simplest(results.machine().inputs())), runner.snapshot()));
    }
    while (!pending.isEmpty() && !results.isOver()) {
      explore(pending.pop());
      meter.flush();
    }
    pending.forEach(this::offer);
  }

  private static long[] simplest(List<Port> ports) {
    return ports.stream().mapToLong(port -> port.domain().simplest()).toArray();
  }

  /** A run is offered only if no other goes on from its end, which keeps the tests few. */
  private void explore(Place start) {
    List<long[]> trials = inputs.worthTrying(start.state, MOST_TRIALS, random);
    Place last = start;
    for (long[] trial : bestFirst(start, trials, true)) {
      if (gain(last, trial, 1, true) > 0) {
        last = take(last, trial, 1);
      }
    }
    boolean goesOn = leave(last, trials);
    // The steps that stayed may have used up a timer.
    if (last.trail.steps > start.trail.steps) {
      leave(start, trials);
    }
    Place waited = waitIn(last, trials);
    if (!isSame(last.state, waited.state)) {
      pending.push(waited);
    } else if (!goesOn || waited.trail.steps > last.trail.steps) {
      offer(waited);
    }
  }

  private boolean leave(Place from, List<long[]> trials) {
    int before = pending.size();
    for (long[] trial : bestFirst(from, trials, false)) {
      if (gain(from, trial, 1, false) > 0) {
        pending.push(take(from, trial, 1));
      }
    }
    return pending.size() > before;
  }

  /** Holds inputs that change nothing at once, for as long as that covers something new. */
  private Place waitIn(Place from, List<long[]> trials) {
    for (long[] trial : trials) {
      if (gain(from, trial, 1, true) >= 0) {
        Place now = from;
        while (isSame(from.state, now.state)
            && Math.max(gain(now, trial, LONGEST_WAIT, true), gain(now, trial, LONGEST_WAIT, false))
                > 0) {
          now = take(now, trial, LONGEST_WAIT);
        }
        return now;
      }
    }
    return from;
  }

  /** Those that gain something. One that is on a boundary then makes the others needless. */
  private List<long[]> bestFirst(Place from, List<long[]> trials, boolean stays) {
    int[] gains = trials.stream().mapToInt(trial -> gain(from, trial, 1, stays)).toArray();
    return IntStream.range(0, gains.length)
        .filter(i -> gains[i] > 0)
        .boxed()
        .sorted(Comparator.comparingInt(i -> -gains[i]))
        .map(trials::get)
        .toList();
  }

  /**
   * How many new goals the hold covers; -1 if it has a flaw, or does not stay or leave as wanted.
   */
  private int gain(Place from, long[] trial, long steps, boolean stays) {
    long taken = hold(from, trial, steps);
    int found = runner.hitCount() - hits;
    boolean fits =
        runner.outcome().isRunning()
            && from.trail.steps + taken <= results.longestTest().orElse(Long.MAX_VALUE)
            && isSame(from.state, runner.view()) == stays
            && IntStream.range(hits, hits + found)
                .map(runner::hit)
                .noneMatch(results.defectMachine()::isDefect);
    runner.rearmFrom(hits);
    return fits ? found : -1;
  }

  private Place take(Place from, long[] trial, long steps) {
    long taken = hold(from, trial, steps);
    hits = runner.hitCount();
    return new Place(from.trail.then(trial, taken), runner.snapshot());
  }

  /** It ends with the first step that covers something new. */
  private long hold(Place from, long[] trial, long steps) {
    runner.restore(from.state);
    long taken = runner.run(trial, steps);
    meter.stepped(taken, runner.passes());
    meter.spend(from.state.length / SLOTS_PER_UNIT);
    return taken;
  }

  private boolean isSame(long[] one, long[] other) {
    for (int slot : modeSlots) {
      if (one[slot] != other[slot]) {
        return false;
      }
    }
    return true;
  }

  private void offer(Place end) {
    results.offer(end.trail.stimulus());
    meter.spend(end.trail.steps);
  }
}
