package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A run as the search sees it.
 *
 * @param curves one for each input, then one for each preset, of which only the start counts
 */
record InputPlan(List<InputCurve> curves, int steps) {
  InputPlan {
    curves = List.copyOf(curves);
  }

  InputPlan with(int index, InputCurve curve) {
    List<InputCurve> changed = new ArrayList<>(curves);
    changed.set(index, curve);
    return new InputPlan(changed, steps);
  }

  InputPlan lasting(int length) {
    return new InputPlan(curves.stream().map(curve -> curve.cutTo(length)).toList(), length);
  }

  /** As {@link InputCurve#shifted} does, for all inputs together. It lasts as long as before. */
  InputPlan shifted(int from, int amount) {
    return new InputPlan(curves.stream().map(curve -> curve.shifted(from, amount)).toList(), steps);
  }

  /** The steps at which some input has a control point, and then its length. */
  int[] corners() {
    return IntStream.concat(
            curves.stream()
                .flatMap(curve -> curve.points().stream())
                .mapToInt(InputCurve.Point::step)
                .filter(step -> step < steps),
            IntStream.of(steps))
        .distinct()
        .sorted()
        .toArray();
  }
}
