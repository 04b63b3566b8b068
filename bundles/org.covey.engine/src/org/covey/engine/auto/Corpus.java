package org.covey.engine.auto;

import java.util.SplittableRandom;
import org.covey.core.analysis.Slice;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Layout;
import org.covey.engine.tuning.Tuning;

/**
 * The tests that mutation starts from: those that hit a goal, or came to a new kind of state. As in
 * Iterated Width (Lipovetzky and Geffner, 2012), a state is new if one variable's value is, or that
 * of a pair. Looking at a state costs several steps, so it looks only as often as it can afford.
 */
final class Corpus implements WalkObserver {
  private static final int PAIR_BITS = 22;
  private static final int PARTNERS = 16;
  private static final int LOOKUPS_PER_UNIT = 8;

  /** The first way to each goal. */
  final EntryPool hits;

  /** The first way to each magnitude of one variable beside each value of a control variable. */
  final EntryPool pairs;

  final CellArchive states;

  private final WorkMeter meter;
  private final SplittableRandom random;
  private final long[] seenPairs = new long[(1 << PAIR_BITS) / Long.SIZE];
  private SlotProfile[] controls = {};
  private long serial;
  private long advances;
  private long progress;
  private long nextLook;

  Corpus(UntracedSpace space, Slice slice, WorkMeter meter, SplittableRandom random) {
    this.meter = meter;
    this.random = random;
    Layout layout = space.machine().layout();
    int capacity = Math.max(Tuning.SMALLEST_POOL, EntryPool.capacityFor(layout) / 2);
    hits = new EntryPool(capacity);
    pairs = new EntryPool(capacity);
    states = new CellArchive(new StateCells(layout, slice::has, space.thresholds()), capacity);
  }

  /** Counts new goals and new magnitudes. */
  long advances() {
    return advances;
  }

  @Override
  public long progress() {
    return advances + progress;
  }

  @Override
  public void startAt(long[] state) {}

  @Override
  public void observe(Runner runner, Step step, boolean faulted) {
    if (step.isFirstHit()) {
      advances++;
      keep(hits, step);
    }
    if (step.isOpen() && (step.isFirstHit() || meter.work() >= nextLook)) {
      advances += states.observe(runner.view(), step) ? 1 : 0;
      StateCells summary = states.summary;
      int partners = Math.min(PARTNERS, controls.length);
      if (hasNewPair(partners)) {
        progress++;
        keep(pairs, step);
      }
      long work = summary.overhead() + summary.movedCount() * (4L + partners) / LOOKUPS_PER_UNIT;
      meter.spend(work);
      nextLook = meter.work() + Tuning.STEPPING_PER_LOOK * work;
    }
  }

  private boolean hasNewPair(int partners) {
    boolean novel = false;
    int first = random.nextInt(controls.length - partners + 1);
    for (int i = 0; i < states.summary.movedCount(); i++) {
      long one = states.summary.moved(i).feature();
      for (int j = first; j < first + partners; j++) {
        int bit = (int) ((one * controls[j].feature()) >>> (Long.SIZE - PAIR_BITS));
        novel |= (seenPairs[bit / Long.SIZE] & 1L << bit) == 0;
        seenPairs[bit / Long.SIZE] |= 1L << bit;
      }
    }
    return novel;
  }

  private void keep(EntryPool pool, Step step) {
    ArchiveEntry entry = new ArchiveEntry(++serial, ArchiveEntry.NO_AIM, step.point(), step.base());
    // A long test waits for the short ones, or tests would grow without end.
    entry.work = step.cost() / 4;
    pool.add(entry);
  }

  /** Looks again at which variables have few values. */
  void tidy() {
    states.tidy();
    controls = states.summary.controls();
  }
}
