package org.covey.report.html;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.core.machine.Port;
import org.covey.report.Evidence;
import org.covey.report.Provenance;
import org.covey.suite.ClaimEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.jspecify.annotations.Nullable;

/** The model's assumptions and invariants, and what is wrong with it. */
final class ClaimSections {
  private static final int TRACE_ROWS = 40;

  private final Evidence evidence;
  private final PageAnchors places;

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
