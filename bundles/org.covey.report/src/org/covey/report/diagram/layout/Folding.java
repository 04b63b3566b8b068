package org.covey.report.diagram.layout;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;

/** Collapses and expands states. That is a way to look at a chart, so it should leave no trace. */
public final class Folding {
  /** Up to this many parts in sight, a diagram that nobody arranged closes up and opens out. */
  private static final int REARRANGED_UP_TO = 150;

  private final Deque<Step> steps = new ArrayDeque<>();

  private record Step(String key, DiagramLayout before, DiagramLayout after) {}

  /** Switching a state back also brings back the neighbours that it has pushed aside. */
  public Scene switched(Scene scene, GraphNode state, boolean isAutomatic) {
    DiagramLayout before = scene.layout();
    if (!steps.isEmpty() && !steps.element().after.equals(before)) {
      steps.clear();
    }
    if (!steps.isEmpty() && steps.element().key.equals(state.key())) {
      return SceneRepair.complete(new Scene(scene.graph(), scene.page(), steps.pop().before));
    }
    Scene next = scene.copy();
    next.setCollapsed(state, !scene.isCollapsed(state));
    if (isAutomatic
        && scene.page().isSheet()
        && next.nodes().size() + next.links().size() <= REARRANGED_UP_TO) {
      AutoLayout.arrange(next, next.page());
      SceneRepair.complete(next);
      // The state stays where the user is looking.
      next.shift(scene.rect(state).corner().minus(next.rect(state).corner()));
    }
    SceneRepair.complete(next);
    steps.push(new Step(state.key(), before, next.layout()));
    return next;
  }

  /** A graph laid out from nothing, with those states collapsed that are so in an older layout. */
  public static DiagramLayout arrangedLike(Graph graph, DiagramLayout older) {
    Scene scene = SceneRepair.complete(new Scene(graph, DiagramLayout.NONE));
    List<GraphNode> collapsed =
        scene.nodes().stream()
            .filter(
                node ->
                    Optional.ofNullable(older.boxes().get(node.key()))
                        .filter(NodeBox::collapsed)
                        .isPresent())
            .toList();
    if (!collapsed.isEmpty()) {
      collapsed.forEach(node -> scene.setCollapsed(node, true));
      AutoLayout.arrange(scene, graph.sheet());
      SceneRepair.complete(scene);
    }
    return scene.layout();
  }
}
