package org.covey.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.frontend.sheet.StreamedWorkbook.Page;
import org.covey.frontend.sheet.StreamedWorkbook.Rows;
import org.covey.suite.ElementEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RequirementLinks;
import org.covey.suite.Standing;
import org.covey.suite.TracedRequirement;

/** The sheets of a suite's workbook that tell of requirements. Trace tools read them by name. */
record RequirementSheets(Evidence evidence) {
  List<Page> pages() {
    List<Page> pages = new ArrayList<>(List.of(new Page("Requirements", 1, 1, this::links)));
    if (!evidence.traceability().requirements().isEmpty()) {
      pages.add(new Page("Verdicts", 1, 1, this::verdicts));
    }
    List<ElementEntry> unlinked = evidence.unlinked();
    if (!unlinked.isEmpty()) {
      pages.add(new Page("Unlinked", 1, 0, rows -> elements(unlinked, rows)));
    }
    return pages;
  }

  /** A row for each requirement, with the further columns of its file last. */
  private void verdicts(Rows rows) {
    Map<String, Map<String, String>> attributes = evidence.attributes();
    List<String> further =
        attributes.values().stream().flatMap(each -> each.keySet().stream()).distinct().toList();
    List<Object> headings =
        new ArrayList<>(
            List.of(
                "Requirement",
                "Text",
                "Formula",
                "Standing",
                "Because",
                "Verdict",
                "Proof or reason",
                "Trace",
                "Tests",
                "Violated in",
                "Elements"));
    headings.addAll(further);
    rows.add(headings, true);
    for (TracedRequirement each : evidence.traceability().requirements()) {
      RequirementEntry verdict = each.verdict();
      RequirementLinks links = each.links();
      List<Object> cells =
          new ArrayList<>(
              List.<Object>of(
                  each.name(),
                  each.text(),
                  each.formula(),
                  each.standing(),
                  String.join("; ", each.remarks()),
                  each.status(),
                  verdict == null ? "" : verdict.reason(),
                  verdict == null
                      ? ""
                      : verdict.trace().stream()
                          .map(ReportPhrases::hold)
                          .collect(Collectors.joining("; ")),
                  String.join(", ", links.tests()),
                  String.join(", ", links.violatedBy()),
                  links.elements().stream()
                      .map(ElementEntry::label)
                      .collect(Collectors.joining("; "))));
      further.forEach(
          column ->
              cells.add(attributes.getOrDefault(each.name(), Map.of()).getOrDefault(column, "")));
      rows.add(cells, false);
    }
  }

  /** A row for each goal and claim of each requirement. */
  private void links(Rows rows) {
    rows.heading("Requirement", "Standing", "Kind", "Goal or claim", "Status", "Tests");
    Map<String, GoalResult> measured = new HashMap<>();
    evidence.goals().forEach(goal -> measured.put(goal.entry().id(), goal));
    for (TracedRequirement each : evidence.traceability().requirements()) {
      String name = each.name();
      Standing standing = each.standing();
      List<List<Object>> links = new ArrayList<>();
      for (ElementEntry element : each.links().elements()) {
        if (!measured.containsKey(element.id())) {
          links.add(
              List.of(
                  element.criterion(),
                  element.label(),
                  element.tests().isEmpty() ? Status.UNDECIDED : Status.COVERED,
                  String.join(", ", element.tests())));
        }
      }
      for (GoalEntry entry : each.goals()) {
        String tests =
            Stream.ofNullable(measured.get(entry.id()))
                .flatMap(GoalResult::hits)
                .map(hit -> hit.test().name())
                .collect(Collectors.joining(", "));
        links.add(List.of(entry.criterion(), entry.label(), entry.status(), tests));
      }
      each.invariants()
          .forEach(claim -> links.add(List.of("invariant", claim.name(), claim.status())));
      each.assumptions().forEach(claim -> links.add(List.of("assumption", claim)));
      for (List<Object> link : links.isEmpty() ? List.of(List.of()) : links) {
        rows.add(Stream.concat(Stream.<Object>of(name, standing), link.stream()).toList(), false);
      }
    }
  }

  private static void elements(List<ElementEntry> unlinked, Rows rows) {
    rows.heading("Kind", "Element with no requirement");
    unlinked.forEach(element -> rows.add(element.criterion(), element.label()));
  }
}
