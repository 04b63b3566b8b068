package org.covey.report.diagram.layout;

import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * Cuts links into legs at the borders that they cross, so that each state's inside can be laid out
 * on its own. A link that runs against the flow is turned round, which keeps it from wrapping.
 */
final class Legs {
  private final Map<GraphNode, List<Leg>> byState = new HashMap<>();
  private final Set<String> turned = new HashSet<>();

  /** Takes the links that are wholly inside the root. */
  Legs(Scene scene, GraphNode root) {
    Map<GraphNode, List<ShownEdge>> owned = new LinkedHashMap<>();
    for (ShownEdge link : scene.links()) {
      GraphNode owner = link.owner();
      if (owner.isWithin(root)) {
        owned.computeIfAbsent(owner, key -> new ArrayList<>()).add(link);
      }
    }
    owned.forEach(
        (owner, links) -> {
          Map<GraphNode, Integer> flow = flow(owner, links);
          links.forEach(link -> cut(owner, link, flow));
        });
  }

  List<Leg> in(GraphNode state) {
    return byState.getOrDefault(state, List.of());
  }

  boolean isTurned(ShownEdge link) {
    return turned.contains(link.key());
  }

  /** Numbers the children so that only links that close a cycle lead to a higher number. */
  private static Map<GraphNode, Integer> flow(GraphNode owner, List<ShownEdge> links) {
    Map<GraphNode, List<GraphNode>> successors = new HashMap<>();
    List<GraphNode> starts = new ArrayList<>();
    for (ShownEdge link : links) {
      GraphNode from = childToward(owner, link.from());
      GraphNode to = childToward(owner, link.to());
      if (to != null) {
        (from == null ? starts : successors.computeIfAbsent(from, key -> new ArrayList<>()))
            .add(to);
      }
    }
    starts.addAll(owner.children());
    Map<GraphNode, Integer> finished = new HashMap<>();
    Traverser.<GraphNode>forGraph(node -> successors.getOrDefault(node, List.of()))
        .depthFirstPostOrder(starts)
        .forEach(node -> finished.put(node, finished.size()));
    return finished;
  }

  private void cut(GraphNode owner, ShownEdge link, Map<GraphNode, Integer> flow) {
    GraphNode from = childToward(owner, link.from());
    GraphNode to = childToward(owner, link.to());
    boolean turn =
        from != null && to != null && flow.getOrDefault(from, 0) < flow.getOrDefault(to, 0);
    if (turn) {
      turned.add(link.key());
    }
    GraphNode first = turn ? link.to() : link.from();
    GraphNode last = turn ? link.from() : link.to();
    add(owner, new Leg(link, turn ? to : from, turn ? from : to, 0, true));
    for (GraphNode at = first; !at.equals(owner) && !at.parent().equals(owner); at = at.parent()) {
      add(at.parent(), new Leg(link, at, null, -depth(at), false));
    }
    for (GraphNode at = last; !at.equals(owner) && !at.parent().equals(owner); at = at.parent()) {
      add(at.parent(), new Leg(link, null, at, depth(at), false));
    }
  }

  private void add(GraphNode state, Leg leg) {
    byState.computeIfAbsent(state, key -> new ArrayList<>()).add(leg);
  }

  private static int depth(GraphNode node) {
    return node.isSheet() ? 0 : 1 + depth(node.parent());
  }

  private static @Nullable GraphNode childToward(GraphNode owner, GraphNode end) {
    return end.equals(owner)
        ? null
        : end.parent().equals(owner) ? end : childToward(owner, end.parent());
  }
}
