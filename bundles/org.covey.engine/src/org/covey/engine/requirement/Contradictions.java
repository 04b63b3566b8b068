package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementSignals;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.RequirementVerdict.Result;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Suite;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.check.ShortTraces;
import org.covey.engine.wording.ValuePhrases;

/**
 * Finds pairs of requirements that no model could meet together: on some run, whatever values the
 * signals in their responses take, one of the two is violated. The model then violates one of them
 * too, so only a refuted requirement can be in such a pair.
 */
final class Contradictions {
  private static final int MOST_PAIRS = 64;
  private static final long LONGEST_RUN = 600;
  private static final long SEARCH_EFFORT = 100;

  private record Pair(int refuted, int other) {}

  private final Machine plain;
  private final long seed;
  private final CancellationToken deadline;

  Contradictions(Machine plain, long seed, CancellationToken deadline) {
    this.plain = plain;
    this.seed = seed;
    this.deadline = deadline;
  }

  /** There is a verdict for each of the formal requirements. */
  List<RequirementVerdict> addedTo(List<RequirementVerdict> known, List<Requirement> requirements) {
    List<RequirementVerdict> verdicts = new ArrayList<>(known);
    List<Pair> pairs = suspects(known, requirements);
    if (pairs.isEmpty() || deadline.isCancelled()) {
      return verdicts;
    }
    Suite meetings = meetings(pairs, requirements);
    for (int i = 0; i < pairs.size(); i++) {
      Pair pair = pairs.get(i);
      Requirement first = requirements.get(pair.refuted);
      Requirement second = requirements.get(pair.other);
      List<Stimulus> runs = new ArrayList<>();
      known.get(pair.refuted).witness().ifPresent(witness -> runs.add(witness.trace()));
      for (int goal = 2 * i; goal < 2 * i + 2; goal++) {
        if (!meetings.testsCovering(goal).isEmpty()) {
          runs.add(heldOn(ShortTraces.firstRun(meetings, goal), span(first) + span(second)));
        }
      }
      SignalFreedom freedom = new SignalFreedom(plain, first, second);
      if (runs.stream()
          .filter(run -> run.steps() <= LONGEST_RUN && !deadline.isCancelled())
          .anyMatch(freedom::cannotMeetBoth)) {
        verdicts.set(pair.refuted, contradicting(verdicts.get(pair.refuted), second, freedom));
        verdicts.set(pair.other, contradicting(verdicts.get(pair.other), first, freedom));
      }
    }
    return verdicts;
  }

  /** Those that ask something of the same signal, within a time that the solver can follow. */
  private List<Pair> suspects(List<RequirementVerdict> verdicts, List<Requirement> requirements) {
    List<Set<Port>> answers =
        requirements.stream()
            .map(
                each ->
                    span(each) > LONGEST_RUN
                        ? Set.<Port>of()
                        : SignalFreedom.answersOf(plain, each))
            .toList();
    List<Pair> pairs = new ArrayList<>();
    for (int first = 0; first < verdicts.size(); first++) {
      for (int second = 0; second < verdicts.size() && isRefuted(verdicts.get(first)); second++) {
        boolean isNew =
            isRefuted(verdicts.get(second))
                ? second > first
                : verdicts.get(second).result() != Result.VACUOUS;
        if (isNew
            && pairs.size() < MOST_PAIRS
            && !Collections.disjoint(answers.get(first), answers.get(second))) {
          pairs.add(new Pair(first, second));
        }
      }
    }
    return pairs;
  }

  private static boolean isRefuted(RequirementVerdict verdict) {
    return verdict.result() == Result.REFUTED;
  }

  private static long span(Requirement requirement) {
    return Deadlines.spanOf(requirement.property().orElseThrow().formula());
  }

  /**
   * Runs of the model for two goals of each pair: both are triggered in one step, and one is
   * violated while the other asks for something.
   */
  private Suite meetings(List<Pair> pairs, List<Requirement> requirements) {
    Map<Integer, RequirementMonitor> monitors = new TreeMap<>();
    IntFunction<RequirementSignals> signals =
        index ->
            monitors
                .computeIfAbsent(
                    index,
                    key ->
                        RequirementMonitor.of(
                            requirements.get(key), Set.of(RequirementMonitor.Detail.TRIGGER)))
                .signals();
    Code code = new Code(requirements.get(0).at());
    List<Expr> events = new ArrayList<>();
    for (Pair pair : pairs) {
      RequirementSignals first = signals.apply(pair.refuted);
      RequirementSignals second = signals.apply(pair.other);
      events.add(code.and(code.load(first.triggered()), code.load(second.triggered())));
      events.add(code.or(clash(first, second, code), clash(second, first, code)));
    }
    List<Goal> goals = new ArrayList<>();
    List<Stmt> probes = new ArrayList<>();
    for (Expr event : events) {
      goals.add(new Goal("meeting:" + goals.size(), Criterion.DECISION, "", code.at()));
      probes.add(code.when(event, code.probe(goals.get(probes.size()))));
    }
    List<RequirementMonitor> all = List.copyOf(monitors.values());
    RequirementMonitor last = all.get(all.size() - 1);
    Machine machine =
        MonitoredMachine.of(
                plain,
                all,
                false,
                each -> each.equals(last) ? code.sequence(probes) : code.nothing())
            .toBuilder()
            .goals(goals)
            .build();
    SearchOptions briefly =
        SearchOptions.DEFAULT
            .withSeed(seed)
            .withEffort(SEARCH_EFFORT)
            .withReduction(Reduction.NONE);
    return Generator.generate(machine, briefly, EngineProgress.NONE, deadline).suite();
  }

  private static Expr clash(RequirementSignals broken, RequirementSignals asking, Code code) {
    Expr asks = code.or(code.load(asking.triggered()), code.load(asking.pending()));
    return code.and(code.load(broken.violated()), asks);
  }

  private static Stimulus heldOn(Stimulus run, long steps) {
    List<Hold> holds = run.holds();
    return steps == 0 || holds.isEmpty()
        ? run
        : run.followedBy(List.of(new Hold(holds.get(holds.size() - 1).inputs(), steps)));
  }

  private static RequirementVerdict contradicting(
      RequirementVerdict verdict, Requirement other, SignalFreedom freedom) {
    List<String> names = freedom.free().stream().map(Port::name).toList();
    String sentence =
        " It contradicts '%s': on a run that triggers both, no values of %s meet the two."
            .formatted(other.name(), ValuePhrases.list(names));
    return new RequirementVerdict(
        verdict.name(),
        verdict.result(),
        verdict.reason() + sentence,
        verdict.witness(),
        verdict.proof(),
        Stream.concat(verdict.contradicts().stream(), Stream.of(other.name())).toList());
  }
}
