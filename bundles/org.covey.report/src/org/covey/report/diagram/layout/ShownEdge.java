package org.covey.report.diagram.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;

/**
 * An edge as it is shown. An end that is hidden in a collapsed state is that state, and one that is
 * off the page is the page's border.
 */
public record ShownEdge(
    Edge edge,
    String key,
    GraphNode from,
    GraphNode to,
    Crossing crossing,
    List<String> label,
    Size labelSize) {
  static final String FOLDED = " (collapsed)";

  /** Whether it goes over the border of the state that is the page. */
  public enum Crossing {
    NONE,
    LEAVING,
    ENTERING;

    /** What is added to the key of its route on that page. No name is in it, so renames keep it. */
    String suffix(GraphNode page) {
      return " (" + name().toLowerCase(Locale.ROOT) + " " + page.path().size() + ")";
    }
  }

  ShownEdge(Edge edge, String key, GraphNode from, GraphNode to) {
    this(edge, key, from, to, Crossing.NONE, edge.label(), edge.labelSize());
  }

  /** From or to the page's border, with a line that names the far end. */
  static ShownEdge crossing(
      Graph graph, Edge edge, GraphNode page, GraphNode inside, Crossing crossing) {
    boolean leaves = crossing == Crossing.LEAVING;
    String far =
        leaves
            ? "→ " + edge.target().key()
            : (edge.kind() == Edge.Kind.DEFAULT ? "default" : edge.source().key()) + " →";
    List<String> label =
        Stream.concat(
                leaves ? edge.label().stream() : Stream.of(far),
                leaves ? Stream.of(far) : edge.label().stream())
            .toList();
    return new ShownEdge(
        edge,
        edge.key() + crossing.suffix(page),
        leaves ? inside : page,
        leaves ? page : inside,
        crossing,
        label,
        graph.sizeOf(label));
  }

  /** The states whose borders the edge crosses, by the suffixes of its routes on their pages. */
  static Map<String, GraphNode> pagesOf(Edge edge) {
    if (edge.source().parent().equals(edge.target().parent())) {
      return Map.of();
    }
    Map<String, GraphNode> pages = new HashMap<>();
    for (GraphNode at = edge.source().parent(); !edge.target().isWithin(at); at = at.parent()) {
      pages.put(Crossing.LEAVING.suffix(at), at);
    }
    for (GraphNode at = edge.target().parent(); !edge.source().isWithin(at); at = at.parent()) {
      pages.put(Crossing.ENTERING.suffix(at), at);
    }
    return pages;
  }

  public boolean isDefault() {
    return edge.kind() == Edge.Kind.DEFAULT && crossing == Crossing.NONE;
  }

  /** Whether it starts on the inside of its source's border, or at a dot in there. */
  public boolean startsInside() {
    return crossing == Crossing.ENTERING
        || ((isDefault() || edge.kind() == Edge.Kind.INNER)
            && from.equals(edge.source())
            && to.isWithin(from));
  }

  public boolean endsInside() {
    return from.equals(to) ? startsInside() : from.isWithin(to);
  }

  /** Where its priority is written on its line; further out where lines fan from a junction. */
  public Point rankAt(Polyline line) {
    return line.at(Math.min(from.shape().isRound() ? 22 : 12, line.length() / 2));
  }

  /** The innermost state, or the sheet, that holds all of it. */
  public GraphNode owner() {
    GraphNode owner = startsInside() ? from : from.parent();
    while (!owner.isSheet() && !(to.isWithin(owner) && (endsInside() || !to.equals(owner)))) {
      owner = owner.parent();
    }
    return owner;
  }
}
