package org.covey.engine.auto;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.covey.core.bytecode.Runner;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/** The snapshots that are worth going on from, for all goals at once. */
final class Archive implements WalkObserver {
  /** The closest approach to each outcome that was never taken. */
  final EntryPool frontier;

  /** The same for each cell, of the outcomes that were never taken or were hard to take. */
  final EntryPool local;

  /** The cheapest way to each outcome. */
  final EntryPool landmarks;

  final CellArchive states;

  private final SearchSpace space;
  private final SplittableRandom random;
  private final WorkMeter meter;
  private final long[] cheapest;
  private final double[] closest;
  private final int[] approaches;
  private final long[] takings;
  private final BitSet solved = new BitSet();
  private long advances;
  private long progress;
  private int taken;

  private long observed;
  private int rarest = ArchiveEntry.NO_AIM;
  private long rarestTakings;

  Archive(SearchSpace space, BitSet goals, WorkMeter meter, SplittableRandom random) {
    this.space = space;
    this.meter = meter;
    this.random = random;
    int capacity = EntryPool.capacityFor(space.machine.layout());
    states = new CellArchive(space.cellsFor(goals), capacity);
    frontier = new EntryPool(capacity);
    local = new EntryPool(capacity);
    landmarks = new EntryPool(capacity);
    cheapest = new long[space.branches.outcomeCount()];
    closest = new double[cheapest.length];
    approaches = new int[cheapest.length];
    takings = new long[cheapest.length];
    Arrays.fill(cheapest, Long.MAX_VALUE);
    Arrays.fill(closest, Double.POSITIVE_INFINITY);
  }

  /** Counts new outcomes, and closer approaches to those never taken. */
  long advances() {
    return advances;
  }

  /** Counts the advances, and also what is new or closer within a cell. */
  @Override
  public long progress() {
    return advances + progress;
  }

  /** How many outcomes were taken. */
  int taken() {
    return taken;
  }

  boolean wasTaken(int outcome) {
    return cheapest[outcome] < Long.MAX_VALUE;
  }

  /** Infinite if the outcome's branch never ran. */
  double closest(int outcome) {
    return closest[outcome];
  }

  boolean wasSolved(int outcome) {
    return solved.get(outcome);
  }

  /** Notes that the solver found this walk, for an outcome or for none. */
  void markSolved(int aim) {
    for (int outcome : new int[] {aim, rarest}) {
      if (outcome != ArchiveEntry.NO_AIM && (outcome == aim || isRare(outcome))) {
        solved.set(outcome);
        approaches[outcome] += Tuning.HARD_AFTER;
      }
    }
  }

  boolean isRare(int outcome) {
    return takings[outcome] < observed / Tuning.RARE_OUTCOME;
  }

  private boolean isHard(int outcome) {
    return approaches[outcome] >= Tuning.HARD_AFTER;
  }

  /** Stops seeking an outcome that no open goal depends on. */
  void giveUp(int outcome) {
    if (!wasTaken(outcome) && closest[outcome] < Double.POSITIVE_INFINITY) {
      retire(frontier, outcome);
    }
  }

  @Override
  public void startAt(long[] state) {
    rarest = ArchiveEntry.NO_AIM;
    rarestTakings = Long.MAX_VALUE;
    states.summary.moveTo(state);
    meter.spend(states.summary.overhead());
  }

  /** Keeps the runner's last step in each entry that it is best for. */
  @Override
  public void observe(Runner runner, Step step, boolean faulted) {
    long context = states.summary.cell();
    observed++;
    int length = runner.traceLength();
    for (int i = 0; i < length; i++) {
      int outcome = runner.tracedOutcome(i);
      // What a faulting step did before its last branch is still to be done without the fault.
      if (!faulted || i == length - 1) {
        take(outcome, context, step);
      }
      int missed = outcome ^ 1;
      if ((!wasTaken(missed) || isHard(missed)) && !space.isCase(outcome)) {
        double gap = Math.abs(runner.tracedGap(i));
        approach(missed, gap < Double.MAX_VALUE ? gap : Double.MAX_VALUE, context, step);
      }
    }
    if (step.isOpen()) {
      states.observe(runner.view(), step);
    }
    meter.spend(states.summary.overhead() + length / 4);
  }

  private void take(int outcome, long context, Step step) {
    if (++takings[outcome] <= rarestTakings) {
      rarest = outcome;
      rarestTakings = takings[outcome];
    }
    if (!wasTaken(outcome)) {
      advances++;
      taken++;
      retire(frontier, outcome);
      cheapest[outcome] = Long.MAX_VALUE - 1;
    }
    if (isHard(outcome)) {
      close(EntryPool.mix(context, outcome), outcome, step);
    }
    if (step.isOpen() && EntryPool.isCheaper(step.cost(), cheapest[outcome])) {
      cheapest[outcome] = step.cost();
      landmarks.keepCheapest(outcome, step);
    }
  }

  private void close(long key, int outcome, Step step) {
    if (local.find(key) == null && !local.isCrowded()) {
      // A retired entry remembers that this cell needs the outcome no more.
      local.add(new ArchiveEntry(key, outcome, step.base(), step.base()));
    }
    retire(local, key);
  }

  private static void retire(EntryPool pool, long key) {
    ArchiveEntry entry = pool.find(key);
    if (entry != null) {
      pool.retire(entry);
    }
  }

  private void approach(int outcome, double distance, long context, Step step) {
    if (!wasTaken(outcome) && distance <= closest[outcome]) {
      if (distance < closest[outcome]) {
        closest[outcome] = distance;
        approaches[outcome]++;
        advances++;
      }
      keepClosest(frontier, outcome, outcome, distance, step);
    }
    if (keepClosest(local, EntryPool.mix(context, outcome), outcome, distance, step)) {
      progress++;
    }
  }

  /** Whether an existing entry came closer. */
  private boolean keepClosest(EntryPool pool, long key, int aim, double distance, Step step) {
    ArchiveEntry entry = pool.find(key);
    if (entry == null) {
      if (!pool.isCrowded() || RandomDraw.oneIn(random, 64)) {
        entry = new ArchiveEntry(key, aim, step.point(), step.base());
        entry.distance = distance;
        entry.enabler = rarest;
        pool.add(entry);
      }
      return false;
    }
    if (!entry.isLive() || distance > entry.distance) {
      return false;
    }
    boolean closer = distance < entry.distance;
    if (closer) {
      entry.stride = step.point().steps() - entry.point.steps();
      entry.distance = distance;
      entry.enabler = rarest;
      entry.askedOnward = false;
      entry.work /= 2;
      pool.refresh(entry);
    }
    if (closer || replaces(step, entry.point)) {
      entry.point = step.point();
      entry.base = step.base();
    }
    return closer;
  }

  /** At an equal distance, a little drift gets an entry out of a dead end. */
  private boolean replaces(Step step, SearchPoint point) {
    if (step.isOpen() != point.open()) {
      return step.isOpen();
    }
    long cost = point.trail().cost();
    return EntryPool.isCheaper(step.cost(), cost)
        || (step.cost() <= cost && RandomDraw.oneIn(random, 256));
  }

  /** Makes the cells coarser where they have turned out too fine. */
  void tidy() {
    if (states.tidy()) {
      local.clear();
    }
  }

  /** The entry of an outcome that was never taken. */
  @Nullable ArchiveEntry frontierOf(int outcome) {
    ArchiveEntry entry = frontier.find(outcome);
    return entry != null && entry.isLive() ? entry : null;
  }
}
