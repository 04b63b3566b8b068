package org.covey.engine.auto;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Arrays;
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
 * The search of one thread, whose methods take turns by what they find. A small machine starts with
 * the archive; a large one with the methods that trace nothing, which may make tracing needless.
 * The archive explores a machine in which a table's gaps and overlaps are faults, and turns to the
 * machine as it is only for what is left.
 */
final class SearchCampaign {
  private enum Method {
    STRICT(16, 3),
    LENIENT(16, 3),
    SWEEP(2, 1),
    MUTATION(2, 20),
    EXHAUSTION(2, 3),
    SLICES(1, 6);

    final int shareIfSmall;
    final int shareIfLarge;

    Method(int shareIfSmall, int shareIfLarge) {
      this.shareIfSmall = shareIfSmall;
      this.shareIfLarge = shareIfLarge;
    }
  }

  private static final Method[] METHODS = Method.values();

  private final ResultStore results;
  private final SharedSpaces spaces;
  private final SplittableRandom random;
  private final boolean timed;

  /** What one thread does as well as many is left to the first. */
  private final boolean leads;

  private final @Nullable ShallowSweep shallowSweep;
  private final Supplier<MutationSearch> mutation;
  private final Exhaustion exhaustion;
  private final SliceSearch slices;
  private final List<RestartingSearch> searchers = new ArrayList<>();
  private final SearchShares shares;
  private long work;
  private long workWhileOpen;
  private boolean enumerating;
  private boolean sweeping;
  private long sweptUntil;
  private long lastFind;
  private long solverDebt;
  private int questions;
  private int answers;

  /** A timed campaign shares out time, which is fairer than counted work but does not repeat. */
  SearchCampaign(ResultStore results, SplittableRandom random, boolean timed) {
    this(results, new SharedSpaces(results), random, timed, true);
  }

  private SearchCampaign(
      ResultStore results,
      SharedSpaces spaces,
      SplittableRandom random,
      boolean timed,
      boolean leads) {
    this.results = results;
    this.spaces = spaces;
    this.random = random;
    this.timed = timed;
    this.leads = leads;
    enumerating = leads && spaces.favoursExhaustion();
    sweeping = leads && results.machine().goals().size() >= Tuning.SWEEP_LEAST_GOALS;
    shallowSweep = sweeping ? new ShallowSweep(results, spaces.inputSpace, random) : null;
    mutation =
        Suppliers.memoize(
            () -> new MutationSearch(spaces.untraced.get(), spaces.inputSpace, results, random));
    exhaustion = new Exhaustion(spaces.untraced, results);
    slices = new SliceSearch(spaces.strict, spaces.sliceTurns, results, random);
    shares =
        new SearchShares(
            Arrays.stream(METHODS)
                .mapToInt(each -> spaces.isLarge() ? each.shareIfLarge : each.shareIfSmall)
                .toArray());
  }

  /** A further search for another thread, which goes on until the run is over. */
  Runnable newHelper() {
    SearchCampaign helper = new SearchCampaign(results, spaces, random.split(), timed, false);
    return () -> {
      while (!results.isOver()) {
        helper.search();
      }
    };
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
        || exhaustion.improvable().isEmpty()
        || work - workWhileOpen > Math.max(Tuning.POLISH_WORK, workWhileOpen / 4);
  }

  /** Searches for a moment, and returns the work that it took. */
  long search() {
    long started = System.nanoTime();
    int before = results.coveredByThisThread();
    int turn = shares.next(method -> isDue(METHODS[method]));
    long spent =
        switch (METHODS[turn]) {
          case STRICT, LENIENT -> searcher(turn).search(goalsOf(turn));
          case SWEEP -> Objects.requireNonNull(shallowSweep).sweep();
          case MUTATION -> mutation.get().search();
          case EXHAUSTION -> exhaustion.search(work);
          case SLICES -> slices.search();
        };
    int found = results.coveredByThisThread() - before;
    work += spent;
    lastFind = found > 0 ? work : lastFind;
    if (enumerating) {
      enumerating = exhaustion.isDue(work) && work < 2 * lastFind + Tuning.OPENING_WORK;
    } else if (sweeping) {
      sweeping = Objects.requireNonNull(shallowSweep).isFinding();
      sweptUntil = work;
    }
    long charge = charge(spent, System.nanoTime() - started);
    shares.charge(turn, charge, found);
    solverDebt = Math.max(0, solverDebt - charge / Tuning.IDLE_SOLVER_FRACTION);
    return spent;
  }

  private long charge(long counted, long nanos) {
    return timed ? nanos / Tuning.NANOS_PER_UNIT : counted;
  }

  private boolean isDue(Method method) {
    if (enumerating || sweeping) {
      return method == (enumerating ? Method.EXHAUSTION : Method.SWEEP);
    }
    boolean large = spaces.isLarge();
    boolean opening = work < sweptUntil + Tuning.OPENING_WORK;
    return switch (method) {
      case STRICT -> !large || !searchers.isEmpty() || (!opening && isStalling());
      case LENIENT ->
          leads
              && !searchers.isEmpty()
              && results.defectMachine().hasDefects()
              && work > Tuning.STRICT_WORK
              && !results.isOver();
      case SWEEP -> shallowSweep != null;
      case MUTATION -> large || !opening;
      case EXHAUSTION -> leads && (large || !opening) && exhaustion.isDue(work);
      case SLICES -> large && !opening && !results.isOver();
    };
  }

  private boolean isStalling() {
    return work > lastFind + lastFind / 4;
  }

  /** Whether open goals are known to be unreachable, though no proof is entered yet. */
  boolean isExhausted() {
    return !exhaustion.unreachable().isEmpty();
  }

  /** Enters the proofs that exhaustion has found. */
  void conclude() {
    exhaustion.conclude();
  }

  private RestartingSearch searcher(int turn) {
    if (searchers.size() == turn) {
      SearchSpace space = (METHODS[turn] == Method.STRICT ? spaces.strict : spaces.lenient).get();
      searchers.add(new RestartingSearch(space, results, random));
    }
    // A helper on a small machine is worth more for going its own way.
    if (leads || spaces.isLarge()) {
      searchers.get(turn).catchUp(goalsOf(turn));
    }
    return searchers.get(turn);
  }

  private BitSet goalsOf(int turn) {
    BitSet goals = results.open();
    if (METHODS[turn] == Method.STRICT) {
      goals.or(results.flawed());
    }
    return goals;
  }

  /** Follows the answers that have come, and asks the next question if the solver has earned it. */
  void consult(SolverQueue queue, boolean hasOwnCore) {
    for (SolverQueue.Answer answer; (answer = queue.nextAnswer()) != null; answers++) {
      boolean helped = slices.follow(answer);
      for (RestartingSearch searcher : searchers) {
        helped |= searcher.follow(answer);
      }
      solverDebt =
          helped ? 0 : solverDebt + charge(Tuning.SOLVER_UNIT * answer.work(), answer.nanos());
    }
    boolean earned = hasOwnCore || !spaces.isLarge() || solverDebt < Tuning.SOLVER_CREDIT;
    if (earned && queue.wantsQuestion()) {
      SolverQuery question = nextQuestion();
      if (question != null) {
        queue.ask(question);
      }
    }
  }

  private @Nullable SolverQuery nextQuestion() {
    int askers = Math.max(1, searchers.size() + (spaces.isLarge() ? 1 : 0));
    int turn = results.isOver() ? 0 : questions++ % askers;
    return turn < searchers.size()
        ? searcher(turn).nextQuestion(goalsOf(turn))
        : slices.nextQuestion();
  }

  boolean leansOnSolver() {
    return !spaces.isLarge() && searchers.stream().anyMatch(RestartingSearch::leansOnSolver);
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
