package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/** Puts a label beside its line, where it covers no node, border, label or line. */
final class LabelPlacer {
  private static final double[] ALONG = {0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92};
  private static final double[] AWAY = {5, 18, 36, 60, 90, 130, 180, 250};
  private static final double ON_NODE = 5000;
  private static final double ON_LINE = 70;
  private static final double NEARER_TO_ANOTHER = 150;
  private static final Size RANK = new Size(16, 16);
  private static final double OUT_OF_OWNER = 400;

  private final Scene scene;
  private final GraphNode owner;
  private final List<GraphNode> nodes;
  private final List<Rect> labels = new ArrayList<>();
  private final List<Polyline> lines = new ArrayList<>();

  private final List<Polyline> foreign = new ArrayList<>();
  private final List<Rect> ranks = new ArrayList<>();

  private LabelPlacer(Scene scene, ShownEdge link, Rect window) {
    this.scene = scene;
    owner = link.owner();
    nodes = scene.nodes().stream().filter(node -> scene.rect(node).overlaps(window)).toList();
    for (ShownEdge other : scene.links()) {
      Route route = scene.route(other).orElse(null);
      if (route != null && route.bounds().grown(1).overlaps(window)) {
        lines.add(route.line());
        if (!other.key().equals(link.key())) {
          foreign.add(route.line());
        }
        if (other.edge().rank() > 0) {
          ranks.add(RANK.around(other.rankAt(route.line())));
        }
        if (route.hasLabel() && !other.key().equals(link.key())) {
          labels.add(route.label().grown(2));
        }
      }
    }
  }

  static Rect place(Scene scene, ShownEdge link, Route route) {
    Size size = link.edge().labelSize();
    if (size.equals(Size.NONE)) {
      return Rect.NONE;
    }
    Polyline line = route.line();
    LabelPlacer placer =
        new LabelPlacer(
            scene, link, line.bounds().grown(AWAY[AWAY.length - 1] + size.width() + size.height()));
    if (route.hasLabel()
        && placer.cost(size.at(route.label().corner())) == 0
        && size.width() >= route.label().width()) {
      return size.at(route.label().corner());
    }
    Rect best = size.at(line.start());
    double least = Double.MAX_VALUE;
    for (double away : AWAY) {
      for (double along : ALONG) {
        double cost = away + 40 * Math.abs(along - 0.5);
        for (Rect rect :
            cost < least ? beside(line.at(along * line.length()), size, away) : List.<Rect>of()) {
          double total = cost + placer.cost(rect);
          if (total < least
              && placer.foreign.stream().anyMatch(other -> other.cuts(rect.grown(away + 3)))) {
            total += NEARER_TO_ANOTHER;
          }
          if (total < least) {
            least = total;
            best = rect;
          }
        }
      }
    }
    return best;
  }

  private static List<Rect> beside(Point point, Size size, double away) {
    double dx = size.width() / 2 + away;
    double dy = size.height() / 2 + away;
    return Stream.of(
            new Point(dx, 0),
            new Point(0, -dy),
            new Point(-dx, 0),
            new Point(0, dy),
            new Point(dx, -dy),
            new Point(dx, dy),
            new Point(-dx, -dy),
            new Point(-dx, dy))
        .map(offset -> size.around(point.plus(offset)).rounded())
        .toList();
  }

  /** A label may lie in a state that has children, but not on its text or its border. */
  static boolean clashes(Scene scene, Rect label, GraphNode node) {
    Rect rect = scene.rect(node);
    return rect.overlaps(label)
        && (!rect.contains(label)
            || scene.header(node).overlaps(label)
            || (scene.children(node).isEmpty() && rect.size().equals(node.leastSize())));
  }

  private double cost(Rect label) {
    double cost = owner.isSheet() || scene.rect(owner).contains(label) ? 0 : OUT_OF_OWNER;
    for (GraphNode node : nodes) {
      if (clashes(scene, label.grown(2), node)) {
        cost += ON_NODE;
      } else if (!owner.isWithin(node) && scene.rect(node).overlaps(label)) {
        cost += scene.children(node).isEmpty() ? ON_NODE : ON_LINE / 2;
      }
    }
    for (Rect other : labels) {
      cost += other.overlaps(label) ? ON_NODE : 0;
    }
    for (Rect rank : ranks) {
      cost += rank.overlaps(label) ? ON_LINE : 0;
    }
    for (Polyline line : lines) {
      cost += line.cuts(label.grown(2)) ? ON_LINE : 0;
    }
    return cost;
  }
}
