package org.covey.report.diagram.graph;

import java.util.List;

/** Something on a diagram that shows a selection, a problem or its coverage. */
public interface Markable {
  /** Made of names, so it is the same after edits elsewhere. */
  String key();

  /** The id of its goal, or empty. */
  String goal();

  /** The goals whose marks it bears: its own, and those of what it hides. */
  default List<String> goals() {
    return List.of(goal());
  }
}
