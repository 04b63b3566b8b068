package org.covey.report.diagram.layout;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * Hands a layout on to the graph of an edited text. A node inherits the place of its own key; else
 * that of a vanished node of its name elsewhere (it was moved); else that of a vanished sibling (it
 * was renamed). It needs no old text, so it also works for edits made with other tools.
 */
public final class LayoutCarryOver {
  private static final Pattern OWN_PART = Pattern.compile("(?:'(?:\\\\.|[^'\\\\])++'|[^.'])++");

  private final Graph graph;
  private final DiagramLayout old;
  private final Map<GraphNode, String> oldKeys = new HashMap<>();
  private final Set<String> vanished = new TreeSet<>();
  private final List<GraphNode> moved = new ArrayList<>();

  private LayoutCarryOver(Graph graph, DiagramLayout old) {
    this.graph = graph;
    this.old = old;
  }

  /**
   * The scene with all that it can inherit, which {@link SceneRepair} must complete.
   *
   * @param earlier where nodes were that had been deleted, in case they come back
   */
  public static Scene carry(Graph graph, DiagramLayout layout, DiagramLayout earlier) {
    return carry(graph, graph.sheet(), layout, earlier);
  }

  /** The same, seen from a page. */
  public static Scene carry(
      Graph graph, GraphNode page, DiagramLayout layout, DiagramLayout earlier) {
    LayoutCarryOver succession = new LayoutCarryOver(graph, layout);
    layout.boxes().keySet().stream()
        .filter(key -> graph.withKey(key).isEmpty())
        .forEach(succession.vanished::add);
    succession.oldKeys.put(graph.sheet(), "");
    succession.matchChildren(graph.sheet());
    Scene scene = new Scene(graph, page, succession.inherited());

    LayoutCarryOver revival = new LayoutCarryOver(graph, earlier);
    for (GraphNode node : graph.sheet().subtree()) {
      if (!node.isSheet() && !scene.isPlaced(node) && earlier.boxes().containsKey(node.key())) {
        revival.oldKeys.put(node, node.key());
        succession.moved.add(node);
      }
    }
    if (!revival.oldKeys.isEmpty()) {
      scene.addAll(revival.inherited());
    }
    succession.moved.forEach(node -> FreeSpace.keepOrFind(scene, node));
    return scene;
  }

  /** Gives pasted nodes, and all in them, the places of the nodes that they are copies of. */
  public static void graft(
      Scene scene, DiagramLayout original, List<GraphNode> copies, List<String> originalKeys) {
    LayoutCarryOver succession = new LayoutCarryOver(scene.graph(), original);
    for (int i = 0; i < copies.size(); i++) {
      succession.match(copies.get(i), originalKeys.get(i));
    }
    copies.forEach(succession::matchChildren);
    scene.addAll(succession.inherited());
  }

  private void matchChildren(GraphNode parent) {
    String parentKey = oldKeys.get(parent);
    List<GraphNode> unmatched = new ArrayList<>();
    for (GraphNode child : parent.children()) {
      String same =
          parentKey == null ? child.key() : Graph.childKey(parentKey, ownPart(child.key()));
      if (old.boxes().containsKey(same)) {
        match(child, same);
      } else {
        unmatched.add(child);
      }
    }
    for (GraphNode child : unmatched) {
      Optional<String> namesake =
          vanished.stream()
              .filter(key -> ownPart(key).equals(ownPart(child.key())) && isAlike(child, key))
              .findFirst();
      namesake.ifPresent(key -> moved.add(child));
      namesake.or(() -> renamed(child, parentKey)).ifPresent(key -> match(child, key));
    }
    parent.children().forEach(this::matchChildren);
  }

  /** Of several vanished siblings, the one that had most of the node's children and edges. */
  private Optional<String> renamed(GraphNode node, @Nullable String parentKey) {
    return vanished.stream()
        .filter(key -> parentKey != null && key.equals(Graph.childKey(parentKey, ownPart(key))))
        .filter(key -> isAlike(node, key) && !wasMoved(key))
        .max(Comparator.comparingLong(key -> likeness(node, key)));
  }

  private boolean wasMoved(String key) {
    String own = ownPart(key);
    return graph.sheet().subtree().stream()
        .anyMatch(
            node ->
                !old.boxes().containsKey(node.key())
                    && !oldKeys.containsKey(node)
                    && node.key().endsWith(own)
                    && ownPart(node.key()).equals(own));
  }

  private long likeness(GraphNode node, String key) {
    java.util.function.Function<GraphNode, String> keyOf =
        end -> end.equals(node) ? key : oldKeys.getOrDefault(end, end.key());
    return node.children().stream()
            .filter(child -> old.boxes().containsKey(Graph.childKey(key, ownPart(child.key()))))
            .count()
        + graph.edges().stream()
            .filter(edge -> edge.source().equals(node) || edge.target().equals(node))
            .filter(
                edge ->
                    old.routes()
                        .containsKey(
                            edge.keyBetween(
                                keyOf.apply(edge.source()), keyOf.apply(edge.target()))))
            .count();
  }

  private boolean isAlike(GraphNode node, String key) {
    Size size = Objects.requireNonNull(old.boxes().get(key)).rect().size();
    boolean wasRound = size.equals(GraphNode.JUNCTION) || size.equals(GraphNode.HISTORY);
    return wasRound == node.shape().isRound() && key.endsWith("()") == node.key().endsWith("()");
  }

  private void match(GraphNode node, String key) {
    oldKeys.put(node, key);
    vanished.remove(key);
  }

  private DiagramLayout inherited() {
    Map<String, NodeBox> boxes = new HashMap<>();
    Map<String, Route> routes = new HashMap<>();
    oldKeys.forEach(
        (node, key) -> boxes.compute(node.key(), (newKey, none) -> old.boxes().get(key)));
    for (Edge edge : graph.edges()) {
      String source = oldKeys.get(edge.source());
      String target = oldKeys.get(edge.target());
      if (source != null && target != null) {
        for (String variant :
            Iterables.concat(List.of("", ShownEdge.FOLDED), ShownEdge.pagesOf(edge).keySet())) {
          routes.compute(
              edge.key() + variant,
              (newKey, none) -> old.routes().get(edge.keyBetween(source, target) + variant));
        }
      }
    }
    return new DiagramLayout(boxes, routes);
  }

  private static String ownPart(String key) {
    return OWN_PART
        .matcher(key)
        .results()
        .reduce((first, last) -> last)
        .map(MatchResult::group)
        .orElse(key);
  }
}
