package org.covey.engine.error;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Machine;
import org.covey.core.source.Location;
import org.covey.core.suite.ErrorVerdict;
import org.covey.core.suite.InvariantVerdict.Result;
import org.covey.core.suite.Replay;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.FaultFinding;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.check.ShortTraces;
import org.covey.engine.error.ErrorSites.Site;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;

/**
 * Proves of each operation that it cannot go wrong, or finds a short run in which it does. A proof
 * is of every run up to its first fault; an overflow does not end a run.
 */
public final class ErrorCheck {
  private static final Comparator<ErrorVerdict> IN_READING_ORDER =
      Comparator.comparing(ErrorVerdict::at, Location.IN_ORDER)
          .thenComparing(verdict -> verdict.at().length())
          .thenComparing(ErrorVerdict::kind);

  /** The prover's first turn takes at most one of this many parts of the time. */
  private static final int FIRST_PART = 3;

  /** The prover's work that may pass without news in its first turn, beyond what went before. */
  private static final long PATIENCE = 1_500_000;

  private final Interpreter plain;
  private final ErrorSites sites;
  private final SearchOptions options;
  private final CancellationToken cancellation;
  private final CancellationToken deadline;
  private final long started = System.nanoTime();
  private final Map<Site, ErrorVerdict> verdicts = new LinkedHashMap<>();
  private final List<ErrorVerdict> unforeseen = new ArrayList<>();

  /** Guards that a front end adds, as to every state, and that plainly never act. */
  private final Set<Site> unlisted = new HashSet<>();

  private ErrorCheck(
      Machine lowered,
      Function<Location, Object> operationAt,
      SearchOptions given,
      CancellationToken cancellation) {
    this.cancellation = cancellation;
    SearchOptions limited = SearchOptions.DEFAULT.withSeed(given.seed()).withBudget(given.budget());
    options = given.effort().isPresent() ? limited.withEffort(given.effort().getAsLong()) : limited;
    deadline = given.effort().isPresent() ? cancellation : cancellation.orAfter(given.budget());
    plain = new Interpreter(Criteria.apply(lowered, Set.of()));
    sites = new ErrorSites(plain.machine(), operationAt);
  }

  /**
   * A verdict for each way in which an operation can go wrong, in reading order.
   *
   * @param lowered as the front end made it
   * @param operationAt equal for the places that the user sees as one operation
   * @param options of which only the budget, the effort and the seed matter
   */
  public static List<ErrorVerdict> decide(
      Machine lowered,
      Function<Location, Object> operationAt,
      SearchOptions options,
      CancellationToken cancellation) {
    ErrorCheck check = new ErrorCheck(lowered, operationAt, options, cancellation);
    check.search(check.proveFirst());
    check.verdicts.keySet().removeAll(check.unlisted);
    return Stream.concat(check.verdicts.values().stream(), check.unforeseen.stream())
        .sorted(IN_READING_ORDER)
        .toList();
  }

  /**
   * Most operations are safe for plain reasons, and a search would spend its time on them. So the
   * prover starts alone, and goes on while it gets somewhere. Returns the runs that it came upon.
   */
  private List<Stimulus> proveFirst() {
    Machine probed = sites.watching(site -> true);
    ResultStore results = new ResultStore(probed, new WorkBudget(Long.MAX_VALUE));
    CancellationToken turn =
        options.effort().isPresent()
            ? cancellation
            : cancellation.orAfter(options.budget().dividedBy(FIRST_PART));
    try (Prover prover = new Prover(probed)) {
      boolean hasMore = prover.advance(results);
      sites.all().stream()
          .filter(site -> site.kind() == ErrorKind.FAULT && isProved(site, results))
          .forEach(unlisted::add);
      for (long lastNews = prover.spent();
          hasMore && !turn.isCancelled() && prover.spent() < 2 * lastNews + PATIENCE; ) {
        int open = results.open().cardinality();
        hasMore = prover.advance(results);
        lastNews = results.open().cardinality() < open ? prover.spent() : lastNews;
      }
    }
    sites.all().stream()
        .filter(site -> isProved(site, results))
        .forEach(site -> enter(site, verdictOn(site, results)));
    return results.candidates().stream().map(Candidate::stimulus).toList();
  }

  private static boolean isProved(Site site, ResultStore results) {
    return verdictOn(site, results).status() == Status.UNREACHABLE;
  }

  private static Verdict verdictOn(Site site, ResultStore results) {
    return results.verdict(results.machine().indexOf(site.goal()), false);
  }

  private void search(List<Stimulus> leads) {
    Set<Site> open = new LinkedHashSet<>(sites.all());
    open.removeAll(verdicts.keySet());
    if (open.isEmpty()) {
      return;
    }
    Machine probed = sites.watching(open::contains);
    long left = Math.max(0, options.budget().minusNanos(System.nanoTime() - started).toMillis());
    Duration time = Duration.ofMillis((long) (left * Tuning.BREACH_SEARCH_SHARE));
    Generation found =
        Generator.extend(
            probed, List.of(), leads, options.withBudget(time), EngineProgress.NONE, cancellation);
    Interpreter interpreter = new Interpreter(probed);
    for (Site site : open) {
      int goal = probed.indexOf(site.goal());
      Verdict failing = found.suite().verdicts().get(goal);
      if (failing.status() == Status.COVERED) {
        refute(site, interpreter, runsTo(goal, site, found));
      } else {
        enter(site, failing);
      }
    }
    found.faults().forEach(fault -> account(fault, interpreter));
  }

  /** The shortest first. */
  private static List<Stimulus> runsTo(int goal, Site site, Generation found) {
    Stream<Stimulus> tests =
        found.suite().testsCovering(goal).stream()
            .map(test -> test.stimulus().cutTo(test.replay().firstSteps().getOrDefault(goal, 0L)));
    Stream<Stimulus> faulting =
        found.faults().stream().filter(any -> isLimit(site)).map(FaultFinding::stimulus);
    return Stream.concat(tests, faulting)
        .sorted(Comparator.comparingLong(Stimulus::steps))
        .toList();
  }

  private void enter(Site site, Verdict failing) {
    boolean isProved = failing.status() == Status.UNREACHABLE;
    String reason = isProved ? site.kind().safety() + ". " + failing.reason() : failing.reason();
    verdicts.put(
        site,
        new ErrorVerdict(
            site.kind(),
            site.at(),
            isProved ? Result.PROVED : Result.UNDECIDED,
            reason,
            Optional.empty(),
            failing.proof()));
  }

  private void refute(Site site, Interpreter interpreter, List<Stimulus> runs) {
    Optional<ErrorTrace> found =
        runs.stream().flatMap(run -> traceOf(site, interpreter, run).stream()).findFirst();
    if (found.isEmpty()) {
      String what = ErrorTrace.of(interpreter, site.goal(), runs.get(0)).orElseThrow().what();
      enter(
          site,
          new Verdict(
              site.goal(),
              Status.UNDECIDED,
              "in one run "
                  + what
                  + "; that step keeps within its limits, but no proof says that every step does"));
      return;
    }
    ErrorTrace trace = shortened(site, found.get());
    trace.requireSameIn(plain);
    verdicts.put(
        site,
        isLimit(site) && trace.outcome() instanceof Outcome.Fault fault
            ? refuted(
                site.kind(),
                site.kind() == ErrorKind.LOOP ? site.at() : fault.at(),
                new ErrorTrace(trace.run(), fault.message(), fault))
            : refuted(site.kind(), site.at(), trace));
  }

  private static ErrorVerdict refuted(ErrorKind kind, Location at, ErrorTrace trace) {
    return new ErrorVerdict(
        kind, at, Result.REFUTED, trace.inWords(), Optional.of(trace.run()), Optional.empty());
  }

  /** To pass its share of a step's limits is no error, unless the step then passes the limits. */
  private static Optional<ErrorTrace> traceOf(Site site, Interpreter interpreter, Stimulus run) {
    return ErrorTrace.of(interpreter, site.goal(), run)
        .filter(
            trace ->
                !isLimit(site)
                    || (trace.outcome() instanceof Outcome.Fault fault
                        && List.of(Limits.ENDLESS, Limits.TOO_DEEP, trace.what())
                            .contains(fault.message())));
  }

  private static boolean isLimit(Site site) {
    return site.kind() == ErrorKind.LOOP || site.kind() == ErrorKind.RECURSION;
  }

  /** The run may have had more to do than to show this error. Each try of a limit's takes long. */
  private ErrorTrace shortened(Site site, ErrorTrace known) {
    if (deadline.isCancelled() || isLimit(site) || known.run().steps() <= 1) {
      return known;
    }
    Machine alone = sites.watching(site::equals);
    return traceOf(
            site, new Interpreter(alone), ShortTraces.shortened(alone, known.run(), deadline))
        .orElse(known);
  }

  /** A fault that no probe stands before, as in an assumption, must not be lost. */
  private void account(FaultFinding found, Interpreter interpreter) {
    Replay replay = Replay.of(interpreter, found.stimulus());
    if (!replay.firstSteps().containsValue(replay.steps())) {
      Outcome.Fault fault = found.fault();
      unforeseen.add(
          refuted(
              ErrorKind.FAULT,
              fault.at(),
              new ErrorTrace(found.stimulus(), fault.message(), fault)));
    }
  }
}
