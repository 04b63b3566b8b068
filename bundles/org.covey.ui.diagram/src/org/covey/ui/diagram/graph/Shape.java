package org.covey.ui.diagram.graph;

/** What a node stands for, which decides how it is drawn. */
public enum Shape {
  /** The chart or the model that the diagram shows. */
  SHEET,
  STATE,
  JUNCTION,
  HISTORY,
  FUNCTION,
  INPUT,
  OUTPUT,
  STORE,
  BLOCK,
  CHART,
  TABLE;

  public boolean isRound() {
    return this == JUNCTION || this == HISTORY;
  }

  public boolean holdsStates() {
    return this == SHEET || this == STATE;
  }
}
