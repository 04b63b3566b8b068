package org.covey.engine.equivalence;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Proof;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.check.AssumptionCheck;
import org.covey.engine.check.ShortTraces;
import org.covey.engine.prove.Prover;
import org.covey.engine.range.Uniform;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ProofSentence;

/**
 * Proves that two machines behave alike, or finds a short run on which they part. They are alike
 * if, on all inputs that both allow, their paired outputs agree in every step, and they stop or
 * fault in the same step.
 *
 * <p>It guesses which state corresponds, and gives the {@link Miter} for that guess to the default
 * engine. A run that covers its goal either shows a difference, or refutes a part of the guess.
 */
public final class EquivalenceCheck {
  private static final int RANDOM_RUNS = 30;
  private static final int RANDOM_HOLDS = 100;
  private static final int SHORT_HOLD = 4;
  private static final int LONG_HOLD = 200;
  private static final int ONE_LONG_HOLD_IN = 30;

  /** With a right guess, most proofs need no more. */
  private static final long QUICK_PROOF_WORK = 4_000_000;

  /** A guess can be mended once for each variable; past this, no state is guessed. */
  private static final int MOST_GUESSES = 50;

  // Each stage gets a share of the time that is left; the last leaves some to shorten a trace.
  private static final double FIRST_SHARE = 0.3;
  private static final double TESTS_SHARE = 0.25;
  private static final double CONTROLS_SHARE = 0.5;
  private static final double LAST_SHARE = 0.85;

  private static final int QUICKLY_TRIED_GUESSES = 3;
  private static final long REROUTING_EFFORT = 300;

  private final MachinePair pair;
  private final SearchOptions options;
  private final CancellationToken cancellation;
  private final long started = System.nanoTime();
  private final Miter plain;
  private final StateCorrespondence correspondence;
  private final PairedRun replay;
  private int guesses;
  private String tried = "there was no time to search";

  private EquivalenceCheck(
      MachinePair pair, SearchOptions options, CancellationToken cancellation) {
    this.pair = pair;
    this.options = options.withEngine(EngineKind.AUTO).withReduction(Reduction.NONE);
    this.cancellation = cancellation;
    plain = Miter.of(pair);
    correspondence = new StateCorrespondence(pair, plain);
    replay = new PairedRun(pair, plain.machine());
  }

  public static EquivalenceVerdict decide(
      MachinePair pair, SearchOptions options, CancellationToken cancellation) {
    EquivalenceCheck check = new EquivalenceCheck(pair, options, cancellation);
    return check
        .learnFrom(check.randomRuns())
        .or(() -> check.attempt(FIRST_SHARE, check::guess))
        .or(() -> check.learnFrom(check.coveringRuns()))
        .or(check::attemptWithControls)
        .or(() -> check.attempt(LAST_SHARE, () -> check.guess().withoutControls()))
        .orElseGet(() -> new EquivalenceVerdict(Optional.empty(), Optional.empty(), check.tried));
  }

  private List<Stimulus> randomRuns() {
    SplittableRandom random = new SplittableRandom(options.seed());
    Machine miter = plain.machine();
    Supplier<Hold> hold =
        () ->
            new Hold(
                Uniform.values(miter.inputs(), random),
                1 + random.nextInt(random.nextInt(ONE_LONG_HOLD_IN) == 0 ? LONG_HOLD : SHORT_HOLD));
    return Stream.generate(
            () ->
                Stimulus.of(
                    Uniform.values(miter.presets(), random),
                    Stream.generate(hold).limit(RANDOM_HOLDS).toList()))
        .limit(RANDOM_RUNS)
        .map(run -> run.cutTo(options.longestTest().orElse(Long.MAX_VALUE)))
        .toList();
  }

  /** They change the state that random runs leave alone, and so tell it apart. */
  private List<Stimulus> coveringRuns() {
    return search(Miter.withGoals(pair).machine(), TESTS_SHARE).tests().stream()
        .map(TestCase::stimulus)
        .toList();
  }

  private Optional<EquivalenceVerdict> learnFrom(List<Stimulus> runs) {
    return runs.stream()
        .flatMap(run -> correspondence.observe(run).stream())
        .sorted(Comparator.comparingLong(Stimulus::steps))
        .filter(run -> replay.divergenceIn(run).isPresent())
        .findFirst()
        .map(this::parted);
  }

  /** The relation holds only what was seen, so it can be true and yet not follow from itself. */
  private Optional<EquivalenceVerdict> attemptWithControls() {
    return guess().controls().equals(ControlRelation.NONE)
        ? Optional.empty()
        : attempt(CONTROLS_SHARE, this::guess);
  }

  private Optional<EquivalenceVerdict> attempt(double share, Supplier<StateGuess> next) {
    StateGuess guess = next.get();
    while (!isOver()) {
      Machine miter = Miter.assuming(pair, guess).machine();
      Optional<Proof> quick =
          guesses < QUICKLY_TRIED_GUESSES ? quickProof(miter) : Optional.empty();
      if (quick.isPresent()) {
        return Optional.of(proved(quick.get(), guess.sources()));
      }
      Suite found = search(miter, share);
      Verdict doubt = found.verdicts().get(0);
      if (doubt.proof().isPresent()) {
        return Optional.of(proved(doubt.proof().get(), guess.sources()));
      } else if (doubt.status() != Status.COVERED) {
        tried = "in the search for a difference, " + doubt.reason();
        return Optional.empty();
      }
      Optional<EquivalenceVerdict> verdict = learnFrom(List.of(ShortTraces.firstRun(found, 0)));
      StateGuess refuted = guess;
      guesses++;
      guess = next.get();
      if (verdict.isPresent()) {
        return verdict;
      } else if (guess.equals(refuted)) {
        tried = "a step loops or recurses too long for both models to take it together";
        return Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The default engine would search first, which gains nothing if they are alike. */
  private Optional<Proof> quickProof(Machine miter) {
    ResultStore results = new ResultStore(miter, new WorkBudget(Long.MAX_VALUE));
    try (Prover prover = new Prover(miter)) {
      boolean hasMore = true;
      while (hasMore && !results.isOver() && prover.spent() < QUICK_PROOF_WORK && !isOver()) {
        hasMore = prover.advance(results);
      }
    }
    return results.verdict(0, false).proof();
  }

  private StateGuess guess() {
    return guesses < MOST_GUESSES ? correspondence.guess() : StateGuess.NONE;
  }

  private Duration timeLeft() {
    return options.budget().minusNanos(System.nanoTime() - started);
  }

  private boolean isOver() {
    return cancellation.isCancelled() || (options.effort().isEmpty() && timeLeft().isNegative());
  }

  private Suite search(Machine machine, double share) {
    SearchOptions part =
        options.effort().isPresent()
            ? options.withEffort((long) Math.ceil(options.effort().getAsLong() * share))
            : options.withBudget(
                Duration.ofMillis((long) (Math.max(0, timeLeft().toMillis()) * share)));
    return Generator.generate(machine, part, EngineProgress.NONE, cancellation).suite();
  }

  private EquivalenceVerdict proved(Proof ofMiter, Map<Port, Port> sources) {
    try {
      AssumptionCheck.require(plain.machine());
    } catch (InputException e) {
      return new EquivalenceVerdict(
          Optional.empty(),
          Optional.empty(),
          "no run of two steps is within the ranges and assumptions of both");
    }
    Stream<String> equalities =
        sources.entrySet().stream()
            .map(
                each ->
                    "%s %s == %s %s"
                        .formatted(
                            pair.second().name(),
                            each.getKey().name(),
                            pair.first().name(),
                            each.getValue().name()));
    Proof proof =
        new Proof(
            ofMiter.method(),
            Stream.concat(equalities, ofMiter.lemmas().stream()).toList(),
            ofMiter.assumptions());
    return new EquivalenceVerdict(Optional.of(proof), Optional.empty(), ProofSentence.of(proof));
  }

  private EquivalenceVerdict parted(Stimulus run) {
    CancellationToken deadline = this::isOver;
    Stimulus shorter = ShortTraces.shortened(plain.machine(), run, deadline);
    while (shorter.steps() > Tuning.SHORT_TRACE && !isOver()) {
      // Cutting holds cannot find another route.
      SearchOptions briefly =
          options.withEffort(REROUTING_EFFORT).withLongestTest(shorter.steps() - 1);
      Suite found =
          Generator.generate(plain.machine(), briefly, EngineProgress.NONE, deadline).suite();
      if (found.testsCovering(0).isEmpty()) {
        break;
      }
      shorter = ShortTraces.shortened(plain.machine(), ShortTraces.firstRun(found, 0), deadline);
    }
    shorter = overlapped(shorter);
    return new EquivalenceVerdict(
        Optional.empty(), replay.divergenceIn(shorter).or(() -> replay.divergenceIn(run)), "");
  }

  /** Saves a step wherever two holds can share one, as a start and the first tick often can. */
  private Stimulus overlapped(Stimulus run) {
    List<Port> ports = plain.machine().inputs();
    Stimulus best = run;
    for (int i = run.holds().size() - 1; i > 0 && !isOver(); i--) {
      List<Hold> holds = new ArrayList<>(best.holds());
      if (i < holds.size()) {
        Hold before = holds.remove(i - 1);
        Hold after = holds.remove(i - 1);
        long[] both = after.inputs().clone();
        Arrays.setAll(
            both,
            input ->
                both[input] == ports.get(input).domain().simplest()
                    ? before.inputs()[input]
                    : both[input]);
        holds.addAll(
            i - 1,
            Stream.of(lessOne(before), Stream.of(new Hold(both, 1)), lessOne(after))
                .flatMap(each -> each)
                .toList());
        best = correspondence.observe(new Stimulus(run.presets(), holds)).orElse(best);
      }
    }
    return best;
  }

  private static Stream<Hold> lessOne(Hold hold) {
    return hold.repeat() == 1
        ? Stream.empty()
        : Stream.of(new Hold(hold.inputs(), hold.repeat() - 1));
  }
}
