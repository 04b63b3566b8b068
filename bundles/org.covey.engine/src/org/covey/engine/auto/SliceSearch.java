package org.covey.engine.auto;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import org.covey.core.analysis.Slice;
import org.covey.core.machine.Machine;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Takes a large machine apart. It picks an open goal, and explores what that depends on most nearly
 * with an archive of its own, so that no other part of the machine crowds the cells or the choice
 * of values. A goal that resists gets longer turns and a wider slice.
 *
 * <p>A slice that is compiled apart is quick, but what was cut off may spoil its tests. So at every
 * other turn the whole machine runs, and the search only heeds the slice.
 */
final class SliceSearch {
  private static final int MOST_ADOPTED = 12;
  private static final int MOST_DOUBLINGS = 8;
  private static final int WIDTHS = 3;

  private final Supplier<SearchSpace> whole;
  private final ResultStore results;
  private final SplittableRandom random;
  private final WorkMeter meter;

  /** For each goal, how often a slice was explored for it. Searches on other threads share it. */
  private final AtomicIntegerArray turns;

  private @Nullable RestartingSearch search;
  private BitSet goals = new BitSet();
  private long patience;
  private long left;

  SliceSearch(
      Supplier<SearchSpace> whole,
      AtomicIntegerArray turns,
      ResultStore results,
      SplittableRandom random) {
    this.whole = whole;
    this.turns = turns;
    this.results = results;
    this.random = random;
    meter = new WorkMeter(results.workBudget());
  }

  /** Searches for a moment, and returns the work that it took. */
  long search() {
    BitSet open = results.open();
    goals.and(open);
    if (search == null || left <= 0 || goals.isEmpty()) {
      long before = meter.work();
      search = open.isEmpty() ? null : begin(open);
      meter.flush();
      return meter.work() - before;
    }
    int taken = search.taken();
    long work = search.search(goals);
    left = search.taken() > taken ? patience : left - work;
    return work;
  }

  /** A first turn is too short to wait for the solver. Null if there is nothing to ask. */
  @Nullable SolverQuery nextQuestion() {
    return search == null || patience == Tuning.SLICE_PATIENCE
        ? null
        : search.nextQuestion((BitSet) goals.clone());
  }

  boolean follow(SolverQueue.Answer answer) {
    return search != null && search.follow(answer);
  }

  private RestartingSearch begin(BitSet open) {
    int turn = open.stream().map(turns::get).min().orElseThrow();
    // Later code tends to depend on earlier code, whose tests then open it up.
    int target =
        open.stream()
            .filter(goal -> turns.get(goal) <= turn)
            .findFirst()
            .orElse(open.nextSetBit(0));
    SearchSpace space = whole.get();
    goals = new BitSet();
    goals.set(target);
    long stores = Tuning.NEAREST_STORES << (turn / 2 % WIDTHS * 2);
    Slice slice = space.slicer().near(goals, stores);
    BitSet beside = slice.goals();
    goals.or(beside);
    goals.and(open);
    goals.stream().forEach(goal -> turns.accumulateAndGet(goal, turn + 1, Math::max));
    patience = Tuning.SLICE_PATIENCE << Math.min(turn, MOST_DOUBLINGS);
    left = patience;
    meter.spend(open.length() + Tuning.SLICING_WORK_PER_NODE * slice.size());
    RestartingSearch explorer;
    if (turn % 2 == 0 && slice.size() < space.nodes() * Tuning.LARGEST_SLICE) {
      Machine apart = slice.machine(goals);
      explorer =
          new RestartingSearch(new SearchSpace(apart, new InputSpace(apart)), results, random);
    } else {
      explorer = new RestartingSearch(new SearchSpace(space, slice), results, random);
    }
    seed(explorer, beside);
    return explorer;
  }

  /** Walks the latest tests that have been through the slice. */
  private void seed(RestartingSearch explorer, BitSet unseen) {
    List<Candidate> tests = results.candidates();
    for (int i = tests.size() - 1, adopted = 0; i >= 0 && adopted < MOST_ADOPTED; i--) {
      Candidate test = tests.get(i);
      if (test.covered().intersects(unseen) && test.stimulus().steps() < patience / MOST_ADOPTED) {
        unseen.andNot(test.covered());
        explorer.walk(test);
        adopted++;
      }
    }
  }
}
