package org.covey.engine.reduce;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.core.machine.Goal;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ValuePhrases;

/**
 * Looks for the fewest tests that cover what the found ones do, and says how close it came. A goal
 * that had a test without a caveat keeps one.
 */
public final class Minimiser {
  private static final int NAMED_GOALS = 3;

  private final ResultStore results;
  private final List<Candidate> found;
  private final WorkBudget workBudget;
  private final SplittableRandom random;
  private final BitSet needed = new BitSet();
  private final BitSet neededCleanly = new BitSet();
  private List<Candidate> tests;
  private List<Goal> conflicting = List.of();
  private int poolSize;
  private boolean isLeastOfPool;

  /** Tests from elsewhere cover the given goals. */
  public Minimiser(
      ResultStore results, List<Candidate> found, BitSet given, WorkBudget workBudget, long seed) {
    this.results = results;
    this.found = found;
    this.workBudget = workBudget;
    random = new SplittableRandom(seed);
    tests = found;
    found.forEach(test -> needed.or(test.beyond(given)));
    found.stream().filter(Candidate::isClean).forEach(test -> neededCleanly.or(test.beyond(given)));
  }

  /** The found tests, until they have been chained. */
  public List<Candidate> tests() {
    return tests;
  }

  /** Chains the tests, with no attempt at a proof. */
  public void chain() {
    List<TestChaining> groups = groups(covered -> {});
    groups.forEach(group -> group.shrink(1, Tuning.QUICK_FAILURES, Tuning.QUICK_PATIENCE, false));
    groups.forEach(group -> group.shrink(1, Tuning.LONG_FAILURES, Tuning.LONG_PATIENCE, false));
    tests = bestOf(groups);
  }

  public void minimise() {
    GoalConflicts conflicts = new GoalConflicts(results.machine(), found, needed);
    List<TestChaining> groups = groups(conflicts::sawTogether);
    groups.forEach(group -> group.shrink(1, Tuning.QUICK_FAILURES, Tuning.QUICK_PATIENCE, false));
    groups.forEach(group -> group.shrink(1, Tuning.LONG_FAILURES, Tuning.QUICK_PATIENCE, true));
    tests = bestOf(groups);
    if (tests.size() > 1) {
      conflicting = conflicts.prove(tests.size(), workBudget, random.nextLong());
      coverExactly(List.of());
    }
    for (int start = 0;
        start < Tuning.CHAIN_STARTS && tests.size() > bound() && !workBudget.isOver();
        start++) {
      List<Candidate> earlier = tests;
      groups = start == 0 ? groups : groups(covered -> {});
      int enough = Math.max(1, bound() - groups.size() + 1);
      groups.forEach(
          group -> group.shrink(enough, Tuning.LONG_FAILURES, Tuning.LONG_PATIENCE, false));
      if (bestOf(groups).size() < tests.size()) {
        tests = bestOf(groups);
        coverExactly(earlier);
      }
    }
  }

  /** Tests with a caveat are chained apart, for the goals that only they cover. */
  private List<TestChaining> groups(Consumer<BitSet> witness) {
    BitSet flawed = (BitSet) needed.clone();
    flawed.andNot(neededCleanly);
    List<TestChaining> groups = new ArrayList<>();
    for (boolean clean : List.of(true, false)) {
      BitSet goals = clean ? neededCleanly : flawed;
      if (!goals.isEmpty()) {
        List<Candidate> own = found.stream().filter(test -> test.isClean() == clean).toList();
        groups.add(
            new TestChaining(
                new TrialRunner(results, workBudget, clean, witness), own, goals, random));
      }
    }
    return groups;
  }

  private static List<Candidate> bestOf(List<TestChaining> groups) {
    return groups.stream().flatMap(group -> group.best().stream()).toList();
  }

  /** The search is short and is the last word, so it is made even when time is up. */
  private void coverExactly(List<Candidate> earlier) {
    List<Candidate> pool =
        Stream.of(tests, earlier, found).flatMap(List::stream).distinct().toList();
    BitSet known = new BitSet();
    tests.forEach(test -> known.set(pool.indexOf(test)));
    List<BitSet> sets =
        pool.stream()
            .map(test -> test.isClean() ? test.covered() : test.beyond(neededCleanly))
            .toList();
    ExactCover cover = new ExactCover(sets, needed, known);
    isLeastOfPool = cover.solve();
    poolSize = pool.size();
    tests = cover.best().stream().mapToObj(pool::get).toList();
  }

  private int bound() {
    return Math.max(needed.isEmpty() ? 0 : 1, conflicting.size());
  }

  /** What is known of a suite of this size, which was made from {@link #tests}. */
  public String statement(int size, boolean isAdded) {
    String suite = ValuePhrases.count(size, isAdded ? "added test" : "test");
    if (size <= bound()) {
      return suite + ": proved least" + (size > 1 ? ", since " + reason() : "") + ".";
    }
    return "%s: at most %s more than the least, which is at least %s%s.%s"
        .formatted(
            suite,
            size - bound(),
            bound(),
            bound() > 1 ? " since " + reason() : "",
            isLeastOfPool && size == tests.size()
                ? " No fewer of the " + poolSize + " tests that were found would do."
                : "");
  }

  private String reason() {
    List<String> named =
        new ArrayList<>(
            conflicting.stream()
                .limit(NAMED_GOALS)
                .map(goal -> "'" + goal.label() + "' (" + goal.at().inWords() + ")")
                .toList());
    if (conflicting.size() > NAMED_GOALS) {
      named.add(ValuePhrases.count(conflicting.size() - NAMED_GOALS, "other goal"));
    }
    return (named.size() == 2 ? "no run covers both " : "no run covers two of ")
        + ValuePhrases.list(named);
  }
}
