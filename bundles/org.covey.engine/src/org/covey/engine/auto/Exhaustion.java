package org.covey.engine.auto;

import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.covey.core.analysis.DataFlow;
import org.covey.core.analysis.Slice;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.mutant.Mutants;
import org.covey.core.suite.Proof;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ProofPremises;
import org.covey.engine.wording.ProofSentence;
import org.covey.engine.wording.ValuePhrases;
import org.jspecify.annotations.Nullable;

/**
 * Visits every state that the open goals depend on, where the states and the inputs are few. If it
 * gets through, the goals that it did not reach are unreachable. As goals close it slices again,
 * since what was too large may no longer be.
 */
final class Exhaustion {
  private final Supplier<UntracedSpace> space;
  private final ResultStore results;
  private final WorkMeter meter;
  private @Nullable StateEnumeration visit;
  private StateEnumeration.Progress progress = StateEnumeration.Progress.TOO_LARGE;
  private BitSet goals = new BitSet();
  private boolean needsEndings;
  private BitSet alwaysFaulting = new BitSet();
  private long slicedAt = -1;

  Exhaustion(Supplier<UntracedSpace> space, ResultStore results) {
    this.space = space;
    this.results = results;
    meter = new WorkMeter(results.workBudget());
  }

  /** Whether it has anything to do, now that the whole search has done this much work. */
  boolean isDue(long work) {
    return progress == StateEnumeration.Progress.UNDER_WAY
        || (!isComplete() && mayReslice(work) && !sought().equals(goals));
  }

  private boolean mayReslice(long work) {
    return work > slicedAt + slicedAt / 2;
  }

  private BitSet sought() {
    // A mutant has no probe to reach.
    return results.open().get(0, Mutants.firstGoalIn(results.machine()));
  }

  /** Visits for a moment, and returns the work that it took. */
  long search(long work) {
    long before = meter.work();
    if (mayReslice(work)) {
      slicedAt = work;
      slice();
    }
    if (visit != null && progress == StateEnumeration.Progress.UNDER_WAY) {
      progress = visit.advance(meter.work() + Tuning.SEARCH_SLICE);
      if (isComplete() && needsEndings) {
        alwaysFaulting = onlyInFaults(visit);
      }
    }
    if (progress == StateEnumeration.Progress.NEEDS_ENDINGS) {
      needsEndings = true;
      visit = null;
      slice();
    }
    meter.flush();
    return meter.work() - before;
  }

  private void slice() {
    goals = sought();
    Slice slice =
        needsEndings ? space.get().slicer().withEndings(goals) : space.get().slicer().of(goals);
    meter.spend(space.get().slicingWork());
    // Fewer goals have no more slots, so a visit with as many serves them too.
    if (visit == null || slice.slotCount() < visit.slice.slotCount()) {
      visit = new StateEnumeration(space.get(), slice, needsEndings, results, meter);
      progress = StateEnumeration.Progress.UNDER_WAY;
    }
  }

  private BitSet onlyInFaults(StateEnumeration complete) {
    // The visit speaks for further goals if they depend on no further slot.
    BitSet judged = complete.slice.goals();
    BitSet flawed = results.flawed();
    if (!flawed.isEmpty()) {
      flawed.or(judged);
      meter.spend(space.get().slicingWork());
      if (space.get().slicer().withEndings(flawed).slotCount() == complete.slice.slotCount()) {
        judged = flawed;
      }
    }
    judged.andNot(complete.reachedWithoutFault);
    return judged;
  }

  /** The goals that have only flawed tests, and for all that it knows may have clean ones. */
  BitSet improvable() {
    BitSet flawed = results.flawed();
    flawed.andNot(alwaysFaulting);
    return flawed;
  }

  private boolean isComplete() {
    return progress == StateEnumeration.Progress.COMPLETE;
  }

  /** The open goals that it has shown to be unreachable. */
  BitSet unreachable() {
    BitSet dead = new BitSet();
    if (visit != null && isComplete()) {
      dead.or(goals);
      dead.and(results.open());
      dead.andNot(visit.reached);
    }
    return dead;
  }

  /** Enters the proofs, if there are any. */
  void conclude() {
    if (visit == null || !isComplete()) {
      return;
    }
    Slice slice = visit.slice;
    Machine machine = space.get().machine();
    List<Port> chosen =
        DataFlow.knobsOf(machine).stream()
            .filter(port -> slice.has(machine.layout().slotOf(port)))
            .toList();
    Proof proof = new Proof("exhaustion", List.of(), ProofPremises.of(results.machine(), chosen));
    String why =
        !visit.readsState()
            ? "No input leads to it, whatever the state. "
            : "The variables that can bear on it reach "
                + ValuePhrases.count(visit.stateCount(), "state")
                + ", and no step from there leads to it. ";
    String reason = why + ProofSentence.of(proof);
    unreachable().stream().forEach(goal -> results.proved(goal, reason, proof));
  }
}
