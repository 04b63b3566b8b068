package org.covey.report.html;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.RequirementVerdict;
import org.covey.frontend.file.OwnFiles;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.Provenance;
import org.covey.report.ReplayedSuite;
import org.covey.report.ReplayedTest;
import org.covey.suite.ReportPhrases;
import org.covey.suite.Standing;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.covey.suite.TracedRequirement;

/**
 * All that the templates show.
 *
 * @param objections why the result is not a pass
 * @param least the coverage that was asked for, or empty
 */
record ReportPage(
    String mark,
    String title,
    String time,
    List<String> objections,
    List<String> reservations,
    String deadNotice,
    List<Cause> deadCauses,
    String least,
    List<Figure> figures,
    List<ReplayedSuite> replayed,
    RequirementSection requirements,
    ChartSection charts,
    GoalSections goals,
    McdcSection mcdc,
    ClaimSections claims,
    ErrorSection errors,
    MutantSection mutants,
    List<SourceListing> listings,
    TestSection tests,
    List<Provenance.Fact> model,
    List<List<Provenance.Fact>> suites) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** A headline number, which leads to its section. */
  record Figure(String anchor, String value, String caption) {}

  /** A likely reason why much of the model is dead. */
  record Cause(String message, HtmlLink place) {}

  static ReportPage of(Evidence evidence, BigDecimal least) {
    SuiteVerdict verdict = evidence.verdict(least);
    PageAnchors places = new PageAnchors(evidence);
    MutantSection mutants = MutantSection.of(evidence, places);
    return new ReportPage(
        OwnFiles.MARK,
        evidence.fileName(),
        TIME.format(Instant.now()),
        verdict.objections(),
        verdict.reservations(),
        verdict.deadNotice(),
        verdict.deadCauses().stream()
            .map(cause -> new Cause(cause.message(), places.of(cause, "")))
            .toList(),
        least.signum() == 0 ? "" : least.toPlainString(),
        figures(evidence, mutants),
        evidence.suites(),
        new RequirementSection(evidence, places, mutants.noticing()),
        ChartSection.of(evidence),
        new GoalSections(evidence, places, least),
        McdcSection.of(evidence, places),
        new ClaimSections(evidence, places),
        ErrorSection.of(evidence, places),
        mutants,
        places.listings(),
        new TestSection(evidence, places),
        Provenance.ofModel(evidence),
        evidence.suites().stream().map(Provenance::of).toList());
  }

  private static List<Figure> figures(Evidence evidence, MutantSection mutants) {
    Tally tally = GoalResult.tally(evidence.goals());
    List<Figure> figures = new ArrayList<>();
    List<TracedRequirement> asked =
        evidence.traceability().requirements().stream()
            .filter(each -> each.standing() != Standing.ASSUMED)
            .toList();
    if (!asked.isEmpty()) {
      figures.add(
          share(
              "requirements",
              asked,
              each -> each.standing() == Standing.COVERED,
              "requirements covered"));
    }
    List<TracedRequirement> formal =
        asked.stream()
            .filter(each -> !each.formula().isEmpty() && !each.onImplementation())
            .toList();
    if (!formal.isEmpty()) {
      figures.add(
          share(
              "requirements",
              formal,
              each -> each.status() == RequirementVerdict.Result.PROVED,
              "formulas proved"));
    }
    figures.add(share("tests", evidence.tests(), ReplayedTest::passed, "tests passed"));
    figures.add(
        new Figure(
            "coverage", share(tally.covered(), tally.coverable()), "coverable goals covered"));
    figures.add(
        new Figure("open", ReportPhrases.number(tally.unreachable()), "proved unreachable"));
    figures.add(new Figure("open", ReportPhrases.number(tally.justified()), "justified"));
    evidence
        .errors()
        .ifPresent(
            all ->
                figures.add(
                    share(
                        "errors",
                        all,
                        each -> each.status() == InvariantVerdict.Result.PROVED,
                        "run-time errors ruled out")));
    if (!evidence.invariants().isEmpty()) {
      figures.add(
          share(
              "claims",
              evidence.invariants(),
              each -> each.status() == InvariantVerdict.Result.PROVED,
              "invariants proved"));
    }
    mutants.scores().stream()
        .findFirst()
        .map(MutantSection.Score::tally)
        .ifPresent(
            kills ->
                figures.add(
                    new Figure(
                        "mutants", share(kills.covered(), kills.coverable()), "mutants killed")));
    return figures;
  }

  private static <T> Figure share(String anchor, List<T> all, Predicate<T> good, String caption) {
    return new Figure(anchor, share(all.stream().filter(good).count(), all.size()), caption);
  }

  private static String share(long part, long whole) {
    return ReportPhrases.number(part) + " of " + ReportPhrases.number(whole);
  }
}
