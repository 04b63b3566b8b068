package org.covey.engine.reduce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.Allowance;

/**
 * A test that is being edited, and always meets its demand. Edits are made at a cursor that moves
 * forwards, so a trial starts from the snapshot there and never repeats the holds before it.
 */
final class Draft {
  private enum Verdict {
    MET,
    NOT_YET,
    BROKEN
  }

  /** The state between two holds, the hits so far, and how many demanded goals they lack. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Checkpoint(long[] state, int hits, int missing) {}

  /** Comparing two ways through a stretch pays only if this many steps follow it. */
  private static final long LONG_REST = 200;

  final Machine machine;

  private final Runner runner;
  private final Allowance allowance;
  private final Demand demand;
  private final List<Hold> holds;
  private long[] presets;
  private long steps;
  private int cursor;
  private Checkpoint checkpoint;
  private int hits;
  private int missing;
  private long ranOfHold;

  Draft(Machine machine, Runner runner, Allowance allowance, Demand demand, Stimulus stimulus) {
    this.machine = machine;
    this.runner = runner;
    this.allowance = allowance;
    this.demand = demand;
    holds = new ArrayList<>(stimulus.holds());
    presets = stimulus.presetValues();
    steps = stimulus.steps();
    reset(presets);
    checkpoint = here();
    replace(0, List.of());
  }

  Stimulus stimulus() {
    return Stimulus.of(presets, holds);
  }

  long[] presets() {
    return presets.clone();
  }

  /** How many holds are left, the cursor's included; none once the allowance is gone. */
  int remaining() {
    return allowance.isOver() ? 0 : holds.size() - cursor;
  }

  /** A hold by its distance from the cursor. */
  Hold hold(int offset) {
    return holds.get(cursor + offset);
  }

  boolean isAtStart() {
    return cursor == 0;
  }

  /** Moves the cursor to the start, and joins neighbouring holds with equal inputs. */
  void rewind() {
    List<Hold> joined = stimulus().holds();
    holds.clear();
    holds.addAll(joined);
    cursor = 0;
    reset(presets);
    checkpoint = here();
  }

  void advance(int count) {
    int end = Math.min(holds.size(), cursor + count);
    restore();
    while (cursor < end) {
      run(holds.get(cursor++));
    }
    checkpoint = here();
  }

  /** Takes other presets, if the test then still meets its demand. The cursor goes to the start. */
  boolean replacePresets(long[] values) {
    cursor = 0;
    boolean met = reset(values) != Verdict.BROKEN && finish(0, List.of());
    if (met) {
      presets = values;
    }
    rewind();
    return met;
  }

  /**
   * Replaces some holds from the cursor on, if the test then still meets its demand, and cuts off
   * the steps that it no longer needs.
   */
  boolean replace(int count, List<Hold> others) {
    restore();
    List<Hold> old = holds.subList(cursor, cursor + count);
    if (count > 0 && cursor + count < holds.size() && steps - stepsOf(old) > LONG_REST) {
      if (endsAlike(old, others)) {
        splice(count, others);
        return true;
      }
      restore();
    }
    return finish(count, others);
  }

  private boolean endsAlike(List<Hold> old, List<Hold> others) {
    if (!runsThrough(others)) {
      return false;
    }
    Checkpoint after = here();
    int[] demanded = demandedHits();
    restore();
    return runsThrough(old)
        && Arrays.equals(after.state(), runner.snapshot())
        && Arrays.equals(demanded, demandedHits());
  }

  private boolean runsThrough(List<Hold> stretch) {
    return stretch.stream().allMatch(hold -> run(hold) == Verdict.NOT_YET);
  }

  private int[] demandedHits() {
    return IntStream.range(checkpoint.hits(), hits)
        .map(runner::hit)
        .filter(demand.goals()::get)
        .sorted()
        .toArray();
  }

  private boolean finish(int count, List<Hold> others) {
    int rest = holds.size() - cursor - count;
    for (int i = 0; i < others.size() + rest && runner.outcome().isRunning(); i++) {
      Hold hold = i < others.size() ? others.get(i) : hold(count + i - others.size());
      Verdict verdict = run(hold);
      if (verdict == Verdict.MET) {
        splice(count, others);
        holds.subList(cursor + i, holds.size()).clear();
        holds.add(new Hold(hold.inputs(), ranOfHold));
        steps = stepsOf(holds);
      }
      if (verdict != Verdict.NOT_YET) {
        return verdict == Verdict.MET;
      }
    }
    return false;
  }

  private void splice(int count, List<Hold> others) {
    List<Hold> old = holds.subList(cursor, cursor + count);
    steps += stepsOf(others) - stepsOf(old);
    old.clear();
    holds.addAll(cursor, others);
  }

  static long stepsOf(List<Hold> holds) {
    return holds.stream().mapToLong(Hold::repeat).sum();
  }

  private Verdict reset(long[] values) {
    runner.rearmFrom(0);
    hits = 0;
    missing = demand.goals().cardinality();
    runner.reset(values);
    return judge();
  }

  private Checkpoint here() {
    return new Checkpoint(runner.snapshot(), hits, missing);
  }

  private void restore() {
    allowance.spend(1 + checkpoint.state().length / Long.SIZE);
    runner.restore(checkpoint.state());
    runner.rearmFrom(checkpoint.hits());
    hits = checkpoint.hits();
    missing = checkpoint.missing();
  }

  private Verdict run(Hold hold) {
    Verdict verdict = Verdict.NOT_YET;
    for (ranOfHold = 0; ranOfHold < hold.repeat() && verdict == Verdict.NOT_YET; ) {
      // If reset has met the demand, one step is enough.
      boolean needsOnlyAStep = missing == 0 && !demand.mustFault();
      int ran = runner.run(hold.inputs(), needsOnlyAStep ? 1 : hold.repeat() - ranOfHold);
      ranOfHold += ran;
      allowance.spend(ran + runner.passes());
      verdict = allowance.isOver() ? Verdict.BROKEN : judge();
    }
    return verdict;
  }

  private Verdict judge() {
    boolean broken = demand.forbids(runner.outcome());
    for (; hits < runner.hitCount(); hits++) {
      broken |= demand.forbids(runner.hit(hits));
      missing -= demand.goals().get(runner.hit(hits)) ? 1 : 0;
    }
    if (!broken && missing == 0 && demand.acceptsEnding(runner.outcome())) {
      return Verdict.MET;
    }
    return broken || !runner.outcome().isRunning() ? Verdict.BROKEN : Verdict.NOT_YET;
  }
}
