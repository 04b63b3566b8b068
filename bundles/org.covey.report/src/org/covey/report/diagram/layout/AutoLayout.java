package org.covey.report.diagram.layout;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/**
 * Lays a state or a whole diagram out from nothing, from the innermost states outwards. A state
 * whose border no link crosses flows down or to the right, whichever fills a window better.
 */
public final class AutoLayout {
  private static final double WINDOW_RATIO = 1.8;
  private static final int TRIES_BOTH_WAYS_UP_TO = 250;

  private final Scene scene;
  private final Legs legs;
  private final Map<GraphNode, Interior> closed = new HashMap<>();

  private AutoLayout(Scene scene, GraphNode root) {
    this.scene = scene;
    legs = new Legs(scene, root);
  }

  /** Replaces the places of all in the root. A state keeps its corner. */
  public static void arrange(Scene scene, GraphNode root) {
    AutoLayout layout = new AutoLayout(scene, root);
    Interior interior = layout.interior(root, true);
    Point corner = scene.rect(root).corner();
    if (!root.isSheet()) {
      scene.place(root, interior.size().at(corner));
    }
    Map<ShownEdge, SortedMap<Integer, Route>> pieces = new LinkedHashMap<>();
    layout.apply(interior, corner, pieces);
    pieces.forEach((link, parts) -> scene.setRoute(link, layout.joined(link, parts)));
    // ELK has left no node in the way inside, but now and then a label or a line.
    pieces.keySet().forEach(link -> Rerouting.check(scene, link));
    scene.touched().removeIf(node -> node.isWithin(root) && !node.equals(root));
    for (ShownEdge link : scene.links()) {
      if (!pieces.containsKey(link) && (link.from().isWithin(root) || link.to().isWithin(root))) {
        scene.clearRoute(link);
      }
    }
  }

  private Interior interior(GraphNode node, boolean down) {
    if (scene.children(node).isEmpty() && legs.in(node).isEmpty()) {
      return Interior.empty(node.leastSize());
    } else if (legs.in(node).stream().anyMatch(Leg::crossesBorder)) {
      return flowing(node, down);
    }
    Interior known = closed.get(node);
    if (known == null) {
      known = best(node);
      closed.put(node, known);
    }
    return known;
  }

  private Interior best(GraphNode node) {
    Interior first = flowing(node, scene.graph().isChart());
    boolean isTall = first.size().width() < first.size().height();
    if (!scene.graph().isChart() || !isTall || scene.graph().size() > TRIES_BOTH_WAYS_UP_TO) {
      return first;
    }
    Interior second = flowing(node, false);
    return extent(second.size()) < extent(first.size()) ? second : first;
  }

  /** The height of the smallest window that holds it. */
  static double extent(Size size) {
    return Math.max(size.width() / WINDOW_RATIO, size.height());
  }

  private Interior flowing(GraphNode node, boolean down) {
    Map<GraphNode, Interior> interiors = new LinkedHashMap<>();
    scene.children(node).forEach(child -> interiors.put(child, interior(child, down)));
    return new InteriorLayout(node, interiors, legs.in(node), down).interior();
  }

  private void apply(
      Interior interior, Point corner, Map<ShownEdge, SortedMap<Integer, Route>> pieces) {
    interior
        .children()
        .forEach(
            (child, rect) -> {
              scene.place(child, rect.moved(corner));
              apply(
                  Objects.requireNonNull(interior.interiors().get(child)),
                  rect.corner().plus(corner),
                  pieces);
            });
    interior
        .legs()
        .forEach(
            (leg, route) ->
                pieces
                    .computeIfAbsent(leg.link(), key -> new TreeMap<>())
                    .put(leg.index(), route.moved(corner)));
  }

  private Route joined(ShownEdge link, SortedMap<Integer, Route> parts) {
    Polyline line =
        new Polyline(
            parts.values().stream().flatMap(part -> part.line().points().stream()).toList());
    line = legs.isTurned(link) ? line.reversed() : line;
    // Lines reach a junction's surroundings side by side, and fan in from there.
    if (link.from().shape().isRound()) {
      line = line.inserting(0, scene.onOutline(link.from(), line.start()));
    }
    if (link.to().shape().isRound()) {
      line = line.inserting(line.points().size(), scene.onOutline(link.to(), line.end()));
    }
    return new Route(line.simplified(1.2), Objects.requireNonNull(parts.get(0)).label(), false);
  }
}
