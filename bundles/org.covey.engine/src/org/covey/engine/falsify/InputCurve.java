package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One input over time.
 *
 * @param points in the order of their steps, the first at step 0
 * @param ramped whether it moves in a line from each point to the next, and does not jump there
 */
record InputCurve(ValueSpan span, List<Point> points, boolean ramped) {
  /** A control point. Steps count from 0. */
  record Point(int step, double value) {}

  private static final Comparator<Point> BY_STEP = Comparator.comparingInt(Point::step);

  /** The points may come in any order. Of two at one step the later counts. */
  InputCurve {
    TreeMap<Integer, Double> sorted = new TreeMap<>();
    points.forEach(point -> sorted.put(Math.max(0, point.step), point.value));
    sorted.put(0, sorted.pollFirstEntry().getValue());
    points =
        sorted.entrySet().stream().map(each -> new Point(each.getKey(), each.getValue())).toList();
  }

  static InputCurve constant(ValueSpan span, double value) {
    return new InputCurve(span, List.of(new Point(0, value)), false);
  }

  /** The last point at or before the step. */
  int indexAt(int step) {
    int found = Collections.binarySearch(points, new Point(step, 0), BY_STEP);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  double valueAt(int step) {
    int index = indexAt(step);
    Point from = points.get(index);
    if (!ramped || index + 1 == points.size()) {
      return from.value;
    }
    Point to = points.get(index + 1);
    return from.value + (to.value - from.value) * (step - from.step) / (to.step - from.step);
  }

  /** The first later step at which the value may differ. */
  int nextChange(int step) {
    int index = indexAt(step);
    if (index + 1 == points.size()) {
      return Integer.MAX_VALUE;
    }
    return ramped ? step + 1 : points.get(index + 1).step;
  }

  InputCurve withPoints(List<Point> others) {
    return new InputCurve(span, others, ramped);
  }

  InputCurve withRamps(boolean isRamped) {
    return new InputCurve(span, points, isRamped);
  }

  InputCurve with(int index, Point point) {
    List<Point> changed = new ArrayList<>(points);
    changed.set(index, point);
    return withPoints(changed);
  }

  InputCurve withValue(int index, double value) {
    return with(index, new Point(points.get(index).step, value));
  }

  InputCurve plus(Point... more) {
    return withPoints(Stream.concat(points.stream(), Stream.of(more)).toList());
  }

  /** It must have another point. */
  InputCurve without(int index) {
    List<Point> rest = new ArrayList<>(points);
    rest.remove(index);
    return withPoints(rest);
  }

  /** With time put in at a step or, if the amount is negative, taken out before it. */
  InputCurve shifted(int from, int amount) {
    return withPoints(
        points.stream()
            .map(
                point ->
                    new Point(
                        point.step >= from && point.step > 0
                            ? point.step + amount
                            : Math.min(point.step, from + Math.min(0, amount)),
                        point.value))
            .toList());
  }

  /** Without the points that have no effect on the first steps. */
  InputCurve cutTo(int steps) {
    int needed = indexAt(steps - 1) + (ramped ? 2 : 1);
    return needed >= points.size() ? this : withPoints(points.subList(0, needed));
  }
}
