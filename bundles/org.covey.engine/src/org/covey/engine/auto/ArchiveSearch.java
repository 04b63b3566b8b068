package org.covey.engine.auto;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.covey.core.bytecode.Runner;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/** One search from an empty archive: it picks an entry and a move, again and again. */
final class ArchiveSearch {
  private enum Source {
    AIMED,
    FRONTIER,
    LOCAL,
    LANDMARK,
    CELL,
    MAGNITUDE,
    RESET
  }

  private enum Move {
    WANDER,
    DWELL,
    REPEAT,
    TUNE,
    VARY,
    SPLICE,
    GRAFT
  }

  private static final Source[] SOURCES = Source.values();
  private static final Move[] MOVES = Move.values();
  private static final int MOST_AIMED_GOALS = 128;
  private static final int SAMPLED_STOCKS = 32;

  final Archive archive;
  final WalkRunner walker;

  private final SearchSpace space;
  private final SplittableRandom random;
  private final ValueSampler values;
  private final SearchMoves moves;
  private final SecantSearch secant;
  private final TraceFocus focus;
  private final WorkShares sourceShares = new WorkShares(5, 4, 4, 2, 3, 1, 1);
  private final WorkShares moveShares = new WorkShares(4, 3, 2, 3, 2, 1, 1);
  private final BitSet aims = new BitSet();
  private final ArchiveEntry root;
  private List<Integer> aimList = List.of();
  private long walks;
  private long nextTidy = 1;
  private long advances;
  private long lastAdvance;

  ArchiveSearch(SearchSpace space, ResultStore results, SplittableRandom random) {
    this.space = space;
    this.random = random;
    WorkMeter meter = new WorkMeter(results.workBudget());
    BitSet goals = results.open();
    goals.or(results.flawed());
    archive = new Archive(space, goals, meter, random);
    values = new ValueSampler(space.inputSpace, random);
    Runner runner = space.compiled.get().newRunner();
    walker =
        new WalkRunner(runner, space.machine, space.stepWork(), archive, results, values, meter);
    focus = new TraceFocus(space, archive, runner, meter);
    focus.refresh(goals);
    moves = new SearchMoves(space::knobsBehind, walker, values, random);
    secant = new SecantSearch(space, walker, values, random);
    root = ArchiveEntry.at(walker.reset(values.simplestPresets()));
  }

  /** Searches for about this much work, with an eye on these goals, and returns how much. */
  long explore(long work, BitSet goals) {
    aims.clear();
    // Of very many goals, a few are aimed at each time.
    int odds = 1 + goals.cardinality() / MOST_AIMED_GOALS;
    goals.stream()
        .filter(goal -> RandomDraw.oneIn(random, odds))
        .forEach(goal -> blocking(goal).forEach(aims::set));
    aimList = aims.stream().boxed().toList();
    long start = walker.meter.work();
    while (walker.meter.work() < start + work && !walker.meter.isOver()) {
      focus.refresh(goals);
      walk();
    }
    walker.meter.flush();
    return walker.meter.work() - start;
  }

  /** Outcomes on the way to the goal whose branches ran, but never that way. */
  List<Integer> blocking(int goal) {
    return space.guards.blocking(
        goal, outcome -> !archive.wasTaken(outcome) && Double.isFinite(archive.closest(outcome)));
  }

  /** The outcomes that stand between the search and its goals. */
  BitSet aims() {
    return aims;
  }

  /** Whether a fresh start is likely to do as well as going on. */
  boolean isStalled() {
    return walker.meter.work() - lastAdvance > Math.max(Tuning.STALLED_WORK, lastAdvance);
  }

  boolean isFull() {
    return walker.isFull();
  }

  private void walk() {
    if (++walks >= nextTidy) {
      archive.tidy();
      nextTidy = walks + 1 + Math.min(walks / 8, 4096);
    }
    long before = walker.meter.work();

    int source = sourceShares.next();
    int move = moveShares.next();
    ArchiveEntry entry = pick(SOURCES[source]);
    int enabler = entry.enabler;
    focus.follow(entry.aim, true);
    focus.follow(enabler, true);
    make(MOVES[move], entry);
    focus.follow(entry.aim, false);
    focus.follow(enabler, false);
    walker.report();
    walker.meter.spend(1);
    long work = walker.meter.work() - before;
    entry.charge(work);
    sourceShares.charge(source, work);
    moveShares.charge(move, work);
    if (archive.advances() > advances) {
      advances = archive.advances();
      lastAdvance = walker.meter.work();
    }
  }

  private ArchiveEntry pick(Source source) {
    ArchiveEntry entry =
        switch (source) {
          case AIMED -> pickAimed();
          case FRONTIER -> archive.frontier.pick(random);
          case LOCAL -> archive.local.pick(random);
          case LANDMARK -> archive.landmarks.pick(random);
          case CELL -> archive.states.cells.pick(random);
          case MAGNITUDE -> archive.states.magnitudes.pick(random);
          case RESET -> pickStart();
        };
    return entry == null ? pickAnywhere() : entry;
  }

  private @Nullable ArchiveEntry pickAimed() {
    ArchiveEntry best = null;
    for (int i = 0; i < 2 && !aimList.isEmpty(); i++) {
      ArchiveEntry other = archive.frontierOf(RandomDraw.any(random, aimList));
      best = other != null && (best == null || other.work < best.work) ? other : best;
    }
    return best == null ? archive.frontier.pick(random) : best;
  }

  private ArchiveEntry pickStart() {
    if (space.machine.presets().isEmpty()) {
      return root;
    }
    return ArchiveEntry.at(walker.reset(values.freshPresets()));
  }

  ArchiveEntry pickAnywhere() {
    ArchiveEntry entry =
        (random.nextBoolean() ? archive.landmarks : archive.states.cells).pick(random);
    return entry == null ? root : entry;
  }

  private void make(Move move, ArchiveEntry entry) {
    switch (move) {
      case WANDER -> moves.wander(entry);
      case DWELL -> moves.dwell(entry);
      case REPEAT -> moves.repeat(entry);
      case VARY -> moves.vary(entry);
      case SPLICE ->
          moves.splice(entry, pick(random.nextBoolean() ? Source.AIMED : Source.LANDMARK));
      case GRAFT -> graft(pickAimed(), entry);
      case TUNE -> {
        if (entry.aim == ArchiveEntry.NO_AIM || space.inputSpace.ports.isEmpty()) {
          moves.wander(entry);
        } else if (entry.enabler != ArchiveEntry.NO_AIM
            && entry.point.open()
            && random.nextBoolean()) {
          secant.enableAgain(entry, moves.reach());
        } else {
          secant.tune(entry, moves.reach());
        }
      }
    }
  }

  /**
   * Comes to a branch as before, but from a state that suits its other outcome: the way through an
   * interlock, where one part must be ready when another starts.
   */
  private void graft(@Nullable ArchiveEntry scion, ArchiveEntry first) {
    if (scion == null) {
      moves.wander(first);
      return;
    }
    ToDoubleFunction<long[]> distance = space.distanceTo(scion.aim);
    ArchiveEntry stock = first;
    double least = distance.applyAsDouble(first.point.state());
    for (int i = 0; i < SAMPLED_STOCKS && least > 0; i++) {
      List<ArchiveEntry> entries = (i % 2 == 0 ? archive.landmarks : archive.states.cells).live();
      ArchiveEntry other = entries.isEmpty() ? root : RandomDraw.any(random, entries);
      if (distance.applyAsDouble(other.point.state()) < least) {
        least = distance.applyAsDouble(other.point.state());
        stock = other;
      }
    }
    focus.follow(scion.aim, true);
    moves.splice(stock, scion);
    focus.follow(scion.aim, false);
  }

  /** Walks what the solver found, and a little further. */
  void follow(SolverQuery question, Stimulus answer) {
    SearchPoint from = question.from();
    SearchPoint start = from == null ? walker.reset(answer.presetValues()) : from;
    if (start.open()) {
      walker.startAt(start);
      walker.play(answer.holds(), reach());
      archive.markSolved(question.aim());
      moves.wander(2, ArchiveEntry.NO_AIM);
    }
    walker.report();
  }

  /** Walks a test that was found elsewhere, unless it has nothing to show. */
  void adopt(Candidate test, BitSet goals) {
    focus.refresh(goals);
    walker.adopt(test);
  }

  long reach() {
    return moves.reach();
  }
}
