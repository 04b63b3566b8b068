package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.analysis.DataFlow;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;

/** Draws and changes plans for one requirement. One thread may use it. */
final class PlanSpace {
  private static final int MOST_CORNERS = 16;
  private static final int MOST_POINTS = 32;
  private static final int FINEST_MOVE = 12;

  /** Inputs without a range get sizes up to this power of ten, and only seldom larger. */
  private static final int EVERYDAY_POWER = 4;

  private static final int RARE_POWER = 13;

  private final List<Port> knobs;
  private final int inputs;
  private final double[] constants;
  private final RunLengths lengths;
  private final SplittableRandom random;

  PlanSpace(Machine machine, Temporal formula, RunLengths lengths, SplittableRandom random) {
    constants =
        formula.atoms().stream()
            .flatMap(atom -> Trees.find(atom.value(), Expr.Compare.class).stream())
            .flatMap(compare -> Stream.of(compare.left(), compare.right()))
            .flatMapToDouble(
                side ->
                    side instanceof Expr.Const c
                        ? DoubleStream.of(c.type().decode(c.value()))
                        : DoubleStream.empty())
            .filter(Double::isFinite)
            .distinct()
            .toArray();
    knobs = DataFlow.knobsOf(machine);
    inputs = machine.inputs().size();
    this.lengths = lengths;
    this.random = random;
  }

  /** Inputs that are held at the ends of their ranges: all the ways, or some if there are many. */
  List<InputPlan> extremes() {
    boolean few = knobs.size() <= Integer.numberOfTrailingZeros(MOST_CORNERS);
    List<InputPlan> plans = new ArrayList<>();
    for (int corner = 0; corner < (few ? 1 << knobs.size() : MOST_CORNERS); corner++) {
      double size = Math.pow(10, corner % EVERYDAY_POWER);
      List<InputCurve> curves = new ArrayList<>();
      for (int i = 0; i < knobs.size(); i++) {
        ValueSpan span = ValueSpan.of(knobs.get(i).domain(), size);
        boolean high = few ? (corner >> i & 1) == 1 : random.nextBoolean();
        curves.add(InputCurve.constant(span, high ? span.high() : span.low()));
      }
      plans.add(new InputPlan(curves, lengths.usual()));
    }
    return plans;
  }

  /** Later rounds draw longer runs, more control points and larger numbers. */
  InputPlan fresh(int round) {
    int steps = lengths.drawn(round, random);
    int count = Math.min(steps, skewed(Math.min(MOST_POINTS, 6 + 2 * round)));
    int[] shared = starts(count, steps);
    boolean together = random.nextBoolean();
    double extreme = random.nextInt(3) / 2.0;
    boolean ramped = random.nextInt(6) == 0;
    double size = size(round);
    boolean alike = random.nextBoolean();
    List<InputCurve> curves = new ArrayList<>();
    for (int i = 0; i < knobs.size(); i++) {
      ValueSpan span = ValueSpan.of(knobs.get(i).domain(), alike ? size : size(round));
      List<InputCurve.Point> points = new ArrayList<>();
      for (int step : i >= inputs ? new int[1] : together ? shared : starts(skewed(count), steps)) {
        points.add(new InputCurve.Point(step, value(span, extreme)));
      }
      // An input at rest lets the others show what they do.
      boolean rests = knobs.size() > 1 && random.nextInt(4) == 0;
      curves.add(
          rests
              ? InputCurve.constant(span, span.simplest())
              : new InputCurve(span, points, ramped && canRamp(span)));
    }
    return new InputPlan(curves, steps);
  }

  private double size(int round) {
    if (round < 2 || random.nextInt(8) > 0) {
      return Math.pow(10, random.nextInt(EVERYDAY_POWER));
    }
    // Floats underflow and overflow only at the very ends, so those come last.
    return round > RARE_POWER && random.nextBoolean()
        ? Math.scalb(
            1.0,
            random.nextBoolean()
                ? Double.MIN_EXPONENT - random.nextInt(52)
                : Double.MAX_EXPONENT - 1)
        : Math.pow(10, random.nextInt(-RARE_POWER / 2, RARE_POWER));
  }

  private static boolean canRamp(ValueSpan span) {
    return span.domain().type() != Type.BOOL && !span.domain().isEnumeration();
  }

  /** Evenly spaced, anywhere, or crowded at the start. */
  private int[] starts(int count, int steps) {
    int way = random.nextInt(3);
    return IntStream.range(0, count)
        .map(
            i ->
                i == 0 || way == 0
                    ? (int) ((long) steps * i / count)
                    : (int) (steps * Math.pow(random.nextDouble(), way)))
        .toArray();
  }

  private double value(ValueSpan span, double extremeShare) {
    if (random.nextDouble() >= extremeShare) {
      return span.at(random.nextDouble());
    }
    if (constants.length > 0 && random.nextInt(4) == 0) {
      return span.moved(constants[random.nextInt(constants.length)], 0);
    }
    return switch (random.nextInt(5)) {
      case 0, 1 -> span.low();
      case 2, 3 -> span.high();
      default -> span.simplest();
    };
  }

  /** From 1 to the most, each order of magnitude as likely as another. */
  private int skewed(int most) {
    return (int) Math.pow(most + 1.0, random.nextDouble());
  }

  /** The plan with one change, or a few. */
  InputPlan near(InputPlan plan) {
    InputPlan changed = plan;
    do {
      changed = changedOnce(changed);
    } while (random.nextInt(3) == 0);
    return changed;
  }

  private InputPlan changedOnce(InputPlan plan) {
    int steps = plan.steps();
    if (knobs.isEmpty() || (lengths.isOpen() && random.nextInt(12) == 0)) {
      return plan.lasting(lengths.near(steps, random));
    } else if (steps > 1 && random.nextInt(12) == 0) {
      return plan.shifted(1 + random.nextInt(steps - 1), stepChange(steps)).lasting(steps);
    }
    int knob = random.nextInt(knobs.size());
    InputCurve curve = plan.curves().get(knob);
    boolean reshapes = knob < inputs && steps > 1 && random.nextBoolean();
    return plan.with(knob, reshapes ? reshaped(curve, steps).cutTo(steps) : revalued(curve));
  }

  private InputCurve revalued(InputCurve curve) {
    int index = random.nextInt(curve.points().size());
    return curve.withValue(index, other(curve.span(), curve.points().get(index).value()));
  }

  private double other(ValueSpan span, double value) {
    if (random.nextInt(3) == 0) {
      return value(span, 0.7);
    }
    int halvings = random.nextInt(1 + random.nextInt(FINEST_MOVE));
    return span.moved(value, Math.scalb(random.nextDouble(-0.5, 0.5), -halvings));
  }

  private int stepChange(int steps) {
    int size = Math.max(skewed(steps / 3), skewed(steps / 3));
    return random.nextBoolean() ? size : -size;
  }

  private InputCurve reshaped(InputCurve curve, int steps) {
    int count = curve.points().size();
    int way = random.nextInt(count >= MOST_POINTS ? 5 : 0, count == 1 ? 5 : 12);
    int step = random.nextInt(steps);
    InputCurve.Point added = new InputCurve.Point(step, other(curve.span(), curve.valueAt(step)));
    return switch (way) {
      case 0, 1 -> curve.plus(added);
      case 2 -> curve.plus(new InputCurve.Point(step, curve.valueAt(step)));
      case 3, 4 -> {
        int end = step + Math.abs(stepChange(steps));
        yield curve.plus(added, new InputCurve.Point(end, curve.valueAt(end)));
      }
      case 5, 6 -> curve.without(random.nextInt(count));
      case 7 -> curve.withRamps(!curve.ramped() && canRamp(curve.span()) && random.nextBoolean());
      default -> {
        int index = random.nextInt(1, count);
        InputCurve.Point point = curve.points().get(index);
        yield curve.with(
            index, new InputCurve.Point(point.step() + stepChange(steps), point.value()));
      }
    };
  }
}
