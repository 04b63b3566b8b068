package org.covey.engine.auto;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.covey.core.analysis.Slice;
import org.covey.core.bytecode.Runner;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;

/**
 * A coverage-guided fuzzer: it mutates and extends the tests of its corpus, and runs random ones.
 * It traces nothing, so that its steps cost little more than the compiled machine's. When it has
 * stalled it starts afresh, from the tests that are known and the slice of the goals still open.
 */
final class MutationSearch {
  private enum Source {
    HIT,
    PAIR,
    CELL,
    MAGNITUDE,
    RESET
  }

  private enum Move {
    WANDER,
    DWELL,
    REPEAT,
    VARY,
    SPLICE,
    SWARM,
    SATURATE,
    UNIFORM
  }

  private static final Source[] SOURCES = Source.values();
  private static final Move[] MOVES = Move.values();

  private final UntracedSpace space;
  private final ResultStore results;
  private final SplittableRandom random;
  private final ValueSampler values;
  private final WorkMeter meter;
  private final WorkShares sourceShares = new WorkShares(3, 4, 3, 2, 1);
  private final WorkShares moveShares = new WorkShares(2, 2, 1, 2, 1, 6, 1, 1);
  private Attempt attempt;

  MutationSearch(
      UntracedSpace space, InputSpace inputSpace, ResultStore results, SplittableRandom random) {
    this.space = space;
    this.results = results;
    this.random = random;
    values = new ValueSampler(inputSpace, random);
    meter = new WorkMeter(results.workBudget());
    attempt = new Attempt();
  }

  /** Searches for a moment, and returns the work that it took. */
  long search() {
    long start = meter.work();
    if (attempt.isSpent()) {
      attempt = new Attempt();
    }
    attempt.catchUp();
    attempt.walker.limitTo(
        Math.max(Tuning.LEAST_MUTATED_STEPS, meter.steps() / Tuning.STEPS_PER_KEPT));
    for (long end = meter.work() + Tuning.SEARCH_SLICE; meter.work() < end && !meter.isOver(); ) {
      attempt.walk();
    }
    meter.flush();
    return meter.work() - start;
  }

  /** The search from one empty corpus. */
  private final class Attempt {
    private final long started = meter.work();
    private final Corpus corpus;
    private final WalkRunner walker;
    private final SearchMoves moves;
    private final RandomMoves randomMoves;
    private final ArchiveEntry root;
    private int known;
    private long walks;
    private long nextTidy;
    private long lastAdvance = started;

    Attempt() {
      BitSet goals = results.open();
      goals.or(results.flawed());
      Slice slice = space.slicer().of(goals);
      meter.spend(space.slicingWork());
      corpus = new Corpus(space, slice, meter, random);
      Runner runner = results.defectMachine().newRunner();
      walker =
          new WalkRunner(runner, space.machine(), space.stepWork(), corpus, results, values, meter);
      int[] mattering =
          IntStream.range(0, space.machine().inputs().size())
              .filter(i -> slice.has(space.machine().layout().stateEnd() + i))
              .toArray();
      moves = new SearchMoves(aim -> mattering, walker, values, random);
      randomMoves = new RandomMoves(mattering, walker, values, random);
      root = ArchiveEntry.at(walker.reset(values.simplestPresets()));
    }

    boolean isSpent() {
      long quiet = meter.work() - lastAdvance;
      return walker.isFull()
          || quiet > Math.max(Tuning.STALLED_WORK, Math.max(started / 2, lastAdvance - started));
    }

    /** Learns from the tests that others have found, the latest first. */
    void catchUp() {
      List<Candidate> tests = results.candidatesFrom(known);
      known += tests.size();
      walker.limitTo(Long.MAX_VALUE);
      for (int i = tests.size() - 1; i >= 0; i--) {
        walker.adopt(tests.get(i));
      }
    }

    void walk() {
      if (++walks >= nextTidy) {
        corpus.tidy();
        nextTidy = walks + 1 + Math.min(walks / 8, 4096);
      }
      long before = meter.work();
      long advances = corpus.advances();
      int source = sourceShares.next();
      int move = moveShares.next();
      ArchiveEntry entry = pick(SOURCES[source]);
      make(MOVES[move], entry);
      walker.report();
      meter.spend(2);
      long work = meter.work() - before;
      entry.charge(work);
      sourceShares.charge(source, work);
      moveShares.charge(move, work);
      lastAdvance = corpus.advances() > advances ? meter.work() : lastAdvance;
    }

    private ArchiveEntry pick(Source source) {
      ArchiveEntry entry =
          switch (source) {
            case HIT -> corpus.hits.pick(random);
            case PAIR -> corpus.pairs.pick(random);
            case CELL -> corpus.states.cells.pick(random);
            case MAGNITUDE -> corpus.states.magnitudes.pick(random);
            case RESET ->
                space.machine().presets().isEmpty()
                    ? root
                    : ArchiveEntry.at(walker.reset(values.freshPresets()));
          };
      return entry == null ? root : entry;
    }

    private void make(Move move, ArchiveEntry entry) {
      switch (move) {
        case WANDER -> moves.wander(entry);
        case DWELL -> moves.dwell(entry);
        case REPEAT -> moves.repeat(entry);
        case VARY -> moves.vary(entry);
        case SPLICE -> moves.splice(entry, pick(random.nextBoolean() ? Source.HIT : Source.PAIR));
        case SWARM -> moves.from(entry, randomMoves::swarm);
        case SATURATE -> moves.from(entry, () -> randomMoves.saturate(moves.reach()));
        case UNIFORM -> moves.from(entry, randomMoves::uniform);
      }
    }
  }
}
