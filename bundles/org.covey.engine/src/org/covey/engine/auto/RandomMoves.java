package org.covey.engine.auto;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.covey.engine.tuning.Tuning;

/** The ways to go on that aim at nothing, and so make many steps for little thought. */
final class RandomMoves {
  private static final int MOST_ROWS = 64;
  private static final int MOST_HOLDS = 1024;
  private static final int MOST_LEVELS = 3;

  private final int[] mattering;
  private final WalkRunner walker;
  private final ValueSampler values;
  private final SplittableRandom random;

  /** Only the inputs with these numbers can bring an open goal nearer. */
  RandomMoves(int[] mattering, WalkRunner walker, ValueSampler values, SplittableRandom random) {
    this.mattering = mattering;
    this.walker = walker;
    this.values = values;
    this.random = random;
  }

  /** What the random engine does. */
  void uniform() {
    for (int left = RandomDraw.skewed(random, MOST_HOLDS); left > 0 && walker.canGoOn(); left--) {
      walker.hold(values.uniformInputs(), 1, 0);
      walker.meter.spend(walker.trail().inputs.length / 2);
    }
  }

  /**
   * Swarm testing (Groce and others, 2012): a few rows that differ only in some inputs, at random
   * or in a cycle. The inputs that stay put do not undo what the others build up.
   */
  void swarm() {
    long[][] rows = rows();
    int longest = RandomDraw.skewed(random, RandomDraw.skewed(random, Tuning.LONGEST_STRETCH));
    int[] lengths = new int[rows.length];
    boolean even = random.nextBoolean();
    for (int i = 0; i < rows.length; i++) {
      lengths[i] = even ? longest : RandomDraw.skewed(random, longest);
    }
    boolean cycles = RandomDraw.oneIn(random, 3);
    long holds = (long) rows.length + RandomDraw.skewed(random, MOST_HOLDS / Math.min(longest, 8));
    long progress = walker.progress();
    for (long i = 0; i < holds && walker.canGoOn(); i++) {
      int row = cycles ? (int) (i % rows.length) : random.nextInt(rows.length);
      walker.hold(rows[row], lengths[row], 0);
      if (walker.progress() > progress) {
        progress = walker.progress();
        holds = Math.max(holds, Math.min(2 * i, (long) Byte.SIZE * MOST_HOLDS));
      }
    }
  }

  private long[][] rows() {
    long[] base =
        switch (random.nextInt(4)) {
          case 0 -> values.simplestInputs();
          case 1 -> values.freshInputs();
          default -> walker.trail().inputs;
        };
    int[] moving = someInputs();
    int most = Math.min(MOST_ROWS, 1 << Math.min(moving.length + 1, Byte.SIZE));
    long[][] rows = new long[1 + RandomDraw.skewed(random, most)][];
    boolean oneAtATime = random.nextBoolean();
    rows[0] = base;
    for (int i = 1; i < rows.length; i++) {
      rows[i] = base.clone();
      for (int j = 0; j < (oneAtATime ? Math.min(1, moving.length) : moving.length); j++) {
        int input = moving[oneAtATime ? random.nextInt(moving.length) : j];
        boolean changes = oneAtATime || moving.length == 1;
        rows[i][input] = changes ? values.other(input, base[input]) : values.fresh(input);
      }
    }
    walker.meter.spend((long) rows.length * (1 + (oneAtATime ? 0 : moving.length / 2)));
    return rows;
  }

  private int[] someInputs() {
    int[] inputs = mattering.clone();
    int count = Math.min(inputs.length, RandomDraw.skewed(random, 2L * inputs.length));
    for (int i = 0; i < count; i++) {
      int other = i + random.nextInt(inputs.length - i);
      int chosen = inputs[other];
      inputs[other] = inputs[i];
      inputs[i] = chosen;
    }
    return Arrays.copyOf(inputs, count);
  }

  /** Holds the inputs at the ends of their ranges for long, which drives a plant to its limits. */
  void saturate(long reach) {
    for (int left = 1 + random.nextInt(MOST_LEVELS); left > 0 && walker.canGoOn(); left--) {
      walker.hold(values.extremeInputs(), RandomDraw.skewed(random, reach), reach);
    }
  }
}
