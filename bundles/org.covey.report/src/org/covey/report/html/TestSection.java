package org.covey.report.html;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.source.Problem;
import org.covey.core.suite.TestCase;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.Provenance;
import org.covey.report.ReplayedTest;
import org.covey.suite.ReportPhrases;
import org.covey.suite.TestEntry;
import org.jspecify.annotations.Nullable;

/** Every test: a line in the list, then its part, which is worked out only as it is written. */
final class TestSection {
  private static final int SOLE_GOALS_SHOWN = 6;

  private final Evidence evidence;
  private final PageAnchors places;
  private final long[] covered;
  private final Map<Integer, List<GoalResult>> soleGoals = new HashMap<>();

  /** The goals are those that it covers; the sole ones, those that no other test does. */
  record Line(
      HtmlLink link,
      String outcome,
      String failure,
      String purpose,
      long steps,
      long goals,
      long sole) {}

  record Part(
      Line line,
      String failedAt,
      List<Provenance.Fact> facts,
      HtmlLinks tags,
      List<SourceListing.Note> soleGoals,
      @Nullable Long moreSoleGoals,
      @Nullable Plot plot,
      StepTable table) {}

  TestSection(Evidence evidence, PageAnchors places) {
    this.evidence = evidence;
    this.places = places;
    covered = new long[evidence.tests().size()];
    for (GoalResult goal : evidence.goals()) {
      BitSet tests = goal.tests();
      tests.stream().forEach(test -> covered[test]++);
      if (tests.cardinality() == 1) {
        soleGoals.computeIfAbsent(tests.nextSetBit(0), test -> new ArrayList<>()).add(goal);
      }
    }
  }

  List<Line> lines() {
    return evidence.tests().stream().map(this::line).toList();
  }

  Iterator<Part> parts() {
    Interpreter interpreter = new Interpreter(Criteria.indexed(evidence.model().machine()));
    return evidence.tests().stream().map(test -> part(test, interpreter)).iterator();
  }

  private Line line(ReplayedTest test) {
    return new Line(
        HtmlLink.to(test),
        test.outcome(),
        test.failure(),
        test.entry().purpose(),
        test.steps(),
        covered[test.index()],
        soleGoalsOf(test).size());
  }

  private List<GoalResult> soleGoalsOf(ReplayedTest test) {
    return soleGoals.getOrDefault(test.index(), List.of());
  }

  private Part part(ReplayedTest test, Interpreter interpreter) {
    int tests = evidence.tests().size();
    int links = DetailBudget.LINKS.perPart(tests);
    return new Part(
        line(test),
        test.result()
            .failure()
            .map(failure -> test.entry().file() + ", line " + failure.at().line())
            .orElse(""),
        facts(test),
        HtmlLinks.of(evidence.requirementsOf(test), links, places::ofRequirement),
        soleGoalsOf(test).stream().limit(SOLE_GOALS_SHOWN).map(SourceListing.Note::of).toList(),
        HtmlLinks.rest(soleGoalsOf(test).size(), SOLE_GOALS_SHOWN),
        Plot.of(evidence, interpreter, test),
        StepTable.of(evidence.subject(), test, tests));
  }

  private List<Provenance.Fact> facts(ReplayedTest test) {
    TestEntry entry = test.entry();
    TestCase run = test.result().test();
    String seconds =
        evidence
            .subject()
            .spoken()
            .period()
            .map(period -> period.multiply(BigDecimal.valueOf(test.steps())).stripTrailingZeros())
            .map(time -> ", " + time.toPlainString() + " s")
            .orElse("");
    return Stream.of(
            new Provenance.Fact(
                "File", entry.file() + (entry.generated() ? ", generated" : ", handwritten")),
            new Provenance.Fact("Length", ReportPhrases.count(test.steps(), "step") + seconds),
            new Provenance.Fact("Needs the preset state", ReportPhrases.values(entry.initial())),
            new Provenance.Fact("Ends in the fault", entry.fault()),
            new Provenance.Fact("Path condition", run.pathCondition()),
            new Provenance.Fact("Caveats", String.join("; ", run.caveats())),
            new Provenance.Fact(
                "Warnings",
                test.result().warnings().stream()
                    .map(Problem::message)
                    .collect(Collectors.joining("; "))))
        .filter(fact -> !fact.value().isEmpty())
        .toList();
  }
}
