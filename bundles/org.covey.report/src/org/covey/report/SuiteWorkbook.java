package org.covey.report;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.covey.core.criteria.IndependencePairs;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.ValueText;
import org.covey.frontend.sheet.StreamedWorkbook;
import org.covey.frontend.sheet.StreamedWorkbook.Page;
import org.covey.frontend.sheet.StreamedWorkbook.Rows;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.PlaceEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** A suite as a workbook: a summary, the list of tests, the matrix, requirements, and each test. */
public final class SuiteWorkbook {
  /** Excel shows no more digits of a whole number, and drops the rest when it saves. */
  private static final int EXACT_DIGITS = 15;

  private final Evidence evidence;
  private final List<Page> pages = new ArrayList<>();

  private SuiteWorkbook(Evidence evidence) {
    this.evidence = evidence;
    pages.add(new Page("Summary", 0, 0, this::summary));

    pages.add(new Page("Tests", 1, 1, this::index));
    pages.add(new Page("Matrix", 1, 2, this::matrix));
    pages.addAll(new RequirementSheets(evidence).pages());
    List<McdcTables.DecisionTable> tables = McdcTables.of(evidence);
    if (!tables.isEmpty()) {
      pages.add(new Page("MCDC", 1, 1, rows -> pairs(tables, rows)));
    }
    for (ReplayedTest test : evidence.tests()) {
      pages.add(new Page(test.name(), 2, 2, rows -> steps(test, rows)));
    }
  }

  public static void write(Path file, Evidence evidence) {
    StreamedWorkbook.write(file, new SuiteWorkbook(evidence).pages);
  }

  private void summary(Rows rows) {
    SuiteVerdict verdict = evidence.verdict(BigDecimal.ZERO);
    rows.heading(
        "Result",
        verdict.passed() ? "passed" : "failed: " + String.join("; ", verdict.objections()));
    verdict.reservations().forEach(reservation -> rows.heading("Warning", reservation));
    if (!verdict.deadNotice().isEmpty()) {
      rows.heading("Warning", verdict.deadNotice());
    }
    for (FindingEntry cause : verdict.deadCauses()) {
      rows.add("Likely cause", cause.message(), placeOf(cause));
    }
    facts(Provenance.ofModel(evidence), rows);
    evidence.suites().forEach(suite -> facts(Provenance.of(suite), rows));
    rows.add();
    rows.heading(
        "Criterion", "Coverage", "Goals", "Covered", "Undecided", "Unreachable", "Justified");
    evidence
        .goalsByCriterion()
        .forEach(
            (criterion, goals) -> {
              Tally tally = GoalResult.tally(goals);
              rows.add(
                  criterion,
                  tally.percent(),
                  tally.total(),
                  tally.covered(),
                  tally.undecided(),
                  tally.unreachable(),
                  tally.justified());
            });
    if (!evidence.findings().isEmpty()) {
      rows.add();
      rows.heading("Finding", "Message", "Line", "Test");
    }
    for (Evidence.Found found : evidence.findings()) {
      FindingEntry finding = found.finding();
      rows.add(
          finding.kind(),
          finding.message(),
          placeOf(finding),
          found.test().map(ReplayedTest::name).orElse(""));
    }
  }

  private static void facts(List<Provenance.Fact> facts, Rows rows) {
    rows.add();
    facts.forEach(fact -> rows.add(fact.name(), fact.value()));
  }

  private void index(Rows rows) {
    List<String> sheets = StreamedWorkbook.sheetNames(pages.stream().map(Page::name).toList());
    int first = pages.size() - evidence.tests().size();
    rows.heading(
        "Test",
        "Sheet",
        "Result",
        "Steps",
        "Purpose",
        "Requirements",
        "Preset state",
        "Ends in the fault",
        "Failure");
    for (ReplayedTest test : evidence.tests()) {
      rows.add(
          test.name(),
          sheets.get(first + test.index()),
          test.outcome(),
          test.steps(),
          test.entry().purpose(),
          String.join(", ", evidence.requirementsOf(test)),
          ReportPhrases.values(test.entry().initial()),
          test.entry().fault(),
          test.failure());
    }
  }

  /** Under each test, the step at which it first covers the goal. */
  private void matrix(Rows rows) {
    List<Object> headings =
        new ArrayList<>(
            List.of(
                "Criterion", "Goal", "Status", "File", "Line", "Requirements", "Proof or reason"));
    int first = headings.size();
    evidence.tests().forEach(test -> headings.add(test.name()));
    rows.add(headings, true);
    for (GoalResult goal : evidence.goals()) {
      GoalEntry entry = goal.entry();
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  entry.criterion(),
                  entry.label(),
                  entry.status(),
                  entry.source().isEmpty() ? evidence.fileName() : entry.source(),
                  placeOf(entry),
                  String.join(", ", entry.requirements()),
                  entry.reason()));
      cells.addAll(Collections.nCopies(evidence.tests().size(), ""));
      goal.hits().forEach(hit -> cells.set(first + hit.test().index(), hit.step()));
      rows.add(cells, false);
    }
  }

  /** A row for each condition of each decision that has several. */
  private static void pairs(List<McdcTables.DecisionTable> tables, Rows rows) {
    rows.heading(
        "Decision", "Line", "Condition", "Decides by being true", "Decides by being false");
    for (McdcTables.DecisionTable table : tables) {
      for (McdcTables.ConditionRow row : table.rows()) {
        rows.add(
            table.label(),
            placeOf(table.first()),
            row.condition(),
            words(row.whenTrue()),
            words(row.whenFalse()));
      }
    }
  }

  /** For example {@code TF- gives false: t2, step 5}. */
  private static String words(McdcTables.@Nullable Half half) {
    GoalResult.Hit hit = half == null ? null : half.witness();
    if (half == null || hit == null) {
      return half == null ? "no goal" : half.goal().status().toString();
    }
    IndependencePairs.Evaluation seen = half.evaluation();
    return (seen == null ? "" : seen.values() + " gives " + seen.outcome() + ": ")
        + hit.test().name()
        + ", step "
        + hit.step();
  }

  private void steps(ReplayedTest test, Rows rows) {
    Machine machine = evidence.subject().spoken();
    TestGrid grid = new TestGrid(machine, test);
    List<Port> ports = grid.ports();
    List<String> notes = grid.noteNames();
    List<String> roles = new ArrayList<>(List.of("", ""));
    machine.inputs().forEach(port -> roles.add(labelled("input", port)));
    machine.outputs().forEach(port -> roles.add(labelled("expected", port)));
    roles.addAll(Collections.nCopies(notes.size(), "note"));
    rows.add(roles, true);
    rows.add(
        Stream.of(List.of("step", "repeat"), ValueText.names(ports), notes)
            .flatMap(List::stream)
            .toList(),
        true);
    grid.forEach(
        row -> {
          List<Object> cells = new ArrayList<>(List.of(row.firstStep(), row.repeat()));
          for (int i = 0; i < ports.size(); i++) {
            cells.add(cell(ports.get(i).domain(), row.values().get(i)));
          }
          cells.addAll(row.notes());
          rows.add(cells, false);
        });
  }

  private String labelled(String role, Port port) {
    String label = evidence.subject().model().labels().get(port.name());
    return label == null ? role : role + ": " + label;
  }

  /** A number where a spreadsheet can hold it, and otherwise its text. */
  private static Object cell(Domain domain, String value) {
    if (value.isEmpty()
        || value.contains(" ")
        || domain.isEnumeration()
        || (!domain.type().isFloat() && value.length() > EXACT_DIGITS)) {
      return value;
    }
    double number = Double.parseDouble(value);
    return number == 0 || (Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL)
        ? number
        : value;
  }

  /** A line stays a number; in a diagram its block stands for it. */
  private static Object placeOf(PlaceEntry place) {
    return place.block().isEmpty() ? Integer.valueOf(place.line()) : place.block();
  }
}
