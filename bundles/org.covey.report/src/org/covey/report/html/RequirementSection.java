package org.covey.report.html;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Status;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.Provenance;
import org.covey.report.ReplayedTest;
import org.covey.suite.ElementEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RequirementLinks;
import org.covey.suite.RequirementScore;
import org.covey.suite.Standing;
import org.covey.suite.Tally;
import org.covey.suite.TracedRequirement;
import org.covey.suite.Trial;
import org.jspecify.annotations.Nullable;

/** Each requirement with its evidence, and what traceability finds missing. */
final class RequirementSection {
  private static final int TRACE_ROWS = 12;

  private final Evidence evidence;
  private final PageAnchors places;
  private final List<TracedRequirement> all;
  private final Map<String, ReplayedTest> tests = new HashMap<>();
  private final Map<String, GoalResult> goals = new HashMap<>();
  private final Map<String, Map<String, String>> attributes;
  private final int most;
  private final @Nullable RequirementScore noticing;

  /**
   * @param status its verdict on the model, or empty for one without a formula
   * @param trial what the tests showed of its formula, or empty
   */
  record Card(
      HtmlLink link,
      String text,
      String formula,
      @Nullable HtmlLink place,
      Standing standing,
      String status,
      String trial,
      String reason,
      List<String> remarks,
      List<Provenance.Fact> facts,
      List<String> trace,
      @Nullable Long moreRows,
      long testCount,
      List<TestList> tests,
      long elementCount,
      List<Element> elements,
      @Nullable Long moreElements,
      List<Aim> goals,
      @Nullable Long moreGoals,
      Tally tally,
      List<String> claims) {
    String goalCounts() {
      return reached(tally);
    }

    boolean hasGoals() {
      return tally.total() > 0;
    }

    boolean hasText() {
      return !text.isEmpty();
    }
  }

  record Aim(Status status, String word, Criterion criterion, HtmlLink link) {}

  record TestList(String role, HtmlLinks links) {}

  /** The status is empty for one with no requirement. */
  record Element(String status, Criterion kind, String label, HtmlLink place) {
    String word() {
      return status.replace(Status.COVERED.toString(), "taken");
    }
  }

  /** Under a requirement, only its standing may say "covered". */
  private static String reached(Object text) {
    return text.toString().replace(Status.COVERED.toString(), "reached");
  }

  RequirementSection(Evidence evidence, PageAnchors places, @Nullable RequirementScore noticing) {
    this.noticing = noticing;
    this.evidence = evidence;
    this.places = places;
    all = evidence.traceability().requirements();
    evidence.tests().forEach(test -> tests.put(test.name(), test));
    evidence.goals().forEach(goal -> goals.put(goal.entry().id(), goal));
    attributes = evidence.attributes();
    most = DetailBudget.LINKS.perPart(4L * all.size() + 1);
  }

  boolean isOfImplementation() {
    return all.stream().anyMatch(TracedRequirement::onImplementation);
  }

  boolean anyFormula() {
    return all.stream().anyMatch(each -> !each.formula().isEmpty());
  }

  boolean anyWording() {
    return anyFormula() || all.stream().anyMatch(each -> !each.text().isEmpty());
  }

  List<Card> cards() {
    return all.stream().map(this::card).toList();
  }

  private Card card(TracedRequirement traced) {
    RequirementEntry verdict = traced.verdict();
    RequirementLinks links = traced.links();
    boolean isFormal = !traced.formula().isEmpty();
    List<Map<String, Object>> trace = verdict == null ? List.of() : verdict.trace();
    // Those that are covered and are elements have been listed as such.
    List<GoalResult> told =
        traced.goals().stream()
            .filter(
                goal ->
                    goal.criterion() == Criterion.REQUIREMENT || goal.status() != Status.COVERED)
            .map(goal -> goals.get(goal.id()))
            .filter(Objects::nonNull)
            .sorted(Comparator.comparing(GoalResult::isCovered))
            .toList();
    return new Card(
        places.ofRequirement(traced.name()),
        traced.text(),
        traced.formula(),
        verdict == null || traced.onImplementation() ? null : places.of(verdict, ""),
        traced.standing(),
        isFormal ? traced.status().toString() : "",
        isFormal ? trialOf(traced) : "",
        isFormal && verdict != null ? verdict.reason() : "",
        traced.remarks(),
        facts(traced),
        trace.stream().limit(TRACE_ROWS).map(ReportPhrases::hold).toList(),
        HtmlLinks.rest(trace.size(), TRACE_ROWS),
        links.tests().size(),
        testLists(links),
        links.elements().size(),
        links.elements().stream()
            .sorted(Comparator.comparing(each -> !each.tests().isEmpty()))
            .limit(most)
            .map(each -> element(each, statusOf(each)))
            .toList(),
        HtmlLinks.rest(links.elements().size(), most),
        told.stream()
            .limit(most)
            .map(
                goal ->
                    new Aim(
                        goal.status(),
                        reached(goal.status()),
                        goal.entry().criterion(),
                        HtmlLink.to(goal)))
            .toList(),
        HtmlLinks.rest(told.size(), most),
        traced.tally(),
        Stream.concat(
                traced.invariants().stream()
                    .map(each -> "invariant " + each.name() + ", " + each.status()),
                traced.assumptions().stream().map(name -> "assumption " + name))
            .toList());
  }

  /** Tests that miss a known violation are no good news. */
  private static String trialOf(TracedRequirement traced) {
    boolean isMissed =
        traced.trial() == Trial.MET
            && traced.status() == RequirementVerdict.Result.REFUTED
            && !traced.onImplementation();
    return isMissed ? "unseen" : traced.trial().toString();
  }

  private List<Provenance.Fact> facts(TracedRequirement traced) {
    List<Provenance.Fact> facts = new ArrayList<>();
    attributes
        .getOrDefault(traced.name(), Map.of())
        .forEach((name, value) -> facts.add(new Provenance.Fact(name, value)));
    RequirementEntry verdict = traced.verdict();
    if (verdict != null) {
      facts.add(new Provenance.Fact("Contradicts", String.join(", ", verdict.contradicts())));
      facts.add(new Provenance.Fact("Trace starts from", ReportPhrases.values(verdict.initial())));
    }
    if (noticing != null && noticing.asked().contains(traced.name())) {
      facts.add(
          new Provenance.Fact(
              "Seen to notice", ReportPhrases.count(noticing.noticedBy(traced.name()), "mutant")));
    }
    return facts.stream().filter(fact -> !fact.value().isEmpty()).toList();
  }

  private List<TestList> testLists(RequirementLinks links) {
    Set<String> takers = new HashSet<>();
    links.elements().forEach(element -> takers.addAll(element.tests()));
    Set<String> others = new HashSet<>(links.tests());
    others.removeAll(takers);
    links.triggeredBy().forEach(others::remove);
    return Stream.of(
            testList("Violated in", links.violatedBy()),
            testList("Triggered by", links.triggeredBy()),
            testList("Elements taken by", takers),
            testList("Traced on the model", others))
        .filter(each -> !each.links().shown().isEmpty())
        .toList();
  }

  private TestList testList(String role, Collection<String> names) {
    BitSet chosen = new BitSet();
    names.stream()
        .map(tests::get)
        .filter(Objects::nonNull)
        .forEach(test -> chosen.set(test.index()));
    return new TestList(role, HtmlLinks.toTests(chosen, evidence.tests(), most));
  }

  private String statusOf(ElementEntry element) {
    GoalResult goal = goals.get(element.id());
    return (element.tests().isEmpty()
            ? goal == null ? Status.UNDECIDED : goal.status()
            : Status.COVERED)
        .toString();
  }

  private Element element(ElementEntry entry, String status) {
    return new Element(status, entry.criterion(), entry.label(), places.of(entry, entry.id()));
  }

  /** As {@code covey mutate} last found, or null. */
  @Nullable RequirementScore noticing() {
    return noticing == null || noticing.asked().isEmpty() ? null : noticing;
  }

  HtmlLinks withoutTest() {
    return places.ofRequirements(
        all.stream().filter(TracedRequirement::lacksTest).map(TracedRequirement::name).toList());
  }

  HtmlLinks toReview() {
    return places.ofRequirements(
        all.stream()
            .filter(each -> each.links().needsReview())
            .map(TracedRequirement::name)
            .toList());
  }

  List<Element> unlinked() {
    return evidence.unlinked().stream().map(each -> element(each, "")).toList();
  }
}
