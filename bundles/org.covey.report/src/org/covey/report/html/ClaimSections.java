package org.covey.report.html;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.core.machine.Port;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.Provenance;
import org.covey.report.TracedRequirement;
import org.covey.suite.ClaimEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** What is asked of the model and what is wrong with it: requirements, claims and findings. */
final class ClaimSections {
  private static final int TRACE_ROWS = 40;

  private final Evidence evidence;
  private final PageAnchors places;

  record Traced(
      HtmlLink link,
      TracedRequirement.Standing standing,
      Tally tally,
      List<SourceListing.Note> goals,
      @Nullable Long moreGoals,
      List<String> claims,
      HtmlLinks tests) {}

  /** An assumption has neither status nor reason. */
  record Claim(
      String name, String text, String status, String reason, HtmlLink place, HtmlLinks tags) {}

  record Defect(
      String kind,
      boolean warning,
      String message,
      HtmlLink place,
      @Nullable HtmlLink test,
      String start,
      List<String> trace,
      @Nullable Long moreRows) {}

  ClaimSections(Evidence evidence, PageAnchors places) {
    this.evidence = evidence;
    this.places = places;
  }

  List<Traced> requirements() {
    return evidence.requirements().stream().map(this::traced).toList();
  }

  /** The goals that are not covered come first, so that a long list does not hide them. */
  private Traced traced(TracedRequirement requirement) {
    int most = DetailBudget.LINKS.perPart(2L * evidence.requirements().size());
    BitSet tests = new BitSet();
    requirement.tests().forEach(test -> tests.set(test.index()));
    return new Traced(
        places.ofRequirement(requirement.tag()),
        requirement.standing(),
        requirement.tally(),
        requirement.goals().stream()
            .sorted(Comparator.comparing(GoalResult::isCovered))
            .limit(most)
            .map(SourceListing.Note::of)
            .toList(),
        HtmlLinks.rest(requirement.goals().size(), most),
        Stream.concat(
                requirement.invariants().stream()
                    .map(each -> "invariant " + each.name() + ", " + each.status()),
                requirement.assumptions().stream().map(name -> "assumption " + name))
            .toList(),
        HtmlLinks.toTests(tests, evidence.tests(), most));
  }

  /** How many goals have no requirement, or null. */
  @Nullable Long untagged() {
    return HtmlLinks.rest(
        evidence.goals().stream().filter(goal -> goal.entry().requirements().isEmpty()).count(), 0);
  }

  List<Claim> assumptions() {
    return ClaimEntry.assumptionsOf(evidence.model()).stream()
        .map(
            each ->
                new Claim(
                    each.name(),
                    each.text(),
                    "",
                    "",
                    places.of(each, ""),
                    places.ofRequirements(each.requirements())))
        .toList();
  }

  List<Claim> invariants() {
    return evidence.invariants().stream()
        .map(
            each ->
                new Claim(
                    each.name(),
                    each.text(),
                    each.status().toString(),
                    each.reason(),
                    places.of(each, ""),
                    places.ofRequirements(each.requirements())))
        .toList();
  }

  /** The inputs' ranges, on which every proof rests too. */
  List<Provenance.Fact> ranges() {
    return evidence.subject().spoken().inputs().stream()
        .map(Port::variable)
        .distinct()
        .map(input -> new Provenance.Fact(input.name(), input.domain().toString()))
        .toList();
  }

  List<Defect> findings() {
    Stream<Defect> warnings =
        Stream.concat(
                evidence.model().warnings().stream(), evidence.lapsedJustifications().stream())
            .map(
                warning ->
                    new Defect(
                        "warning",
                        true,
                        warning.message(),
                        places.of(warning.at()),
                        null,
                        "",
                        List.of(),
                        null));
    return Stream.concat(evidence.findings().stream().map(this::defect), warnings)
        .sorted(Comparator.comparing(Defect::warning))
        .toList();
  }

  private Defect defect(Evidence.Found found) {
    FindingEntry finding = found.finding();
    return new Defect(
        finding.kind(),
        finding.isWarning(),
        finding.message(),
        places.of(finding, ""),
        found.test().map(HtmlLink::to).orElse(null),
        ReportPhrases.values(finding.initial()),
        finding.trace().stream().limit(TRACE_ROWS).map(ReportPhrases::hold).toList(),
        HtmlLinks.rest(finding.trace().size(), TRACE_ROWS));
  }
}
