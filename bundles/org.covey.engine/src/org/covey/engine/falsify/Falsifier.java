package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.DeepTask;
import org.covey.engine.run.WorkBudget;

/**
 * Searches for violations of several requirements at once: each run is aimed at one of them and
 * scored for all. A search can be taken up again. On one thread, a seed always gives the same.
 */
public final class Falsifier {
  private static final int LEARNING_RUNS = 4;
  private static final int FOLLOWING_ODDS = 4;

  private final MarginMachine machine;
  private final CompiledMachine compiled;
  private final List<FalsificationTarget> targets;
  private final SplittableRandom random;
  private final AtomicLong fruitless = new AtomicLong();
  private boolean started;

  /**
   * When a search ends, if requirements are still open.
   *
   * @param work in steps of the model
   * @param patience runs in a row that violate nothing new
   */
  public record Limits(WorkBudget work, long patience, CancellationToken cancellation) {}

  /** The machine is as its front end made it. The requirements are formal. */
  public Falsifier(Machine plain, List<Requirement> requirements, long seed) {
    machine = new MarginMachine(plain, requirements);
    compiled = CompiledMachine.of(machine.watched);
    targets =
        IntStream.range(0, requirements.size())
            .mapToObj(index -> new FalsificationTarget(machine, index))
            .toList();
    random = new SplittableRandom(seed);
  }

  /** Works on the requirements at these places in the list. Later calls add no others. */
  public void search(BitSet wanted, Limits limits, int threads) {
    List<FalsificationTarget> chosen = wanted.stream().mapToObj(targets::get).toList();
    fruitless.set(0);
    Worker first = new Worker(chosen, limits, random.split());
    if (!started) {
      started = true;
      first.begin();
    }
    List<DeepTask<?>> helpers = new ArrayList<>();
    for (int i = 1; i < threads && !first.isOver(); i++) {
      helpers.add(
          DeepTask.start("covey-falsify", new Worker(chosen, limits, random.split())::work));
    }
    first.work();
    helpers.forEach(DeepTask::result);
  }

  public boolean hasViolated(int requirement) {
    return !targets.get(requirement).isOpen();
  }

  /**
   * A run that violates it, made as simple as time allows. It goes on for as long as a monitor may
   * need to say so.
   */
  public Stimulus violation(int requirement, CancellationToken deadline) {
    PlanRunner runner = newRunner(CancellationToken.NEVER);
    FalsificationTarget target = targets.get(requirement);
    InputPlan simple =
        PlanSimplifier.simplified(runner, requirement, target.violating().orElseThrow(), deadline);
    return stimulusOf(simple.lasting(simple.steps() + target.lengths.least()), runner);
  }

  /** The run that came nearest to violating it. */
  public Optional<Stimulus> nearestMiss(int requirement) {
    return targets
        .get(requirement)
        .nearest()
        .map(best -> stimulusOf(best.plan(), newRunner(CancellationToken.NEVER)));
  }

  private PlanRunner newRunner(CancellationToken cancellation) {
    return new PlanRunner(machine, compiled.newRunner(), cancellation);
  }

  private static Stimulus stimulusOf(InputPlan plan, PlanRunner runner) {
    runner.run(plan, new int[0]);
    return runner.stimulus();
  }

  /** How many runs were scored for it. */
  public long runs(int requirement) {
    return targets.get(requirement).runs.get();
  }

  private final class Worker {
    private final List<FalsificationTarget> chosen;
    private final Limits limits;
    private final SplittableRandom draws;
    private final PlanRunner runner;

    Worker(List<FalsificationTarget> chosen, Limits limits, SplittableRandom draws) {
      this.chosen = chosen;
      this.limits = limits;
      this.draws = draws;
      runner = newRunner(limits.cancellation);
    }

    boolean isOver() {
      return limits.work.isOver()
          || limits.cancellation.isCancelled()
          || fruitless.get() > limits.patience
          || open().isEmpty();
    }

    private List<FalsificationTarget> open() {
      return chosen.stream().filter(FalsificationTarget::isOpen).toList();
    }

    private PlanSpace spaceOf(FalsificationTarget target) {
      return new PlanSpace(machine.watched, machine.formula(target.index), target.lengths, draws);
    }

    /** Learns the sizes of the margins from a few runs, and then tries the extremes. */
    void begin() {
      FalsificationTarget longest =
          Collections.max(chosen, Comparator.comparingInt(each -> each.lengths.usual()));
      PlanSpace space = spaceOf(longest);
      for (int i = 0; i < LEARNING_RUNS; i++) {
        run(space.fresh(0), longest, chosen);
        chosen.forEach(target -> target.learnSizes(runner));
      }
      for (InputPlan plan : space.extremes()) {
        if (!isOver()) {
          trial(plan, longest);
        }
      }
    }

    void work() {
      while (!isOver()) {
        open().stream()
            .min(Comparator.comparingLong(each -> each.work.get()))
            .ifPresent(
                target ->
                    new PlanOptimiser(
                            target,
                            spaceOf(target),
                            draws,
                            plan -> followedTrial(plan, target),
                            () -> !target.isOpen() || isOver())
                        .attempt());
      }
    }

    /** Now and then the plan is tried once more, with inputs that meet the equations. */
    private FalsificationTarget.Scored followedTrial(InputPlan plan, FalsificationTarget aim) {
      FalsificationTarget.Scored plain = trial(plan, aim);
      if (machine.equations(aim.index).isEmpty() || draws.nextInt(FOLLOWING_ODDS) > 0) {
        return plain;
      }
      FalsificationTarget.Scored followed = trial(runner.following(plan, aim.index), aim);
      return followed.replaces(plain) ? followed : plain;
    }

    private FalsificationTarget.Scored trial(InputPlan plan, FalsificationTarget aim) {
      List<FalsificationTarget> scored =
          chosen.stream().filter(each -> each.isOpen() || each.equals(aim)).toList();
      run(plan, aim, scored);
      scored.stream().filter(each -> !each.equals(aim)).forEach(each -> each.offer(plan, runner));
      FalsificationTarget.Scored result = aim.offer(plan, runner);
      if (!scored.stream().allMatch(FalsificationTarget::isOpen)) {
        fruitless.set(0);
      }
      return result;
    }

    private void run(InputPlan plan, FalsificationTarget aim, List<FalsificationTarget> recorded) {
      long work = runner.run(plan, recorded.stream().mapToInt(each -> each.index).toArray());
      limits.work.stepped(work);
      aim.work.addAndGet(work);
      fruitless.incrementAndGet();
    }
  }
}
