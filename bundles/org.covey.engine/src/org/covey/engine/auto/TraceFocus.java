package org.covey.engine.auto;

import java.util.BitSet;
import org.covey.core.analysis.Slice;
import org.covey.core.bytecode.Branches;
import org.covey.core.bytecode.Runner;
import org.covey.engine.tuning.Tuning;

/**
 * Keeps a large machine's trace short. A step reports only the outcomes that the open goals depend
 * on, and if they are many only the new, the rare, the closer than ever, and the walk's own aim.
 */
final class TraceFocus {
  private static final double ALWAYS = Double.POSITIVE_INFINITY;
  private static final double NEVER = -1;
  private static final int OUTCOMES_PER_UNIT = 8;

  private final SearchSpace space;
  private final Archive archive;
  private final Runner runner;
  private final WorkMeter meter;
  private BitSet goals = new BitSet();
  private BitSet mattering = new BitSet();
  private boolean few;
  private long nextSlicing;
  private long nextRefresh;

  TraceFocus(SearchSpace space, Archive archive, Runner runner, WorkMeter meter) {
    this.space = space;
    this.archive = archive;
    this.runner = runner;
    this.meter = meter;
  }

  /** Catches up with the goals and the archive, if that is worth its work by now. */
  void refresh(BitSet open) {
    if (!space.isFocused() || meter.work() < nextRefresh) {
      return;
    }
    if (meter.work() >= nextSlicing && !open.equals(goals)) {
      goals = (BitSet) open.clone();
      Slice slice = space.sliceFor(open);
      mattering = Branches.numbersIn(slice);
      few = 2 * mattering.cardinality() <= Tuning.FULLY_TRACED_OUTCOMES;
      meter.spend(slice.size());
      nextSlicing = meter.work() + 16L * slice.size();
    }
    int outcomes = space.branches.outcomeCount();
    for (int outcome = 0; outcome < outcomes; outcome++) {
      relax(outcome);
      if (!mattering.get(outcome / 2)) {
        archive.giveUp(outcome);
      }
    }
    meter.spend(outcomes / OUTCOMES_PER_UNIT);
    nextRefresh = meter.work() + Math.max(Tuning.LEAST_REACH, 2L * outcomes);
  }

  /** Traces both outcomes of the branch that a walk is about, or stops doing so. */
  void follow(int aim, boolean closely) {
    if (aim == ArchiveEntry.NO_AIM || !space.isFocused()) {
      return;
    }
    for (int outcome = aim & ~1; outcome <= (aim | 1); outcome++) {
      if (closely) {
        runner.traceWithin(outcome, ALWAYS);
      } else {
        relax(outcome);
      }
    }
  }

  private void relax(int outcome) {
    runner.traceWithin(outcome, gapOfInterest(outcome));
  }

  private double gapOfInterest(int outcome) {
    if (!mattering.get(outcome / 2)) {
      return NEVER;
    } else if (few || !archive.wasTaken(outcome) || archive.isRare(outcome)) {
      // One that goes untraced comes to look rare, and so is sampled.
      return ALWAYS;
    }
    boolean sought = !archive.wasTaken(outcome ^ 1) && !space.isCase(outcome);
    return sought ? Math.nextDown(archive.closest(outcome ^ 1)) : NEVER;
  }
}
