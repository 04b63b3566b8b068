package org.covey.report.diagram.paint;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.ShownEdge;

/** Draws a scene. */
public final class Painter {
  private static final double BADGE_REACH = 10;

  private Painter() {}

  /** What lies outside the area is skipped. */
  public static void paint(Surface surface, Scene scene, DiagramMarks marks, Rect area) {
    Rect wide = area.grown(BADGE_REACH);
    NodePainter nodes = new NodePainter(surface, scene, marks);
    LinkPainter links = new LinkPainter(surface, marks);
    List<GraphNode> shown =
        scene.nodes().stream().filter(node -> scene.rect(node).overlaps(wide)).toList();
    Map<ShownEdge, Route> routes = new LinkedHashMap<>();
    for (ShownEdge link : scene.links()) {
      scene
          .route(link)
          .filter(route -> route.bounds().grown(1).overlaps(wide))
          .ifPresent(route -> routes.put(link, route));
    }
    // What is selected comes last, so that it stays in sight while it is dragged over the rest.
    Set<GraphNode> lifted =
        shown.stream()
            .filter(marks::isSelected)
            .flatMap(node -> node.subtree().stream())
            .collect(Collectors.toSet());
    shown.stream().filter(node -> !lifted.contains(node)).forEach(nodes::paint);
    shown.stream().filter(lifted::contains).forEach(nodes::paint);
    routes.forEach(links::paintLine);
    routes.forEach(links::paintText);
    shown.forEach(nodes::paintBadges);
  }
}
