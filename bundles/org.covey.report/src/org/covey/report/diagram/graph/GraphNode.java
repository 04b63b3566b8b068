package org.covey.report.diagram.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.covey.language.model.State;
import org.covey.language.names.Paths;
import org.covey.report.diagram.geometry.Size;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/** A state, a junction or a block, with its text and the room which that takes. */
public final class GraphNode implements Part {
  public static final double INSET = 10;
  public static final double TITLE_HEIGHT = 26;
  public static final Size JUNCTION = new Size(18, 18);
  public static final Size HISTORY = new Size(24, 24);
  private static final double MARK_WIDTH = 18;
  private static final double LEAST_WIDTH = 70;

  private final String key;
  private final NodeShape shape;
  private final EObject element;
  private final @Nullable GraphNode parent;
  private final List<GraphNode> children = new ArrayList<>();
  private final Caption caption;
  private final Size header;
  private final Size title;

  /** The name, and the lines below it. */
  public record Caption(String name, List<String> lines, int rank) {}

  GraphNode(
      String key,
      NodeShape shape,
      EObject element,
      @Nullable GraphNode parent,
      Caption caption,
      TextMetrics ruler) {
    this.key = key;
    this.shape = shape;
    this.element = element;
    this.parent = parent;
    this.caption = caption;
    Size body = ruler.size(caption.lines, TextStyle.BODY);
    title =
        new Size(Math.ceil(ruler.width(caption.name, TextStyle.NAME)) + 2 * INSET, TITLE_HEIGHT);
    header =
        new Size(
            Math.max(title.width(), body.width() + 2 * INSET),
            TITLE_HEIGHT + (body.height() > 0 ? body.height() + INSET / 2 : 0));
    if (parent != null) {
      parent.children.add(this);
    }
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public EObject element() {
    return element;
  }

  @Override
  public String goal() {
    return shape == NodeShape.STATE ? Paths.goalId((State) element) : "";
  }

  @Override
  public int rank() {
    return caption.rank;
  }

  public NodeShape shape() {
    return shape;
  }

  public String name() {
    return caption.name;
  }

  public List<String> lines() {
    return caption.lines;
  }

  /** The sheet is its own parent. */
  public GraphNode parent() {
    return parent == null ? this : parent;
  }

  public List<GraphNode> children() {
    return Collections.unmodifiableList(children);
  }

  public boolean isSheet() {
    return parent == null;
  }

  /** Whether it is one of several states that are active together. */
  public boolean isParallel() {
    return shape == NodeShape.STATE && rank() > 0;
  }

  public boolean isWithin(GraphNode ancestor) {
    return equals(ancestor) || (parent != null && parent.isWithin(ancestor));
  }

  /** The nodes that lead down to it, from the outermost to itself. The sheet has none. */
  public List<GraphNode> path() {
    List<GraphNode> path = parent == null ? new ArrayList<>() : parent.path();
    if (parent != null) {
      path.add(this);
    }
    return path;
  }

  /** This node and all below it, parents first. */
  public List<GraphNode> subtree() {
    List<GraphNode> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<GraphNode> all) {
    all.add(this);
    children.forEach(child -> child.collect(all));
  }

  /** The room for its text, at the top left. */
  public Size header() {
    return isSheet() ? Size.NONE : header;
  }

  public Size leastSize() {
    if (shape.isRound()) {
      return shape == NodeShape.JUNCTION ? JUNCTION : HISTORY;
    }
    double marks = (rank() > 0 ? MARK_WIDTH : 0) + (children.isEmpty() ? 0 : MARK_WIDTH);
    return header.atLeast(
        Math.max(LEAST_WIDTH, title.width() + marks), shape.holdsNodes() ? TITLE_HEIGHT + 14 : 0);
  }

  @Override
  public String toString() {
    return key;
  }
}
