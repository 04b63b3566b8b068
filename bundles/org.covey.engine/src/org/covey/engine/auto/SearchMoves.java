package org.covey.engine.auto;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.covey.core.suite.Hold;
import org.covey.engine.tuning.Tuning;

/** The ways to go on from an entry. */
record SearchMoves(
    IntFunction<int[]> knobsBehind,
    WalkRunner walker,
    ValueSampler values,
    SplittableRandom random) {
  /** The most steps that one move may take. It grows with the search, to suit any time scale. */
  long reach() {
    return Math.max(Tuning.LEAST_REACH, walker.meter.steps() / 8);
  }

  /** Starts at the entry's point, or just before it if a run cannot go on from there. */
  private boolean start(ArchiveEntry entry, boolean stepBack) {
    long steps = entry.point.steps();
    long back = entry.point.open() ? 1 : RandomDraw.skewed(random, Math.min(steps, 8));
    SearchPoint point =
        stepBack || !entry.point.open()
            ? walker.rewind(entry, Math.max(0, steps - back))
            : entry.point;
    if (point.open()) {
      walker.startAt(point);
    }
    return point.open();
  }

  /** Makes a move of another kind. */
  void from(ArchiveEntry entry, Runnable move) {
    if (start(entry, false)) {
      move.run();
    }
  }

  private long[] nextInputs(int aim) {
    return RandomDraw.oneIn(random, 3)
        ? values.freshInputs()
        : values.changedInputs(walker.trail().inputs, knobsBehind.apply(aim));
  }

  /** A few short holds, each of which goes on while it gets somewhere. */
  void wander(ArchiveEntry entry) {
    boolean nearBase = entry.point.steps() - entry.base.steps() < Tuning.LONGEST_WANDER;
    if (start(entry, nearBase && entry.aim != ArchiveEntry.NO_AIM && random.nextBoolean())) {
      wander(
          RandomDraw.skewed(random, RandomDraw.oneIn(random, 4) ? Tuning.LONGEST_WANDER : 4),
          entry.aim);
    }
  }

  void wander(int holds, int aim) {
    int longest =
        RandomDraw.skewed(random, RandomDraw.oneIn(random, 4) ? Tuning.LONGEST_WANDER : 2);
    for (int i = 0; i < holds && walker.canGoOn(); i++) {
      walker.hold(nextInputs(aim), RandomDraw.skewed(random, longest), reach());
    }
  }

  /** One long hold, for timers and for plants that take time. */
  void dwell(ArchiveEntry entry) {
    if (start(entry, false)) {
      boolean goOn = RandomDraw.oneIn(random, entry.stride > 0 ? 2 : 4);
      long[] inputs = goOn ? walker.trail().inputs : nextInputs(entry.aim);
      long least =
          entry.stride > 0 && random.nextBoolean()
              ? Math.min(reach(), 2 * entry.stride)
              : RandomDraw.skewed(random, RandomDraw.skewed(random, reach()));
      walker.hold(inputs, least + 1, reach());
      wander(random.nextInt(3), entry.aim);
    }
  }

  /** Replays the stretch that led here, again and again while that moves a counter. */
  void repeat(ArchiveEntry entry) {
    InputTrail trail = entry.point.trail();
    long from =
        entry.stride > 0 && random.nextBoolean()
            ? trail.steps - entry.stride
            : trail.stepsBeforeLast(
                1 + RandomDraw.skewed(random, RandomDraw.skewed(random, Tuning.LONGEST_STRETCH)));
    if (trail.steps - from > reach() || !start(entry, false)) {
      return;
    }
    List<Hold> stretch =
        RandomDraw.oneIn(random, 4)
            ? List.of(randomHold(entry.aim), new Hold(trail.inputs, RandomDraw.skewed(random, 4)))
            : trail.since(from);
    long end = trail.steps + reach();
    long rounds =
        RandomDraw.skewed(random, RandomDraw.oneIn(random, 16) ? Tuning.LONGEST_STRETCH : 2);
    for (long round = 1;
        round <= rounds && walker.canGoOn() && walker.trail().steps < end;
        round++) {
      long before = walker.progress();
      walker.play(stretch, 0);
      rounds = walker.progress() > before ? Math.max(rounds, 2 * round + 1) : rounds;
    }
  }

  private Hold randomHold(int aim) {
    return new Hold(
        nextInputs(aim),
        RandomDraw.skewed(random, RandomDraw.skewed(random, Tuning.LONGEST_WANDER)));
  }

  /** Goes on with another entry's trail, or with its end. */
  void splice(ArchiveEntry entry, ArchiveEntry other) {
    InputTrail trail = other.point.trail();
    int holds = Math.min(trail.holds, Tuning.LONGEST_STRETCH);
    long from =
        trail.stepsBeforeLast(
            RandomDraw.oneIn(random, 3) ? holds : RandomDraw.skewed(random, holds));
    if (trail.steps - from <= reach() && start(entry, false)) {
      walker.play(trail.since(from), reach());
    }
  }

  /** Walks the end of the entry's trail again, with a few changes. */
  void vary(ArchiveEntry entry) {
    InputTrail trail = entry.point.trail();
    int count = RandomDraw.skewed(random, RandomDraw.skewed(random, 2L * trail.holds + 2));
    long from = trail.stepsBeforeLast(count);
    if (replayCost(entry, from) > reach()) {
      return;
    }
    List<Hold> holds = trail.since(from);
    boolean newPresets = from == 0 && trail.presets.length > 0 && random.nextBoolean();
    for (boolean more = !newPresets; more && !holds.isEmpty(); more = random.nextBoolean()) {
      edit(holds, random.nextInt(holds.size()), entry.aim);
    }
    SearchPoint start =
        newPresets ? walker.reset(changedPresets(trail)) : walker.rewind(entry, from);
    if (start.open()) {
      walker.startAt(start);
      walker.play(holds, reach());
      wander(random.nextInt(2), entry.aim);
    }
  }

  /** The steps that it takes to walk an entry's trail again, from this step on. */
  static long replayCost(ArchiveEntry entry, long from) {
    return entry.point.steps() - (from < entry.base.steps() ? 0 : entry.base.steps());
  }

  private long[] changedPresets(InputTrail trail) {
    long[] presets = trail.presets.clone();
    do {
      int index = random.nextInt(presets.length);
      presets[index] = values.other(trail.inputs.length + index, presets[index]);
    } while (random.nextBoolean());
    return presets;
  }

  private void edit(List<Hold> holds, int index, int aim) {
    Hold hold = holds.get(index);
    long[] changed = values.changedInputs(hold.inputs(), knobsBehind.apply(aim));
    switch (random.nextInt(8)) {
      case 0 -> holds.remove(index);
      case 1 ->
          holds.add(index, new Hold(changed, RandomDraw.skewed(random, Tuning.LONGEST_WANDER)));
      case 2 -> holds.set(index, new Hold(hold.inputs(), 1 + random.nextLong(2 * hold.repeat())));
      case 3 -> {
        long change = RandomDraw.skewed(random, hold.repeat()) * (random.nextBoolean() ? 1L : -1L);
        holds.set(index, new Hold(hold.inputs(), Math.max(1, hold.repeat() + change)));
      }
      case 4 -> {
        long tail = RandomDraw.skewed(random, hold.repeat());
        holds.set(index, new Hold(changed, tail));
        if (tail < hold.repeat()) {
          holds.add(index, new Hold(hold.inputs(), hold.repeat() - tail));
        }
      }
      default -> holds.set(index, new Hold(changed, hold.repeat()));
    }
  }
}
