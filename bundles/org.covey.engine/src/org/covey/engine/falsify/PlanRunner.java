package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.engine.fit.InputFitter;

/** Runs plans within the assumptions, and tells what the last run showed. For one thread. */
final class PlanRunner {
  /** What it costs to start and to score a run, in steps. */
  private static final int OVERHEAD = 30;

  private static final int MOST_FOLLOWED_POINTS = 500;
  private static final int PASSES_PER_STEP = 256;
  private static final int STEPS_BETWEEN_POLLS = 1024;

  private final MarginMachine machine;
  private final Runner runner;
  private final InputFitter fitter;
  private final CancellationToken cancellation;
  private final int inputCount;
  private final double[][][] margins;
  private final List<long[]> rows = new ArrayList<>();
  private long[] presets = {};
  private long work;

  PlanRunner(MarginMachine machine, Runner runner, CancellationToken cancellation) {
    this.machine = machine;
    this.cancellation = cancellation;
    this.runner = runner;
    fitter = new InputFitter(runner.machine(), spent -> work += spent);
    inputCount = runner.machine().inputs().size();
    margins = new double[machine.count()][][];
    Arrays.setAll(margins, each -> new double[machine.slots(each).length][0]);
  }

  /** Records the margins of these requirements, and returns the work done. */
  long run(InputPlan plan, int[] recorded) {
    List<InputCurve> curves = plan.curves();
    work = OVERHEAD;
    makeRoom(recorded, plan.steps());
    rows.clear();
    presets = valuesAt(curves.subList(inputCount, curves.size()), 0);
    boolean running = runner.reset(presets).isRunning();
    long[] wanted = {};
    for (int step = 0, change = 0; step < plan.steps() && running; step++) {
      if (step == change) {
        wanted = valuesAt(curves.subList(0, inputCount), step);
        change = nextChange(curves, step);
      }
      running =
          step(wanted, recorded)
              && ((step + 1) % STEPS_BETWEEN_POLLS != 0 || !cancellation.isCancelled());
    }
    return work;
  }

  private void makeRoom(int[] recorded, int steps) {
    for (int requirement : recorded) {
      double[][] signals = margins[requirement];
      Arrays.setAll(signals, i -> signals[i].length < steps ? new double[steps] : signals[i]);
    }
  }

  private static long[] valuesAt(List<InputCurve> curves, int step) {
    long[] values = new long[curves.size()];
    Arrays.setAll(values, i -> curves.get(i).span().encode(curves.get(i).valueAt(step)));
    return values;
  }

  private int nextChange(List<InputCurve> curves, int step) {
    int next = Integer.MAX_VALUE;
    for (int i = 0; i < inputCount; i++) {
      next = Math.min(next, curves.get(i).nextChange(step));
    }
    return next;
  }

  /** Whether the run goes on. A step that faults is no part of it. */
  private boolean step(long[] wanted, int[] recorded) {
    int step = rows.size();
    long[] inputs =
        fitter.isNeeded()
            ? fitter.fit(runner.view(), wanted, step == 0 ? wanted : rows.get(step - 1))
            : wanted;
    if (inputs == null) {
      return false;
    }
    work += runner.run(inputs, 1) * machine.stepWork + runner.passes() / PASSES_PER_STEP;
    if (!(runner.outcome() instanceof Outcome.Normal)) {
      return false;
    }
    rows.add(inputs);
    if (recorded.length > 0) {
      long[] state = runner.view();
      for (int requirement : recorded) {
        int[] slots = machine.slots(requirement);
        double[][] signals = margins[requirement];
        for (int i = 0; i < slots.length; i++) {
          signals[i][step] = Double.longBitsToDouble(state[slots[i]]);
        }
      }
    }
    return runner.outcome().isRunning();
  }

  int steps() {
    return rows.size();
  }

  /** The step, from 1, that first violates a recorded requirement; 0 if none does. */
  int violatedAt(int requirement) {
    IntPredicate violates =
        steps -> Robustness.isViolated(machine.formula(requirement), margins[requirement], steps);
    if (!violates.test(steps())) {
      return 0;
    }
    int met = 0;
    int violated = steps();
    while (violated - met > 1) {
      int middle = (met + violated) / 2;
      if (violates.test(middle)) {
        violated = middle;
      } else {
        met = middle;
      }
    }
    return violated;
  }

  /** Whether numbers decide its first steps, and no NaN or overflow does. */
  boolean isMeasured(int requirement, int steps) {
    return Double.isFinite(
        Robustness.of(machine.formula(requirement), margins[requirement], steps));
  }

  /** By atom and step. They last until the next run. */
  double[][] margins(int requirement) {
    return margins[requirement];
  }

  /** The last run's plan with the inputs of a requirement's equations at their other sides. */
  InputPlan following(InputPlan plan, int requirement) {
    InputPlan followed = plan;
    int signal = machine.atoms(requirement).size();
    for (InputEquation equation : machine.equations(requirement)) {
      double[] side = margins[requirement][signal++];
      InputCurve curve = plan.curves().get(equation.input());
      List<InputCurve.Point> points = new ArrayList<>();
      for (int step = 0; step < steps() && points.size() < MOST_FOLLOWED_POINTS; step++) {
        if (Double.isFinite(side[step]) && (step == 0 || side[step] != side[step - 1])) {
          points.add(new InputCurve.Point(step, side[step]));
        }
      }
      if (!points.isEmpty()) {
        followed = followed.with(equation.input(), new InputCurve(curve.span(), points, false));
      }
    }
    return followed;
  }

  Stimulus stimulus() {
    return Stimulus.of(presets, rows.stream().map(inputs -> new Hold(inputs, 1)).toList());
  }
}
