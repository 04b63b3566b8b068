package org.covey.report.diagram.graph;

/** What a node stands for, which decides how it is drawn. */
public enum NodeShape {
  /** The chart or the model that the diagram shows. */
  SHEET,
  STATE,
  JUNCTION,
  HISTORY,
  FUNCTION,
  /** A graphical function. */
  FLOW,
  INPUT,
  OUTPUT,
  STORE,
  BLOCK,
  CHART,
  TABLE;

  public boolean isRound() {
    return this == JUNCTION || this == HISTORY;
  }

  public boolean holdsNodes() {
    return this == SHEET || this == STATE || this == FLOW;
  }
}
