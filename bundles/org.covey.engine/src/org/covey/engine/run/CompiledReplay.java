package org.covey.engine.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.covey.core.bytecode.Stepper;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/**
 * What a stimulus did from reset in the compiled machine, and at which steps. It ends before a step
 * that breaks an assumption.
 */
public final class CompiledReplay {
  private record Hit(int goal, long step) {}

  private final DefectMachine defectMachine;
  private final Stimulus stimulus;
  private final List<Hit> hits = new ArrayList<>();
  private final Outcome outcome;
  private long steps;
  private long work;
  private int mostPasses;

  /** The runner is one of the defect machine's. */
  public CompiledReplay(DefectMachine defectMachine, Stepper runner, Stimulus stimulus) {
    this.defectMachine = defectMachine;
    this.stimulus = stimulus;
    runner.rearmFrom(0);
    runner.reset(stimulus.presetValues());
    collect(runner);
    for (Hold hold : stimulus.holds()) {
      long end = steps + hold.repeat();
      while (steps < end && runner.outcome().isRunning()) {
        steps += runner.run(hold.inputs(), end - steps);
        collect(runner);
      }
    }
    steps -= runner.takeBackExcluded() ? 1 : 0;
    outcome = runner.outcome();
  }

  private void collect(Stepper runner) {
    work += runner.passes();
    mostPasses = Math.max(mostPasses, runner.passes());
    while (hits.size() < runner.hitCount()) {
      hits.add(new Hit(runner.hit(hits.size()), steps));
    }
  }

  public long steps() {
    return steps;
  }

  /** What it cost, in steps. */
  public long work() {
    return steps + work;
  }

  /** The loop passes of its heaviest step, as far as they were seen. */
  int mostPasses() {
    return mostPasses;
  }

  /** The step that first covers the goal; -1 if none does. */
  public long firstStepOf(int goal) {
    return hits.stream()
        .filter(hit -> hit.goal() == goal)
        .mapToLong(Hit::step)
        .findFirst()
        .orElse(-1);
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The steps before the first table defect or fault; -1 if reset has one. */
  public long cleanSteps() {
    long clean = outcome instanceof Outcome.Fault ? steps - 1 : steps;
    return hits.stream()
        .filter(hit -> defectMachine.isDefect(hit.goal()))
        .mapToLong(hit -> hit.step() - 1)
        .reduce(clean, Math::min);
  }

  /** The last step, up to the limit, that covers a goal outside the set; -1 if none does. */
  public long lastNews(BitSet known, long limit) {
    return hits.stream()
        .filter(hit -> hit.step() <= limit)
        .filter(hit -> !defectMachine.isDefect(hit.goal()) && !known.get(hit.goal()))
        .mapToLong(Hit::step)
        .reduce(-1, Math::max);
  }

  /** The test that ends with this step. */
  public Candidate upTo(long step, String pathCondition) {
    BitSet covered = new BitSet();
    BitSet defects = new BitSet();
    hits.stream()
        .filter(hit -> hit.step() <= step)
        .forEach(hit -> (defectMachine.isDefect(hit.goal()) ? defects : covered).set(hit.goal()));
    Outcome ending = step < steps ? Outcome.RUNNING : outcome;
    return new Candidate(
        stimulus.cutTo(Math.min(step, steps)), covered, defects, ending, pathCondition);
  }
}
