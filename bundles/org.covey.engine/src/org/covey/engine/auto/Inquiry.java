package org.covey.engine.auto;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to ask the solver next. Each time a niche is asked about, the question starts
 * earlier or looks further, and gets more work.
 */
final class Inquiry {
  private static final int[] STEPS_BACK = {1, 2, 0, 4, 0, 8, 16, 0, 32};
  private static final int[] STEPS_AHEAD = {0, 0, 2, 0, 6, 2, 2, 16, 4};
  private static final long LEAST_WORK = 300_000;
  private static final int SAMPLE = 256;
  private static final int LONGEST_FROM_RESET = 64;

  private final Terrain terrain;
  private final Explorer explorer;
  private final SplittableRandom random;
  private int turn;
  private int stepsFromReset = 1;

  Inquiry(Terrain terrain, Explorer explorer, SplittableRandom random) {
    this.terrain = terrain;
    this.explorer = explorer;
    this.random = random;
  }

  /** Null if there is nothing to ask for now. */
  @Nullable Question next(BitSet goals) {
    if (terrain.knobs.isEmpty() || goals.isEmpty()) {
      return null;
    }
    Niche local = mostUrgent(explorer.archive.local.live(), true);
    // What the solver did once, it is likely to do again, in another cell.
    if (local != null && rank(local, true) < 0 && !Dice.oneIn(random, 8)) {
      return about(local);
    }
    return switch (turn++ % 8) {
      case 2 -> fromAnywhere(goals);
      case 4 -> about(local);
      case 6 -> fromReset(goals);
      default -> about(mostUrgent(explorer.archive.frontier.live(), false));
    };
  }

  private @Nullable Niche mostUrgent(List<Niche> niches, boolean isLocal) {
    Niche best = null;
    int bestRank = STEPS_BACK.length;
    int first = random.nextInt(niches.size() + 1);
    for (int i = 0; i < Math.min(niches.size(), SAMPLE); i++) {
      Niche niche = niches.get((first + i) % niches.size());
      int rank = rank(niche, isLocal);
      if (rank < bestRank) {
        best = niche;
        bestRank = rank;
      }
    }
    return best;
  }

  private int rank(Niche niche, boolean isLocal) {
    Archive archive = explorer.archive;
    if (niche.asked >= STEPS_BACK.length || niche.point.feats() > archive.usefulFeats() + 1) {
      return Integer.MAX_VALUE;
    }
    boolean promising = isLocal ? archive.wasSolved(niche.aim) : explorer.aims().get(niche.aim);
    int doubt = terrain.knobsBehind(niche.aim).length == 0 ? 2 : 0;
    return Math.min(STEPS_BACK.length - 1, niche.asked + doubt + (promising ? -2 : 0));
  }

  private @Nullable Question about(@Nullable Niche niche) {
    if (niche == null) {
      return null;
    }
    int level = niche.asked++;
    long step = Math.max(0, niche.point.steps() - STEPS_BACK[level]);
    int steps = (int) (niche.point.steps() - step) + STEPS_AHEAD[level];
    BitSet target = new BitSet();
    target.set(terrain.machine.goals().size() + niche.aim);
    long work = LEAST_WORK << (level / 2);
    if (step == 0 && !terrain.machine.presets().isEmpty()) {
      return new Question(terrain, null, target, niche.aim, steps, work);
    }
    Point from = explorer.walker.rewind(niche, step);
    return from.open() ? new Question(terrain, from, target, niche.aim, steps, work) : null;
  }

  private @Nullable Question fromAnywhere(BitSet goals) {
    Niche niche = explorer.pickAnywhere();
    int steps = 1 << niche.asked;
    if (!niche.point.open() || steps > Byte.SIZE) {
      return null;
    }
    niche.asked++;
    return new Question(terrain, niche.point, goals, Niche.NO_AIM, steps, LEAST_WORK);
  }

  private @Nullable Question fromReset(BitSet goals) {
    int steps = stepsFromReset;
    if (steps > LONGEST_FROM_RESET) {
      return null;
    }
    stepsFromReset *= 2;
    return new Question(terrain, null, goals, Niche.NO_AIM, steps, LEAST_WORK * Math.min(steps, 8));
  }

  /** An answer for some of the goals may be followed by one for others. */
  void answered(Question question) {
    if (question.from() == null && question.aim() == Niche.NO_AIM) {
      stepsFromReset = Math.min(stepsFromReset, question.steps());
    }
  }
}
