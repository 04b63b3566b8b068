package org.covey.engine.auto;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.covey.engine.auto.SolverQuery.Kind;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to ask the solver next. The kinds of question share the solver's work, and a kind
 * whose answer brought the search further is charged less.
 */
final class QueryScheduler {
  // Each time an entry is asked about, the question starts earlier or looks further.
  private static final int[] STEPS_BACK = {1, 2, 0, 4, 0, 8, 16, 0, 32};
  private static final int[] STEPS_AHEAD = {0, 0, 2, 0, 6, 2, 2, 16, 4};
  private static final int SAMPLE = 256;
  private static final int NEVER = Integer.MAX_VALUE;
  private static final Kind[] KINDS = Kind.values();

  private final SearchSpace space;
  private final ArchiveSearch explorer;
  private final Archive archive;
  private final SplittableRandom random;
  private final WorkShares shares = new WorkShares(4, 2, 2, 1, 2, 1);
  private int stepsFromReset = 2;

  QueryScheduler(SearchSpace space, ArchiveSearch explorer, SplittableRandom random) {
    this.space = space;
    this.explorer = explorer;
    this.random = random;
    archive = explorer.archive;
  }

  /** Null if there is nothing to ask for now. */
  @Nullable SolverQuery next(BitSet goals) {
    Set<Kind> untried = EnumSet.allOf(Kind.class);
    while (!untried.isEmpty() && !space.inputSpace.ports.isEmpty() && !goals.isEmpty()) {
      Kind kind = KINDS[shares.next(index -> untried.contains(KINDS[index]))];
      SolverQuery question =
          switch (kind) {
            case FRONTIER -> about(kind, archive.frontier, explorer.aims()::get);
            case LOCAL -> about(kind, archive.local, archive::wasSolved);
            case AGAIN -> again();
            case ANYWHERE -> fromAnywhere(goals);
            case NEWEST -> fromNewest(goals);
            case RESET -> fromReset(goals);
          };
      if (question != null) {
        shares.charge(kind.ordinal(), question.work());
        return question;
      }
      untried.remove(kind);
    }
    return null;
  }

  void answered(SolverQuery question, long work, boolean advanced) {
    // It was charged its whole limit when it was asked.
    shares.charge(
        question.kind().ordinal(),
        (advanced ? work / Tuning.FRUITFUL_DISCOUNT : work) - question.work());
    if (advanced && question.kind() == Kind.RESET) {
      // An answer for some of the goals may be followed by one for others.
      stepsFromReset = Math.min(stepsFromReset, question.steps());
    }
  }

  private @Nullable SolverQuery about(Kind kind, EntryPool pool, IntPredicate promising) {
    ArchiveEntry entry = least(pool.live(), other -> rank(other, promising.test(other.aim)));
    if (entry == null) {
      return null;
    }
    int level = entry.asked % STEPS_BACK.length;
    long work = Tuning.QUESTION_WORK << (level / 3 + entry.asked++ / STEPS_BACK.length);
    long step = Math.max(0, entry.point.steps() - STEPS_BACK[level]);
    int steps = (int) (entry.point.steps() - step) + STEPS_AHEAD[level];
    if (step == 0 && !space.machine.presets().isEmpty()) {
      return forOutcome(kind, null, entry.aim, steps, work);
    }
    SearchPoint from = explorer.walker.rewind(entry, step);
    return from.open() ? forOutcome(kind, from, entry.aim, steps, work) : null;
  }

  private int rank(ArchiveEntry entry, boolean promising) {
    if (entry.asked >= Tuning.QUESTION_ROUNDS * STEPS_BACK.length) {
      return NEVER;
    }
    int doubt = space.knobsBehind(entry.aim).length == 0 ? 2 : 0;
    return entry.asked + doubt + (promising ? 0 : 4);
  }

  /** What brought a counter further once is likely to do so again. */
  private @Nullable SolverQuery again() {
    ArchiveEntry entry = least(archive.frontier.live(), this::rankAgain);
    if (entry == null) {
      return null;
    }
    entry.askedOnward = true;
    return forOutcome(
        Kind.AGAIN,
        entry.point,
        entry.enabler,
        2 * Tuning.QUESTION_STEPS,
        2 * Tuning.QUESTION_WORK);
  }

  private int rankAgain(ArchiveEntry entry) {
    if (entry.enabler == ArchiveEntry.NO_AIM || entry.askedOnward || !entry.point.open()) {
      return NEVER;
    }
    return archive.wasSolved(entry.enabler) ? 0 : archive.isRare(entry.enabler) ? 1 : NEVER;
  }

  private @Nullable SolverQuery fromAnywhere(BitSet goals) {
    ArchiveEntry entry = explorer.pickAnywhere();
    if (entry.asked > 0 || !entry.point.open()) {
      return null;
    }
    entry.asked++;
    return new SolverQuery(
        Kind.ANYWHERE, space, entry.point, goals, ArchiveEntry.NO_AIM, 2, Tuning.QUESTION_WORK);
  }

  /** What the search found last is most likely to lead to what it lacks. */
  private @Nullable SolverQuery fromNewest(BitSet goals) {
    List<ArchiveEntry> entries =
        (random.nextBoolean() ? archive.landmarks : archive.states.magnitudes).live();
    for (int i = entries.size() - 1; i >= Math.max(0, entries.size() - SAMPLE); i--) {
      ArchiveEntry entry = entries.get(i);
      if (!entry.askedOnward) {
        entry.askedOnward = true;
        return new SolverQuery(
            Kind.NEWEST,
            space,
            entry.point,
            goals,
            ArchiveEntry.NO_AIM,
            Tuning.QUESTION_STEPS,
            Tuning.QUESTION_WORK);
      }
    }
    return null;
  }

  private @Nullable SolverQuery fromReset(BitSet goals) {
    int steps = stepsFromReset;
    if (steps > Tuning.QUESTION_STEPS_FROM_RESET) {
      return null;
    }
    stepsFromReset *= 2;
    long work = Tuning.QUESTION_WORK * Math.min(steps / 2, 4);
    return new SolverQuery(Kind.RESET, space, null, goals, ArchiveEntry.NO_AIM, steps, work);
  }

  private SolverQuery forOutcome(
      Kind kind, @Nullable SearchPoint from, int outcome, int steps, long work) {
    BitSet target = new BitSet();
    target.set(space.machine.goals().size() + outcome);
    return new SolverQuery(kind, space, from, target, outcome, steps, work);
  }

  /** Of a sample of the entries, the one with the lowest rank short of {@link #NEVER}. */
  private @Nullable ArchiveEntry least(
      List<ArchiveEntry> entries, ToIntFunction<ArchiveEntry> ranking) {
    ArchiveEntry best = null;
    int bestRank = NEVER;
    int first = random.nextInt(entries.size() + 1);
    for (int i = 0; i < Math.min(entries.size(), SAMPLE); i++) {
      ArchiveEntry entry = entries.get((first + i) % entries.size());
      int rank = ranking.applyAsInt(entry);
      if (rank < bestRank) {
        best = entry;
        bestRank = rank;
      }
    }
    return best;
  }
}
