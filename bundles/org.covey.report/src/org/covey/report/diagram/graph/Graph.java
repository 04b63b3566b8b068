package org.covey.report.diagram.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.report.diagram.geometry.Size;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/** What one diagram shows, without positions. */
public final class Graph {
  private final TextMetrics ruler;
  private final GraphNode sheet;
  private final List<Edge> edges = new ArrayList<>();
  private final Map<String, Part> byKey = new HashMap<>();
  private final Map<EObject, Part> byElement = new HashMap<>();

  Graph(EObject shown, TextMetrics ruler) {
    this.ruler = ruler;
    sheet =
        new GraphNode(
            "", NodeShape.SHEET, shown, null, new GraphNode.Caption("", List.of(), 0), ruler);
    byElement.put(shown, sheet);
  }

  /** The key of a parent's child whose own part of it is given. */
  public static String childKey(String parent, String own) {
    return parent.isEmpty() ? own : parent + "." + own;
  }

  GraphNode addNode(
      GraphNode parent, String own, NodeShape shape, EObject element, GraphNode.Caption caption) {
    GraphNode node =
        new GraphNode(unique(childKey(parent.key(), own)), shape, element, parent, caption, ruler);
    byKey.put(node.key(), node);
    byElement.put(element, node);
    return node;
  }

  void addEdge(
      Edge.Kind kind,
      GraphNode source,
      GraphNode target,
      EObject element,
      List<String> label,
      int rank) {
    String key = unique(Edge.key(kind, source.key(), target.key()));
    Edge edge = new Edge(key, kind, source, target, element, label, sizeOf(label), rank);
    edges.add(edge);
    byKey.put(key, edge);
    byElement.putIfAbsent(element, edge);
  }

  private String unique(String key) {
    String candidate = key;
    for (int n = 2; byKey.containsKey(candidate); n++) {
      candidate = key + " #" + n;
    }
    return candidate;
  }

  public GraphNode sheet() {
    return sheet;
  }

  public Size sizeOf(List<String> label) {
    return ruler.size(label, TextStyle.BODY);
  }

  public boolean isChart() {
    return sheet.element() instanceof Chart;
  }

  public List<Edge> edges() {
    return Collections.unmodifiableList(edges);
  }

  public int size() {
    return byKey.size();
  }

  public Optional<Part> withKey(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  /** The part that shows the element, or the nearest one round it; the sheet is one too. */
  public Optional<Part> showing(@Nullable EObject element) {
    return element == null
        ? Optional.empty()
        : Optional.ofNullable(byElement.get(element)).or(() -> showing(element.eContainer()));
  }

  public Optional<GraphNode> nodeOf(EObject element) {
    return byElement.get(element) instanceof GraphNode node ? Optional.of(node) : Optional.empty();
  }

  /** Equal for two graphs that would be laid out alike. */
  public List<Object> outline() {
    List<Object> outline = new ArrayList<>();
    sheet.subtree().forEach(node -> outline.add(List.of(node.key(), node.leastSize())));
    edges.forEach(edge -> outline.add(List.of(edge.key(), edge.labelSize())));
    return outline;
  }
}
