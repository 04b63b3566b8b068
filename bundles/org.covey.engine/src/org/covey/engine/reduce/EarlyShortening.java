package org.covey.engine.reduce;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;

/**
 * Shortens the longest tests while the search goes on. The interpreter is far slower than the
 * search, and the time that is kept back for its replay would otherwise come out of the search's.
 */
public final class EarlyShortening {
  private static final long PAUSE_NANOS = 20_000_000;

  private final ResultStore results;
  private final Reducer reducer;
  private final Set<Candidate> tried = Collections.newSetFromMap(new IdentityHashMap<>());

  private final IdentityHashMap<Candidate, Long> steps = new IdentityHashMap<>();

  public EarlyShortening(ResultStore results) {
    this.results = results;
    reducer = new Reducer(results.defectMachine(), new BitSet(), results.workBudget());
  }

  /** Until the run is over, works whenever the replay is likely to take longer than this. */
  public void run(double affordableSeconds) {
    while (!results.isOver()) {
      if (results.replaySeconds() < affordableSeconds || !shortenLongest()) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  /** Says whether any test was left to try. */
  boolean shortenLongest() {
    List<Candidate> tests = results.candidates();
    Candidate longest =
        tests.stream()
            .filter(test -> !tried.contains(test) && test.pathCondition().isEmpty())
            .max(Comparator.comparingLong(this::stepsOf))
            .orElse(null);
    if (longest == null || stepsOf(longest) < Tuning.SHORT_ENOUGH) {
      return false;
    }
    BitSet own = (BitSet) longest.covered().clone();
    for (Candidate other : tests) {
      if (stepsOf(other) < stepsOf(longest) && (other.isClean() || !longest.isClean())) {
        own.andNot(other.covered());
      }
    }
    Optional<Candidate> shorter =
        own.isEmpty() ? Optional.empty() : Optional.of(reducer.roughly(longest, own));
    tried.add(longest);
    shorter.ifPresent(tried::add);
    results.replace(longest, shorter);
    return true;
  }

  private long stepsOf(Candidate test) {
    return steps.computeIfAbsent(test, key -> key.stimulus().steps());
  }
}
