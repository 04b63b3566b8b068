package org.covey.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.criteria.IndependencePairs;
import org.covey.core.machine.Criterion;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.McdcTables;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** Each decision's MC/DC table. */
record McdcSection(boolean isMeasured, String kind, List<Shown> decisions) {
  record Shown(String label, HtmlLink place, HtmlLinks tags, Tally tally, List<Line> lines) {}

  record Line(int number, String condition, List<Cell> cells) {}

  /**
   * @param link to the goal; null if it has none
   * @param values those of all the conditions, with the one that decides set apart
   */
  record Cell(
      @Nullable HtmlLink link,
      String status,
      @Nullable HtmlLink test,
      long step,
      List<Value> values,
      String outcome) {}

  record Value(char letter, boolean decides) {}

  static McdcSection of(Evidence evidence, PageAnchors places) {
    return new McdcSection(
        evidence.goalsByCriterion().containsKey(Criterion.MCDC),
        evidence.settings().uniqueCause() ? "unique-cause" : "masking",
        McdcTables.of(evidence).stream().map(table -> shown(table, places)).toList());
  }

  private static Shown shown(McdcTables.DecisionTable table, PageAnchors places) {
    List<Line> lines = new ArrayList<>();
    for (McdcTables.ConditionRow row : table.rows()) {
      int index = lines.size();
      lines.add(
          new Line(
              index + 1,
              row.condition(),
              List.of(cell(row.whenTrue(), index), cell(row.whenFalse(), index))));
    }
    return new Shown(
        table.label(),
        places.of(table.first()),
        places.ofRequirements(table.first().requirements()),
        table.tally(),
        lines);
  }

  private static Cell cell(McdcTables.@Nullable Half half, int condition) {
    if (half == null) {
      return new Cell(null, "", null, 0, List.of(), "");
    }
    GoalResult.Hit witness = half.witness();
    IndependencePairs.Evaluation evaluation = half.evaluation();
    String letters = evaluation == null ? "" : evaluation.values().replace('-', '–');
    return new Cell(
        HtmlLink.to(half.goal()),
        half.goal().status().toString(),
        witness == null ? null : HtmlLink.to(witness.test()),
        witness == null ? 0 : witness.step(),
        IntStream.range(0, letters.length())
            .mapToObj(i -> new Value(letters.charAt(i), i == condition))
            .toList(),
        evaluation == null ? "" : String.valueOf(evaluation.outcome()));
  }
}
