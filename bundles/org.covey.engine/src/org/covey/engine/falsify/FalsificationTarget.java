package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the search knows of one requirement. Any thread may use it. */
final class FalsificationTarget {
  /** A plan, and how far its run is from a violation. */
  record Scored(InputPlan plan, double distance) {
    /** Of two that are as near, the shorter is cheaper to try again, and a tie moves on. */
    boolean replaces(Scored other) {
      return distance < other.distance
          || (distance == other.distance && plan.steps() <= other.plan.steps());
    }
  }

  final int index;
  final RunLengths lengths;
  final AtomicLong work = new AtomicLong();
  final AtomicLong runs = new AtomicLong();
  final AtomicInteger episodes = new AtomicInteger();
  private final MarginMachine machine;
  private final List<List<Double>> samples = new ArrayList<>();
  private double[] sizes = {};
  private volatile @Nullable Scored nearest;
  private volatile @Nullable InputPlan violating;

  FalsificationTarget(MarginMachine machine, int index) {
    this.machine = machine;
    this.index = index;
    lengths = RunLengths.of(machine.formula(index), machine.longestRun());
    machine.atoms(index).forEach(atom -> samples.add(new ArrayList<>()));
  }

  /** Learns the usual size of each margin from the last run. All learning precedes any scoring. */
  void learnSizes(PlanRunner run) {
    double[][] margins = run.margins(index);
    sizes = new double[samples.size()];
    for (int atom = 0; atom < sizes.length; atom++) {
      List<Double> seen = samples.get(atom);
      double mean =
          Arrays.stream(margins[atom], 0, run.steps())
              .map(Math::abs)
              .filter(Double::isFinite)
              .average()
              .orElse(0);
      if (mean > 2 * Margins.LEAST && Double.isFinite(mean)) {
        seen.add(mean);
      }
      Collections.sort(seen);
      sizes[atom] = seen.isEmpty() ? 1 : seen.get(seen.size() / 2);
    }
  }

  /** Scores the runner's last run, which followed the plan, and keeps it if it is the best. */
  Scored offer(InputPlan plan, PlanRunner run) {
    runs.incrementAndGet();
    double distance =
        Robustness.guide(
            machine.formula(index), machine.atoms(index), run.margins(index), sizes, run.steps());
    Scored scored = new Scored(plan, distance);
    synchronized (this) {
      Scored known = nearest;
      if (distance < 0 && violating == null) {
        violating = plan.lasting(run.violatedAt(index));
      } else if (run.steps() > 0 && (known == null || scored.replaces(known))) {
        nearest = scored;
      }
    }
    return scored;
  }

  Optional<Scored> nearest() {
    return Optional.ofNullable(nearest);
  }

  Optional<InputPlan> violating() {
    return Optional.ofNullable(violating);
  }

  boolean isOpen() {
    return violating == null;
  }
}
