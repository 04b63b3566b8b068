package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.jspecify.annotations.Nullable;

/**
 * Routes one link at right angles. It tries pairs of free ports on the two outlines, joined through
 * one upright or level channel, which gives straight lines and L, Z, U and S shapes. The cheapest
 * wins, and one that leaves no clear place for the label is dear.
 */
final class Router {
  static final double DOT_STUB = 28;
  static final double CORNER = 12;
  private static final double REACH = 140;
  private static final double LEAST_LOOP = 16;
  private static final double BEND = 28;
  private static final double SLANT = 50;
  private static final double NO_ROOM_FOR_LABEL = 1100;

  /** A line to the border round it needs this length for its priority, its mark and its head. */
  private static final double LEAST_TO_BORDER = 44;

  private static final double TOO_SHORT = 300;
  private static final int CHANNELS = 10;
  private static final int PAIRS_FOR_TWO_SIDES = 5;
  private static final int MOST_LABEL_TRIES = 120;

  private final Obstacles obstacles;
  private final Optional<LabelPlacer> placer;
  private final double leastLength;
  private final double[] uprights;
  private final double[] levels;
  private final Set<Polyline> tried = new HashSet<>();
  private int labelTries;
  private Polyline best;
  private double leastCost = Double.MAX_VALUE;

  private record Pair(Berth start, Berth end, double leastCost) {
    static Pair of(Berth start, Berth end) {
      Point gap = end.stub().minus(start.stub());
      double between = start.at().distance(end.at());
      boolean facing = start.at().plus(start.way().times(between)).equals(end.at());
      return new Pair(
          start,
          end,
          start.cost()
              + end.cost()
              + (facing ? between : Math.abs(gap.x()) + Math.abs(gap.y()) + BEND));
    }
  }

  private Router(Scene scene, ShownEdge link, Rect window) {
    obstacles = new Obstacles(scene, link, window);
    leastLength =
        !link.isDefault() && (link.startsInside() || link.endsInside()) ? LEAST_TO_BORDER : 0;
    placer =
        link.label().isEmpty()
            ? Optional.empty()
            : Optional.of(new LabelPlacer(scene, link, window));
    List<Rect> blocks = obstacles.all();
    uprights = beside(blocks, Rect::x, Rect::right);
    levels = beside(blocks, Rect::y, Rect::bottom);
    best = Polyline.of(scene.rect(link.from()).centre(), scene.rect(link.to()).centre());
  }

  private static double[] beside(
      List<Rect> blocks, ToDoubleFunction<Rect> low, ToDoubleFunction<Rect> high) {
    return DoubleStream.concat(
            blocks.stream().mapToDouble(low).map(at -> at - Berth.STUB),
            blocks.stream().mapToDouble(high).map(at -> at + Berth.STUB))
        .map(Math::rint)
        .sorted()
        .toArray();
  }

  /** An end is put near its point, if that is given. */
  static Polyline route(Scene scene, ShownEdge link, @Nullable Point start, @Nullable Point end) {
    Rect to = scene.rect(link.to());
    Rect window = (link.isDefault() ? to : to.union(scene.rect(link.from()))).grown(REACH);
    Polyline line = new Router(scene, link, window).search(scene, link, start, end);
    // A line that has come to the window's edge may have run into something unseen.
    return window.contains(line.bounds().grown(Obstacles.LANE))
        ? line
        : new Router(scene, link, window.union(line.bounds().grown(REACH)))
            .search(scene, link, start, end);
  }

  private Polyline search(Scene scene, ShownEdge link, @Nullable Point start, @Nullable Point end) {
    List<Berth> ends = Berth.of(scene, link.to(), link.from(), link.endsInside(), end, obstacles);
    if (link.isDefault()) {
      fromDot(ends, start);
      return best;
    }
    List<Pair> pairs = new ArrayList<>();
    for (Berth from :
        Berth.of(scene, link.from(), link.to(), link.startsInside(), start, obstacles)) {
      ends.stream()
          .filter(to -> to.at().distance(from.at()) >= CORNER)
          .forEach(to -> pairs.add(Pair.of(from, to)));
    }
    pairs.sort(Comparator.comparingDouble(Pair::leastCost));
    // All sides get their turn, since the nearest may have no room left.
    Map<List<Point>, Integer> turns = new HashMap<>();
    for (Pair pair : pairs) {
      if (pair.leastCost < leastCost
          && turns.merge(List.of(pair.start.way(), pair.end.way()), 1, Integer::sum)
              <= PAIRS_FOR_TWO_SIDES) {
        join(pair);
      }
    }
    boolean apart = !link.from().isWithin(link.to()) && !link.to().isWithin(link.from());
    if (apart && start == null && (link.from().shape().isRound() || link.to().shape().isRound())) {
      Point from = Rerouting.facing(scene, link.from(), scene.rect(link.to()).centre());
      offer(Polyline.of(from, Rerouting.facing(scene, link.to(), from)), SLANT);
    }
    return best;
  }

  private void fromDot(List<Berth> ends, @Nullable Point dot) {
    for (Berth end : ends) {
      Point at = end.at();
      if (dot == null) {
        offer(
            Polyline.of(at.plus(end.way().times(DOT_STUB)), at, end.foot()).simplified(),
            end.cost() + Berth.SIDES.indexOf(end.way()) * BEND);
      } else {
        Point corner = end.way().x() == 0 ? new Point(at.x(), dot.y()) : new Point(dot.x(), at.y());
        offer(Polyline.of(dot, corner, at, end.foot()).simplified(), end.cost());
      }
    }
  }

  private void join(Pair pair) {
    Point from = pair.start.at();
    Point to = pair.end.at();
    Point a = pair.start.stub();
    Point b = pair.end.stub();
    Point gap = to.minus(from);
    if (gap.x() * pair.start.way().y() == gap.y() * pair.start.way().x()) {
      offerIfSmooth(pair, Polyline.of(from, to));
    }
    for (double x : channels(pair, Point::x, uprights)) {
      offerIfSmooth(pair, Polyline.of(from, a, new Point(x, a.y()), new Point(x, b.y()), b, to));
    }
    for (double y : channels(pair, Point::y, levels)) {
      offerIfSmooth(pair, Polyline.of(from, a, new Point(a.x(), y), new Point(b.x(), y), b, to));
    }
  }

  /** Of the sorted places beside obstacles, the nearest that lie ahead of both ports. */
  private static List<Double> channels(Pair pair, ToDoubleFunction<Point> axis, double[] places) {
    double a = axis.applyAsDouble(pair.start.stub());
    double b = axis.applyAsDouble(pair.end.stub());
    double fromA = axis.applyAsDouble(pair.start.way());
    double fromB = axis.applyAsDouble(pair.end.way());
    double middle = Math.rint((a + b) / 2);
    List<Double> found =
        new ArrayList<>(List.of(middle, a, b, middle - Berth.STUB, middle + Berth.STUB));
    int split = Arrays.binarySearch(places, middle);
    split = split < 0 ? -split - 1 : split;
    for (int step : new int[] {1, -1}) {
      double last = middle;
      int left = fromA == 0 && fromB == 0 ? CHANNELS * 2 / 3 : CHANNELS;
      for (int i = step > 0 ? split : split - 1;
          i >= 0 && i < places.length && left > 0;
          i += step) {
        if (Math.abs(places[i] - last) >= CORNER / 2
            && (places[i] - a) * fromA >= 0
            && (places[i] - b) * fromB >= 0) {
          last = places[i];
          found.add(last);
          left--;
        }
      }
    }
    return found;
  }

  private void offerIfSmooth(Pair pair, Polyline raw) {
    double extra = pair.start.cost() + pair.end.cost();
    if (raw.length() + extra >= leastCost) {
      return;
    }
    Polyline line = raw.simplified();
    for (int i = 1; i < line.segments(); i++) {
      Point before = line.point(i).minus(line.point(i - 1));
      if (dot(before, line.point(i + 1).minus(line.point(i))) < 0
          || before.distance(Point.ZERO) < CORNER / 2
          || (i > 1 && line.segment(i - 2).runsAlong(line.segment(i), LEAST_LOOP))) {
        return;
      }
    }
    if (dot(line.point(1).minus(line.start()), pair.start.way()) > 0
        && dot(line.point(line.segments() - 1).minus(line.end()), pair.end.way()) > 0) {
      line = pair.start.foot().equals(line.start()) ? line : line.inserting(0, pair.start.foot());
      offer(
          pair.end.foot().equals(line.end())
              ? line
              : line.inserting(line.points().size(), pair.end.foot()),
          extra);
    }
  }

  private void offer(Polyline line, double extra) {
    double cost = extra + line.length() + BEND * (line.segments() - 1);
    cost += line.length() < leastLength ? TOO_SHORT : 0;
    if (cost >= leastCost || !tried.add(line)) {
      return;
    }
    cost += obstacles.cost(line, leastCost - cost);
    if (cost < leastCost && placer.isPresent()) {
      cost +=
          labelTries++ < MOST_LABEL_TRIES
              ? placer
                  .get()
                  .beside(line.map(Point::rounded))
                  .map(LabelPlacer.Spot::cost)
                  .orElse(NO_ROOM_FOR_LABEL)
              : NO_ROOM_FOR_LABEL;
    }
    if (cost < leastCost) {
      leastCost = cost;
      best = line;
    }
  }

  private static double dot(Point a, Point b) {
    return a.x() * b.x() + a.y() * b.y();
  }
}
