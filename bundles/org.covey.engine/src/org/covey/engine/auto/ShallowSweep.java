package org.covey.engine.auto;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.engine.fit.InputFitter;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.table.ColumnSeeds;
import org.covey.engine.tuning.Tuning;

/**
 * Collects the goals that lie one step from each other, which in a wide table are thousands. It
 * traces nothing: it tries a step, keeps it if it cleanly covers something new, and else undoes it.
 * Most trials are slight changes to inputs that were kept.
 */
final class ShallowSweep {
  private static final int LEAST_PATIENCE = 2 * Tuning.SWEEP_TRIALS;

  /** Code of this many nodes takes about one unit of work. */
  private static final int NODES_PER_UNIT = 400;

  private final ResultStore results;
  private final DefectMachine defectMachine;
  private final Runner runner;
  private final ValueSampler values;
  private final InputFitter fitter;
  private final SplittableRandom random;
  private final WorkMeter meter;
  private final long stepWork;
  private final long longest;
  private final List<long[]> kept = new ArrayList<>();
  private final Deque<long[]> seeds;
  private final BitSet hitWithFlaw = new BitSet();
  private InputTrail trail;
  private long[] state;
  private boolean open;
  private int hits;
  private long trials;
  private long lastFind;
  private long lastStart;
  private long offered;

  ShallowSweep(ResultStore results, InputSpace inputSpace, SplittableRandom random) {
    this.results = results;
    this.random = random;
    defectMachine = results.defectMachine();
    runner = defectMachine.newRunner();
    values = new ValueSampler(inputSpace, random);
    meter = new WorkMeter(results.workBudget());
    fitter = new InputFitter(results.machine(), meter::spend);
    stepWork = 2L + inputSpace.flow.nodes() / NODES_PER_UNIT;
    longest =
        Math.min(
            Tuning.SWEEP_LONGEST_TEST, results.longestTest().orElse(Tuning.SWEEP_LONGEST_TEST));
    trail = InputTrail.start(values.simplestPresets(), values.simplestInputs());
    state = runner.snapshot();
    seeds = new ArrayDeque<>(ColumnSeeds.of(results.machine()));
  }

  /** Whether it found something in the later half of its trials. */
  boolean isFinding() {
    return !seeds.isEmpty() || trials - lastFind < Math.max(LEAST_PATIENCE, lastFind / 2);
  }

  /** Makes some trials, and returns the work that they took. */
  long sweep() {
    long before = meter.work();
    for (int i = 0; i < Tuning.SWEEP_TRIALS && !meter.isOver(); i++) {
      if (!open
          || trials - Math.max(lastFind, lastStart) > Tuning.SWEEP_TRIALS + lastFind / Byte.SIZE) {
        restart();
      }
      long[] inputs = fitter.fit(state, nextInputs(), trail.inputs);
      if (open && inputs != null) {
        tryStep(inputs);
      }
      trials++;
      meter.spend(stepWork);
    }
    // The result store should not lag far behind, or an engine could go on after the last goal.
    if (trials - lastFind > Tuning.SWEEP_TRIALS / 2) {
      offer();
    }
    meter.flush();
    return meter.work() - before;
  }

  /** Offers the test under way, if it has grown. */
  void offer() {
    if (trail.steps > offered) {
      offered = trail.steps;
      results.offer(trail.stimulus());
      meter.spend(trail.steps * stepWork);
    }
  }

  private void restart() {
    offer();
    offered = 0;
    long[] presets = trials == 0 ? values.simplestPresets() : values.freshPresets();
    trail = InputTrail.start(presets, values.simplestInputs());
    runner.reset(presets);

    open = runner.outcome().isRunning();
    state = runner.snapshot();
    lastStart = trials;
    // What reset covers is the search's to offer.
    runner.rearmFrom(hits);
  }

  private void tryStep(long[] inputs) {
    runner.restore(state);
    meter.stepped(runner.run(inputs, 1), runner.passes());
    if (isFlawed()) {
      // Tests that need a flaw are left to the search, but their inputs may be near clean ones.
      if (noteFlawedHits()) {
        kept.add(inputs);
      }
      runner.rearmFrom(hits);
    } else if (runner.hitCount() > hits) {
      hits = runner.hitCount();
      kept.add(inputs);
      trail = trail.then(inputs, 1);
      state = runner.snapshot();
      lastFind = trials;
      open = runner.outcome().isRunning() && trail.steps < longest;
    }
  }

  private long[] nextInputs() {
    if (!seeds.isEmpty()) {
      return seeds.remove();
    } else if (kept.isEmpty() || RandomDraw.oneIn(random, 8)) {
      return values.freshInputs();
    }
    int back =
        random.nextBoolean()
            ? 1 + random.nextInt(kept.size())
            : RandomDraw.skewed(random, kept.size());
    return values.changedInputs(kept.get(kept.size() - back), ValueSampler.ANY_KNOB);
  }

  private boolean isFlawed() {
    boolean flawed = runner.outcome() instanceof Outcome.Fault;
    for (int i = hits; i < runner.hitCount(); i++) {
      flawed |= defectMachine.isDefect(runner.hit(i));
    }
    return flawed;
  }

  private boolean noteFlawedHits() {
    int known = hitWithFlaw.cardinality();
    for (int i = hits; i < runner.hitCount(); i++) {
      hitWithFlaw.set(runner.hit(i));
    }
    return hitWithFlaw.cardinality() > known;
  }
}
