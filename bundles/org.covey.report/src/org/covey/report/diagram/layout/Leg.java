package org.covey.report.diagram.layout;

import org.covey.report.diagram.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * The part of a link that runs among one state's children, in the direction of the layers.
 *
 * @param tail the child that it leaves; without one, the border or a default transition's dot
 * @param head the child that it enters; without one, the border
 * @param index its place among the link's legs
 * @param main whether it is in the link's owner, and so carries the label
 */
record Leg(
    ShownEdge link, @Nullable GraphNode tail, @Nullable GraphNode head, int index, boolean main) {
  boolean startsAtDot() {
    return main && link.isDefault();
  }

  /** Whether it goes on outside its state. */
  boolean crossesBorder() {
    return !main;
  }

  boolean isInnerLoop() {
    return tail == null && head == null;
  }
}
