package org.covey.engine.auto;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.core.machine.Expr;
import org.covey.core.source.Location;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Explores one search space on one thread. While its explorer is stalled, fresh ones get every
 * other turn, and one that gets further takes its place.
 */
final class RestartingSearch {
  private static final int FEW_ADVANCES = 64;
  private static final long LITTLE_WORK = 8_000_000;
  private static final MathContext SHOWN = new MathContext(4);

  private final SearchSpace space;

  private final ResultStore results;
  private final SplittableRandom random;
  private ArchiveSearch leader;
  private QueryScheduler scheduler;
  private @Nullable ArchiveSearch challenger;
  private boolean challengersTurn;
  private int known;
  private long leansUntilAdvance;
  private long leansUntilWork;

  RestartingSearch(SearchSpace space, ResultStore results, SplittableRandom random) {
    this.space = space;
    this.results = results;
    this.random = random;
    leader = new ArchiveSearch(space, results, random);
    scheduler = new QueryScheduler(space, leader, random);
  }

  /** Searches for a moment, and returns the work that it took. */
  long search(BitSet goals) {
    challengersTurn = !challengersTurn && leader.isStalled();
    ArchiveSearch explorer = leader;
    if (challengersTurn || leader.isFull()) {
      if (challenger == null || challenger.isStalled() || challenger.isFull()) {
        challenger = new ArchiveSearch(space, results, random);
      }
      explorer = challenger;
    }
    long work = explorer.explore(Tuning.SEARCH_SLICE + 32L * goals.cardinality(), goals);
    if (explorer != leader
        && (leader.isFull() || explorer.archive.taken() > leader.archive.taken())) {
      leader = explorer;
      scheduler = new QueryScheduler(space, leader, random);
      challenger = null;
      leansUntilWork = 0;
    }
    return work;
  }

  /** Learns from the tests that others have found since the last call, the latest first. */
  void catchUp(BitSet goals) {
    List<Candidate> tests = results.candidatesFrom(known);
    known += tests.size();
    for (int i = tests.size() - 1; i >= 0; i--) {
      leader.adopt(tests.get(i), goals);
    }
  }

  /** Learns from a test, whatever it covers. */
  void walk(Candidate test) {
    leader.walker.walk(test);
  }

  /** How many outcomes it has taken. */
  int taken() {
    return leader.archive.taken();
  }

  @Nullable SolverQuery nextQuestion(BitSet goals) {
    return scheduler.next(goals);
  }

  /** Says whether the answer was to its own question, and brought it further. */
  boolean follow(SolverQueue.Answer answer) {
    if (answer.question().space() != space) {
      return false;
    }
    long before = leader.archive.advances();
    answer.found().ifPresent(stimulus -> leader.follow(answer.question(), stimulus));
    boolean advanced = leader.archive.advances() > before;
    scheduler.answered(answer.question(), answer.work(), advanced);
    if (advanced) {
      leansUntilAdvance = leader.archive.advances() + FEW_ADVANCES;
      leansUntilWork = leader.walker.meter.work() + LITTLE_WORK;
    }
    return advanced;
  }

  /** Whether the solver has just helped, and the search has hardly advanced by itself since. */
  boolean leansOnSolver() {
    return leader.archive.advances() < leansUntilAdvance
        && leader.walker.meter.work() < leansUntilWork;
  }

  /** How close the search came to a goal that it missed. */
  String account(int goal) {
    Archive archive = leader.archive;
    return leader.blocking(goal).stream()
        .min(Comparator.comparingDouble(archive::closest))
        .map(outcome -> missed(outcome, archive.closest(outcome)))
        .orElse("no run came to the code around it");
  }

  private String missed(int outcome, double distance) {
    Expr test = space.branches.testOf(outcome);
    Location at = space.branches.placeOf(outcome);
    String place =
        at.line() == 0
            ? "a condition on the way to it"
            : "the condition at "
                + at.inWords()
                + (at.block().isEmpty() ? ", column " + at.column() : "");
    String never = place + " was never " + (outcome % 2 == 1);
    if (!(test instanceof Expr.Compare) || distance == Double.MAX_VALUE) {
      return never;
    }
    String gap = new BigDecimal(distance, SHOWN).stripTrailingZeros().toPlainString();
    return never
        + (distance == 0 ? ", though its sides were equal" : ", its sides coming within " + gap);
  }
}
