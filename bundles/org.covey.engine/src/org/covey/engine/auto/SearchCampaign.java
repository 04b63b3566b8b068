package org.covey.engine.auto;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * The search of one run, whose methods take turns by what they find. A small machine starts with
 * the archive; a large one with the methods that trace nothing, which may make tracing needless.
 * The archive explores a machine in which a table's gaps and overlaps are faults, and turns to the
 * machine as it is only for what is left.
 */
final class SearchCampaign {
  private static final int STRICT = 0;
  private static final int LENIENT = 1;
  private static final int SWEEP = 2;
  private static final int MUTATION = 3;
  private static final int EXHAUSTION = 4;

  private final ResultStore results;
  private final SplittableRandom random;
  private final boolean timed;
  private final boolean large;
  private final InputSpace inputSpace;
  private final @Nullable ShallowSweep shallowSweep;
  private final SearchSpace[] spaces = new SearchSpace[2];
  private final Supplier<UntracedSpace> untraced;
  private final Supplier<MutationSearch> mutation;
  private final Exhaustion exhaustion;
  private final List<RestartingSearch> searchers = new ArrayList<>();
  private final SearchShares shares;
  private long work;
  private long workWhileOpen;
  private boolean sweeping;
  private long sweptUntil;
  private long lastFind;
  private long solverDebt;
  private volatile boolean tracing;
  private int tests;
  private int questions;
  private int answers;

  /** A timed campaign shares out time, which is fairer than counted work but does not repeat. */
  SearchCampaign(ResultStore results, SplittableRandom random, boolean timed) {
    this.results = results;
    this.random = random;
    this.timed = timed;
    inputSpace = new InputSpace(results.machine());
    boolean many = results.machine().goals().size() >= Tuning.SWEEP_LEAST_GOALS;
    shallowSweep = many ? new ShallowSweep(results, inputSpace, random) : null;
    sweeping = many;
    large = inputSpace.flow.nodes() > Tuning.SMALL_MACHINE_NODES;
    shares = large ? new SearchShares(12, 8, 1, 12, 4) : new SearchShares(16, 16, 2, 3, 3);
    untraced = Suppliers.memoize(() -> UntracedSpace.of(results.defectMachine()));
    mutation = Suppliers.memoize(() -> newMutation(random));
    exhaustion = new Exhaustion(untraced, results);
  }

  private MutationSearch newMutation(SplittableRandom own) {
    return new MutationSearch(untraced.get(), inputSpace, results, own);
  }

  long work() {
    return work;
  }

  boolean isOver() {
    if (!results.isOver()) {
      workWhileOpen = work;
      return false;
    }
    return results.workBudget().isOver()
        || results.flawed().isEmpty()
        || work - workWhileOpen > Math.max(Tuning.POLISH_WORK, workWhileOpen / 4);
  }

  /** Searches for a moment, and returns the work that it took. */
  long search() {
    long started = System.nanoTime();
    int turn = shares.next(this::isDue);
    long spent =
        switch (turn) {
          case SWEEP -> Objects.requireNonNull(shallowSweep).sweep();
          case MUTATION -> mutation.get().search();
          case EXHAUSTION -> exhaustion.search(work);
          default -> searcher(turn).search(goalsOf(turn));
        };
    int found = results.candidatesFrom(tests).size();
    tests += found;
    work += spent;
    if (sweeping) {
      sweeping = Objects.requireNonNull(shallowSweep).isFinding();
      sweptUntil = work;
    }
    lastFind = found > 0 ? work : lastFind;
    long charge = charge(spent, System.nanoTime() - started);
    shares.charge(turn, charge, found > 0);
    solverDebt = Math.max(0, solverDebt - charge / Tuning.IDLE_SOLVER_FRACTION);
    return spent;
  }

  private long charge(long counted, long nanos) {
    return timed ? nanos / Tuning.NANOS_PER_UNIT : counted;
  }

  private boolean isDue(int turn) {
    boolean opening = work < sweptUntil + Tuning.OPENING_WORK;
    if (sweeping) {
      return turn == SWEEP;
    }
    return switch (turn) {
      case STRICT ->
          !large
              || !searchers.isEmpty()
              || (!opening && work > lastFind + lastFind / 2)
              || work > 16 * Tuning.OPENING_WORK;
      case LENIENT ->
          !searchers.isEmpty()
              && results.defectMachine().hasDefects()
              && work > Tuning.STRICT_WORK
              && !results.isOver();
      case SWEEP -> shallowSweep != null;
      case MUTATION -> large || !opening;
      default -> (large || !opening) && exhaustion.isDue(work);
    };
  }

  /** Whether all the open goals are known to be unreachable, though no proof is entered yet. */
  boolean isExhausted() {
    BitSet dead = exhaustion.unreachable();
    return !dead.isEmpty() && dead.equals(results.open());
  }

  /** Enters the proofs that exhaustion has found. */
  void conclude() {
    exhaustion.conclude();
  }

  private RestartingSearch searcher(int turn) {
    if (searchers.size() == turn) {
      searchers.add(new RestartingSearch(space(turn), results, random));
      tracing = true;
    }
    searchers.get(turn).catchUp(goalsOf(turn));
    return searchers.get(turn);
  }

  /** Tracing a large machine takes a while, and a sweep may make it needless. */
  private synchronized SearchSpace space(int turn) {
    if (spaces[turn] == null) {
      spaces[turn] =
          new SearchSpace(
              turn == STRICT ? results.defectMachine().strict() : results.machine(), inputSpace);
    }
    return spaces[turn];
  }

  private BitSet goalsOf(int turn) {
    BitSet goals = results.open();
    if (turn == STRICT) {
      goals.or(results.flawed());
    }
    return goals;
  }

  /** Follows the answers that have come, and asks the next question if the solver has earned it. */
  void consult(SolverQueue queue, boolean hasOwnCore) {
    for (SolverQueue.Answer answer; (answer = queue.nextAnswer()) != null; answers++) {
      solverDebt += charge(Tuning.SOLVER_UNIT * answer.work(), answer.nanos());
      for (RestartingSearch searcher : searchers) {
        if (searcher.space == answer.question().space() && searcher.follow(answer)) {
          solverDebt = 0;
        }
      }
    }
    boolean earned = hasOwnCore || solverDebt < Tuning.SOLVER_CREDIT;
    if (earned && queue.wantsQuestion() && !searchers.isEmpty()) {
      int turn = results.isOver() ? STRICT : questions++ % searchers.size();
      SolverQuery question = searcher(turn).nextQuestion(goalsOf(turn));
      if (question != null) {
        queue.ask(question);
      }
    }
  }

  boolean leansOnSolver() {
    return searchers.stream().anyMatch(RestartingSearch::leansOnSolver);
  }

  /** A further search for another thread, by mutation and with an archive of its own. */
  Runnable newHelper() {
    SplittableRandom own = random.split();
    return () -> {
      Supplier<MutationSearch> mutating = Suppliers.memoize(() -> newMutation(own));
      Supplier<RestartingSearch> exploring =
          Suppliers.memoize(() -> new RestartingSearch(space(STRICT), results, own));
      WorkShares turns = large ? new WorkShares(1, 2) : new WorkShares(4, 1);
      while (!results.isOver()) {
        long started = System.nanoTime();
        int turn = turns.next(each -> each == 1 || tracing);
        if (turn == 0) {
          if (large) {
            exploring.get().catchUp(results.open());
          }
          exploring.get().search(results.open());
        } else {
          mutating.get().search();
        }
        turns.charge(turn, System.nanoTime() - started);
      }
    };
  }

  /** Offers what is pending, and says of each open goal what was tried and how close it came. */
  void finish() {
    if (shallowSweep != null) {
      shallowSweep.offer();
    }
    conclude();
    String tried =
        String.format(
            Locale.ROOT,
            "%,d steps and %,d solver calls missed it",
            results.workBudget().steps(),
            answers);
    for (int goal : results.open().stream().toArray()) {
      results.note(
          goal,
          searchers.isEmpty()
              ? tried
              : tried + ": " + searchers.get(searchers.size() - 1).account(goal));
    }
  }
}
