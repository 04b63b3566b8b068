package org.covey.report.diagram.layout;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/**
 * Makes a scene whole while changing as little as it can. Afterwards every node has a place that
 * holds its text and its children, no siblings overlap, and every edge and label has a route.
 */
public final class SceneRepair {
  static final double PADDING = 14;
  private static final double PUSH_GAP = 36;

  /** How much of an outline the end of a line takes, with the corners' share. */
  private static final double LINE_END = 30;

  private final Scene scene;
  private final Map<GraphNode, Double> dotRoom = new HashMap<>();

  private final Multiset<GraphNode> lineEnds = HashMultiset.create();
  private final Set<GraphNode> gainingLines = new HashSet<>();

  private SceneRepair(Scene scene) {
    this.scene = scene;
    for (ShownEdge link : scene.links()) {
      if (link.isDefault() && scene.route(link).isEmpty()) {
        dotRoom.put(link.to(), Router.DOT_STUB);
      }
    }
    if (scene.links().stream().anyMatch(link -> scene.route(link).isEmpty())) {
      for (ShownEdge link : scene.links()) {
        for (GraphNode end : List.of(link.from(), link.to())) {
          lineEnds.add(end);
          if (scene.route(link).isEmpty()) {
            gainingLines.add(end);
          }
        }
      }
    }
  }

  public static Scene complete(Scene scene) {
    GraphNode page = scene.page();
    if (!page.isSheet()) {
      fitPage(scene, page);
    } else {
      if (page.children().stream().noneMatch(scene::isPlaced)) {
        AutoLayout.arrange(scene, page);
      }
      new SceneRepair(scene).fit(page);
    }
    Rerouting.mend(scene);
    scene.touched().clear();
    return scene;
  }

  /** What happens in a state may need room round it, up to the first state that is collapsed. */
  private static void fitPage(Scene scene, GraphNode page) {
    if (!scene.isPlaced(page)) {
      completeOn(scene, scene.graph().sheet());
    }
    if (!scene.isPlaced(page)) {
      AutoLayout.arrange(scene, page);
    }
    Point corner = scene.rect(page).corner();
    new SceneRepair(scene).fit(page);
    if (scene.isMarkedCollapsed(page)
        && scene.links().stream().allMatch(link -> scene.route(link).isEmpty())
        && scene.links().stream().anyMatch(link -> link.crossing() == ShownEdge.Crossing.NONE)) {
      frameLines(scene, page);
    }
    if (!scene.isMarkedCollapsed(page)) {
      GraphNode around = page.parent();
      while (!around.isSheet() && !scene.isMarkedCollapsed(around)) {
        around = around.parent();
      }
      completeOn(scene, around);
    } else if (!corner.equals(scene.rect(page).corner())) {
      // Seen from outside, it is at its corner.
      scene.move(List.of(page), corner.minus(scene.rect(page).corner()));
    }
  }

  /**
   * A subchart that was imported has no lines yet. They get room, and its border goes round them.
   */
  private static void frameLines(Scene scene, GraphNode page) {
    double room =
        scene.links().stream()
            .mapToDouble(link -> link.labelSize().height() + 2 * PUSH_GAP)
            .max()
            .orElse(0);

    scene.place(page, scene.rect(page).grown(room));
    Rerouting.mend(scene);
    Rect content =
        Rect.enclosing(
                Stream.concat(
                    page.children().stream().map(scene::rect),
                    scene.links().stream()
                        .filter(
                            link ->
                                link.isDefault()
                                    || !(link.from().equals(page) || link.to().equals(page)))
                        .flatMap(link -> scene.route(link).stream())
                        .map(Route::bounds)))
            .grown(PUSH_GAP / 2);
    scene.place(
        page,
        content.union(page.leastSize().at(content.corner().plus(0, -page.header().height()))));
  }

  private static void completeOn(Scene scene, GraphNode page) {
    Scene outer = scene.onPage(page);
    outer.touched().addAll(scene.touched());
    scene.replaceAll(complete(outer).layout());
  }

  /** For the picture during a drag: edges follow, but nothing gives way. */
  public static Scene preview(Scene scene) {
    Rerouting.mendEnds(scene);
    return scene;
  }

  private void fit(GraphNode node) {
    if (scene.isCollapsed(node)) {
      return;
    }
    List<GraphNode> children = node.children();
    children.stream().filter(scene::isPlaced).forEach(this::fit);
    for (GraphNode child : children) {
      if (!scene.isPlaced(child)) {
        AutoLayout.arrange(scene, child);
        FreeSpace.moveToRoom(scene, List.of(child), FreeSpace.wish(scene, child));
      }
    }
    for (GraphNode child : children) {
      // A collapsed state is as large as its text, which may have grown, until it is emptied.
      if (scene.hasCollapsedBox(child)
          && children.stream()
              .anyMatch(
                  other -> !other.equals(child) && scene.rect(other).overlaps(scene.rect(child)))) {
        scene.touched().add(child);
      }
    }
    separate(children);
    if (!node.isSheet()) {
      grow(node);
    }
  }

  private void grow(GraphNode node) {
    Rect rect = scene.rect(node);
    rect = rect.union(node.leastSize().at(rect.corner()));
    double lacking = lineEnds.count(node) * LINE_END / 2 - rect.width() - rect.height();
    if (lacking > 0 && gainingLines.contains(node) && !node.shape().isRound()) {
      rect =
          new Size(rect.width() + lacking / 2, rect.height() + lacking / 2)
              .at(rect.corner())
              .rounded();
    }
    List<Rect> rooms = node.children().stream().map(this::room).toList();
    for (Rect room : rooms) {
      rect = rect.union(room.grown(PADDING / 2));
    }
    for (Rect room : rooms) {
      if (node.header().at(rect.corner()).overlaps(room)) {
        rect = rect.union(Size.NONE.at(new Point(rect.x(), room.y() - node.header().height())));
      }
    }
    if (!rect.equals(scene.rect(node))) {
      // What has to grow gets a proper margin; what the user fitted tightly stays.
      for (Rect room : rooms) {
        rect = rect.union(room.grown(PADDING));
      }
      scene.place(node, rect);
    }
  }

  private Rect room(GraphNode child) {
    Rect rect = scene.rect(child);
    return rect.union(rect.moved(new Point(0, -dotRoom.getOrDefault(child, 0.0))));
  }

  /** What the user has just placed, or what has just grown, pushes its siblings out of the way. */
  private void separate(List<GraphNode> siblings) {
    List<GraphNode> firm =
        scene.touched().stream().filter(new HashSet<>(siblings)::contains).toList();
    if (firm.isEmpty()) {
      return;
    }
    Point origin = scene.rect(firm.get(0)).centre();
    List<GraphNode> order = new ArrayList<>(firm);
    siblings.stream()
        .filter(node -> !firm.contains(node))
        .sorted(Comparator.comparingDouble(node -> scene.rect(node).clamp(origin).distance(origin)))
        .forEach(order::add);
    List<Rect> settled = new ArrayList<>();
    for (GraphNode node : order) {
      Rect rect = scene.rect(node);
      Rect free = pushed(rect, settled);
      if (!free.equals(rect)) {
        scene.move(List.of(node), free.corner().minus(rect.corner()));
      }
      settled.add(free);
    }
  }

  /** It keeps to the direction in which it first gives way, so that it comes to rest. */
  private static Rect pushed(Rect start, List<Rect> settled) {
    Rect rect = start;
    int direction = -1;
    for (int i = 0; i < settled.size(); i++) {
      Rect other = settled.get(i);
      if (other.overlaps(rect)) {
        List<Point> ways =
            List.of(
                new Point(other.right() + PUSH_GAP - rect.x(), 0),
                new Point(0, other.bottom() + PUSH_GAP - rect.y()),
                new Point(other.x() - PUSH_GAP - rect.right(), 0),
                new Point(0, other.y() - PUSH_GAP - rect.bottom()));
        if (direction < 0) {
          direction =
              ways.indexOf(Collections.min(ways, Comparator.comparingDouble(Point.ZERO::distance)));
        }
        rect = rect.moved(ways.get(direction));
        i = -1;
      }
    }
    return rect;
  }
}
