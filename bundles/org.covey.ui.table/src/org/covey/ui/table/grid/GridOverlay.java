package org.covey.ui.table.grid;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.suite.rules.RuleChange;
import org.covey.ui.session.Coverage;

/**
 * What the grid draws over the table.
 *
 * @param fired the goals of the last simulated step
 * @param warnings what is wrong with each cell, in words
 * @param stressed the cells of the finding that the user looks at
 * @param changes against another version, by the ids of goals; they take the place of coverage
 */
public record GridOverlay(
    Coverage coverage,
    Set<String> fired,
    Set<String> breakpoints,
    Map<GridCell, List<String>> warnings,
    Set<GridCell> stressed,
    Map<String, RuleChange.Change> changes) {
  static final GridOverlay NONE =
      new GridOverlay(Coverage.NONE, Set.of(), Set.of(), Map.of(), Set.of(), Map.of());
}
