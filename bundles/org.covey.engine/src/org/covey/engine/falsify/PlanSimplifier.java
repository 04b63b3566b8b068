package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.machine.Type;
import org.covey.core.task.CancellationToken;
import org.covey.engine.range.RoundNumbers;

/** Makes a violating plan easy to read: short, with few rows and round numbers. */
final class PlanSimplifier {
  private static final int MOST_RUNS = 2000;
  private static final long MOST_WORK = 2_000_000;
  private static final int STAIRS = 4;

  private final PlanRunner runner;
  private final int requirement;
  private final CancellationToken deadline;
  private final boolean measured;
  private InputPlan plan;
  private int runs;
  private long work;

  private PlanSimplifier(
      PlanRunner runner, int requirement, InputPlan plan, CancellationToken deadline) {
    this.runner = runner;
    this.requirement = requirement;
    this.plan = plan;
    this.deadline = deadline;
    runner.run(plan, new int[] {requirement});
    measured = runner.isMeasured(requirement, runner.steps());
  }

  /** The result too violates the requirement in its last step. */
  static InputPlan simplified(
      PlanRunner runner, int requirement, InputPlan plan, CancellationToken deadline) {
    PlanSimplifier simplifier = new PlanSimplifier(runner, requirement, plan, deadline);
    int curves = plan.curves().size();
    IntStream.range(0, curves).forEach(simplifier::dropPoints);
    IntStream.range(0, curves).forEach(simplifier::dropRamps);
    simplifier.dropTime();
    IntStream.range(0, curves).forEach(simplifier::dropPoints);
    IntStream.range(0, curves).forEach(simplifier::roundValues);
    return simplifier.plan;
  }

  private boolean accepts(InputPlan simpler) {
    if (simpler.equals(plan) || runs++ > MOST_RUNS || work > MOST_WORK || deadline.isCancelled()) {
      return false;
    }
    work += runner.run(simpler, new int[] {requirement});
    int step = runner.violatedAt(requirement);
    // Zeros are simple, but 0 / 0 would be another fault than the one that was found.
    boolean isAlike = step > 0 && (!measured || runner.isMeasured(requirement, step));
    plan = isAlike ? simpler.lasting(step) : plan;
    return isAlike;
  }

  private InputCurve curve(int index) {
    return plan.curves().get(index);
  }

  private void dropPoints(int index) {
    ValueSpan span = curve(index).span();
    if (accepts(plan.with(index, InputCurve.constant(span, span.simplest())))) {
      return;
    }
    for (int point = curve(index).points().size() - 1; point >= 0; point--) {
      int count = curve(index).points().size();
      if (point < count && count > 1) {
        accepts(plan.with(index, curve(index).without(point)));
      }
    }
  }

  /** Each step of a ramp is a row, so a few stairs are better. */
  private void dropRamps(int index) {
    InputCurve ramp = curve(index);
    for (int stairs = 1; stairs <= STAIRS * STAIRS && curve(index).ramped(); stairs *= STAIRS) {
      int[] corners = new InputPlan(List.of(ramp), plan.steps()).corners();
      List<InputCurve.Point> points = new ArrayList<>();
      for (int i = 0; i + 1 < corners.length; i++) {
        double width = (corners[i + 1] - corners[i]) / (double) stairs;
        for (int stair = 0; stair < stairs; stair++) {
          double start = corners[i] + stair * width;
          points.add(new InputCurve.Point((int) start, ramp.valueAt((int) (start + width / 2))));
        }
      }
      accepts(plan.with(index, new InputCurve(ramp.span(), points, false)));
    }
  }

  /** Takes out each stretch between two changes, or else as many halves of it as can go. */
  private void dropTime() {
    for (int stretch = plan.corners().length - 3; stretch >= 0; stretch--) {
      for (boolean whole = true, shorter = true; shorter; whole = false) {
        int[] corners = plan.corners();
        if (stretch + 2 >= corners.length) {
          break;
        }
        int length = corners[stretch + 1] - corners[stretch];
        boolean gone = accepts(plan.shifted(corners[stretch + 1], whole ? -length : -length / 2));
        shorter = whole != gone;
      }
    }
  }

  private void roundValues(int index) {
    for (int point = 0; point < curve(index).points().size(); point++) {
      ValueSpan span = curve(index).span();
      Type type = span.domain().type();
      long value = span.encode(curve(index).points().get(point).value());
      List<Long> rounder = new ArrayList<>(List.of(span.domain().simplest()));
      rounder.addAll(RoundNumbers.near(type, value));
      for (long other : rounder) {
        if (span.domain().contains(other)
            && RoundNumbers.digits(type, other) < RoundNumbers.digits(type, value)
            && accepts(plan.with(index, curve(index).withValue(point, type.decode(other))))) {
          break;
        }
      }
    }
  }
}
