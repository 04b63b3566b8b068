package org.covey.report;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.suite.GoalEntry;
import org.covey.suite.Tally;

/** What the suites together say of a goal. */
public final class GoalResult {
  private final int index;
  private final List<Share> shares;
  private final Share strongest;
  private final BitSet tests = new BitSet();

  /**
   * What one suite says.
   *
   * @param tests that suite's, by the names that the entry uses
   * @param replayed false if the entry is only what the suite's file records
   */
  record Share(GoalEntry entry, Map<String, ReplayedTest> tests, boolean replayed) {
    Stream<Hit> hits() {
      return IntStream.range(0, entry.tests().size())
          .mapToObj(
              i ->
                  new Hit(
                      Objects.requireNonNull(tests.get(entry.tests().get(i))),
                      entry.firstSteps().get(i)));
    }
  }

  /** A test that covers the goal, and the step at which it first does. Reset is step 0. */
  public record Hit(ReplayedTest test, long step) {}

  GoalResult(int index, List<Share> shares) {
    this.index = index;
    this.shares = shares;
    strongest =
        Collections.min(shares, Comparator.comparing(Share::entry, GoalEntry.STRONGEST_FIRST));
    if (isCovered()
        && shares.stream().anyMatch(share -> share.entry().status() == Status.UNREACHABLE)) {
      throw new IllegalStateException(
          "one suite covers '" + entry().label() + "', which another calls unreachable");
    }
    hits().forEach(hit -> tests.set(hit.test().index()));
  }

  /** Its place among all the goals. */
  public int index() {
    return index;
  }

  /** Its description, status and reason. The entry's tests are those of one suite only. */
  public GoalEntry entry() {
    return strongest.entry();
  }

  public Status status() {
    return entry().status();
  }

  public boolean isCovered() {
    return status() == Status.COVERED;
  }

  public boolean isReplayed() {
    return strongest.replayed();
  }

  public Stream<Hit> hits() {
    return shares.stream().flatMap(Share::hits);
  }

  /** The indices of the tests that cover it. */
  public BitSet tests() {
    return (BitSet) tests.clone();
  }

  public static Tally tally(List<GoalResult> goals) {
    return Tally.of(goals.stream().map(GoalResult::status).toList());
  }
}
