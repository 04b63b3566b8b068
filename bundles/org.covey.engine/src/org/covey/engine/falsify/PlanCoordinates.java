package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.covey.core.machine.Type;

/** The values and times of a plan's control points, as one vector of offsets from them. */
final class PlanCoordinates {
  private record Axis(int curve, int point, boolean isTime) {}

  private final InputPlan origin;
  private final List<Axis> axes = new ArrayList<>();

  /** If the plan has more numbers than the most, some are left as they are. */
  PlanCoordinates(InputPlan origin, int most, SplittableRandom random) {
    this.origin = origin;
    for (int curve = 0; curve < origin.curves().size(); curve++) {
      InputCurve each = origin.curves().get(curve);
      for (int point = 0; point < each.points().size(); point++) {
        if (each.span().domain().type() != Type.BOOL) {
          axes.add(new Axis(curve, point, false));
        }
        if (point > 0) {
          axes.add(new Axis(curve, point, true));
        }
      }
    }
    while (axes.size() > most) {
      axes.remove(random.nextInt(axes.size()));
    }
  }

  int count() {
    return axes.size();
  }

  /** An offset of 1 is the whole span of a value, or the whole length of the run. */
  InputPlan moved(double[] offsets) {
    List<List<InputCurve.Point>> points = new ArrayList<>();
    origin.curves().forEach(curve -> points.add(new ArrayList<>(curve.points())));
    for (int i = 0; i < offsets.length; i++) {
      Axis axis = axes.get(i);
      InputCurve.Point point = points.get(axis.curve).get(axis.point);
      ValueSpan span = origin.curves().get(axis.curve).span();
      double step = Math.min(origin.steps(), Math.rint(point.step() + offsets[i] * origin.steps()));
      points
          .get(axis.curve)
          .set(
              axis.point,
              axis.isTime
                  ? new InputCurve.Point((int) step, point.value())
                  : new InputCurve.Point(point.step(), span.moved(point.value(), offsets[i])));
    }
    return new InputPlan(
        IntStream.range(0, points.size())
            .mapToObj(i -> origin.curves().get(i).withPoints(points.get(i)))
            .toList(),
        origin.steps());
  }
}
