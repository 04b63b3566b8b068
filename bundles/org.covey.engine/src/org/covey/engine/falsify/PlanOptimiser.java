package org.covey.engine.falsify;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.exception.TooManyEvaluationsException;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.Well512a;

/**
 * One short attempt to bring a run nearer to violating a requirement. Attempts take turns between a
 * climb that changes a plan's shape, from a new start or the best so far, and CMA-ES (Hansen and
 * Ostermeier, 2001), which follows narrow valleys by moving all of its numbers at once.
 */
final class PlanOptimiser {
  private static final int DRAWS = 16;
  private static final int PATIENCE = 32;
  private static final int WAYS = 4;
  private static final int MOST_DIMENSIONS = 48;
  private static final int GENERATIONS = 12;

  /** A gain of less than this share does not renew a climb's patience. */
  private static final double GAIN = 0.02;

  private final FalsificationTarget target;
  private final PlanSpace space;
  private final SplittableRandom random;
  private final Function<InputPlan, FalsificationTarget.Scored> trial;
  private final BooleanSupplier isOver;

  PlanOptimiser(
      FalsificationTarget target,
      PlanSpace space,
      SplittableRandom random,
      Function<InputPlan, FalsificationTarget.Scored> trial,
      BooleanSupplier isOver) {
    this.target = target;
    this.space = space;
    this.random = random;
    this.trial = trial;
    this.isOver = isOver;
  }

  void attempt() {
    int episode = target.episodes.getAndIncrement();
    int round = episode / WAYS;
    // Most attempts stay short, and now and then one is given ever longer (Luby and others, 1993).
    int length = Integer.lowestOneBit(round + 1);
    FalsificationTarget.Scored best = target.nearest().orElse(null);
    if (best == null || episode % 2 == 0) {
      FalsificationTarget.Scored top = climb(drawn(round), PATIENCE * length);
      if (episode % WAYS == 2 && length > 1) {
        adapt(top.plan(), length);
      }
    } else if (episode % WAYS == 1) {
      climb(best, 2 * PATIENCE * length);
    } else {
      adapt(best.plan(), length);
    }
  }

  private FalsificationTarget.Scored drawn(int round) {
    FalsificationTarget.Scored best = trial.apply(space.fresh(round));
    for (int i = 1; i < DRAWS && !isOver.getAsBoolean(); i++) {
      FalsificationTarget.Scored next = trial.apply(space.fresh(round));
      best = next.replaces(best) ? next : best;
    }
    return best;
  }

  private FalsificationTarget.Scored climb(FalsificationTarget.Scored start, int patience) {
    FalsificationTarget.Scored best = start;
    double mark = start.distance();
    for (int left = patience; left > 0 && !isOver.getAsBoolean(); left--) {
      InputPlan plan = space.near(best.plan());
      FalsificationTarget.Scored next = plan.equals(best.plan()) ? best : trial.apply(plan);
      if (next.replaces(best)) {
        best = next;
      }
      if (best.distance() > 0 && best.distance() < mark * (1 - GAIN)) {
        mark = best.distance();
        left = patience;
      }
    }
    return best;
  }

  private void adapt(InputPlan start, int length) {
    PlanCoordinates coordinates = new PlanCoordinates(start, MOST_DIMENSIONS, random);
    int dimensions = coordinates.count();
    if (dimensions == 0 || isOver.getAsBoolean()) {
      return;
    }
    double[] sigma = new double[dimensions];
    Arrays.fill(sigma, Math.scalb(0.2, -random.nextInt(4)));
    MultivariateFunction distance =
        offsets -> {
          if (isOver.getAsBoolean()) {
            // This is how the optimiser is told to stop.
            throw new TooManyEvaluationsException(0);
          }
          return Math.min(Float.MAX_VALUE, trial.apply(coordinates.moved(offsets)).distance());
        };
    int generations = GENERATIONS * length + 2 * dimensions;
    try {
      new CMAESOptimizer(generations, 0, true, 0, 0, new Well512a(random.nextLong()), false, null)
          .optimize(
              MaxEval.unlimited(),
              new ObjectiveFunction(distance),
              GoalType.MINIMIZE,
              new InitialGuess(new double[dimensions]),
              SimpleBounds.unbounded(dimensions),
              new CMAESOptimizer.Sigma(sigma),
              new CMAESOptimizer.PopulationSize(4 + (int) (3 * Math.log(dimensions))));
    } catch (MathIllegalStateException stopped) {
      // Its covariance may also degenerate. Either way, each run has been scored.
    }
  }
}
