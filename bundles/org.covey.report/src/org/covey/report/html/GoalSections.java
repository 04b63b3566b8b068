package org.covey.report.html;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.suite.GoalEntry;
import org.covey.suite.InstanceCoverage;
import org.covey.suite.ReportPhrases;
import org.covey.suite.Tally;

/** The goals, three ways: counted by criterion, those that are not covered, and the matrix. */
final class GoalSections {
  /** A grid with more tests or cells could not be read, so each goal then lists its tests. */
  private static final int WIDEST_GRID = 30;

  private static final int LARGEST_GRID = 100_000;

  private final Evidence evidence;
  private final PageAnchors places;
  private final BigDecimal least;

  /** The recorded ones are those that a replay cannot measure. */
  record Coverage(
      Criterion criterion, Tally tally, boolean below, boolean recorded, List<Share> shares) {
    boolean isOfRequirements() {
      return criterion == Criterion.REQUIREMENT;
    }
  }

  /** A stretch of a criterion's bar, as a percentage. */
  record Share(Status status, double width) {}

  record Open(Status status, long count, List<Goal> goals) {}

  record Goal(HtmlLink link, GoalEntry entry, HtmlLink place, HtmlLinks tags) {}

  record Block(Criterion criterion, Tally tally, Iterator<List<Row>> chunks) {}

  /** In a grid, the first step under each test; otherwise the links to the tests. */
  record Row(Goal goal, boolean covered, List<String> steps, long count, HtmlLinks tests) {}

  GoalSections(Evidence evidence, PageAnchors places, BigDecimal least) {
    this.evidence = evidence;
    this.places = places;
    this.least = least;
  }

  List<Coverage> coverage() {
    return evidence.goalsByCriterion().entrySet().stream()
        .map(each -> coverage(each.getKey(), each.getValue()))
        .toList();
  }

  private Coverage coverage(Criterion criterion, List<GoalResult> goals) {
    Tally tally = GoalResult.tally(goals);
    return new Coverage(
        criterion,
        tally,
        !tally.reaches(least),
        !goals.stream().allMatch(GoalResult::isReplayed),
        goals.stream()
            .collect(Collectors.groupingBy(GoalResult::status, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(each -> new Share(each.getKey(), 100.0 * each.getValue() / goals.size()))
            .toList());
  }

  List<InstanceCoverage> instances() {
    return InstanceCoverage.of(
        evidence.suites().get(0).measured().model().instances(),
        evidence.goals().stream().map(GoalResult::entry).toList());
  }

  /** The criteria that were asked for and have no goal here. */
  String unmeasured() {
    Set<Criterion> measured = evidence.goalsByCriterion().keySet();
    return evidence.settings().criteria().stream()
        .filter(criterion -> !measured.contains(criterion))
        .map(Criterion::toString)
        .collect(Collectors.joining(", "));
  }

  List<Open> open() {
    return Stream.of(Status.UNDECIDED, Status.JUSTIFIED, Status.UNREACHABLE)
        .map(this::open)
        .filter(open -> open.count() > 0)
        .toList();
  }

  private Open open(Status status) {
    List<Goal> goals =
        evidence.goals().stream().filter(goal -> goal.status() == status).map(this::goal).toList();
    return new Open(status, goals.size(), goals);
  }

  private Goal goal(GoalResult goal) {
    GoalEntry entry = goal.entry();
    return new Goal(
        HtmlLink.to(goal), entry, places.of(entry), places.ofRequirements(entry.requirements()));
  }

  boolean isGrid() {
    int tests = evidence.tests().size();
    return tests <= WIDEST_GRID && (long) tests * evidence.goals().size() <= LARGEST_GRID;
  }

  List<HtmlLink> columns() {
    return evidence.tests().stream().map(HtmlLink::to).toList();
  }

  List<Block> matrix() {
    return evidence.goalsByCriterion().entrySet().stream()
        .map(
            each ->
                new Block(
                    each.getKey(),
                    GoalResult.tally(each.getValue()),
                    DetailBudget.inChunks(each.getValue().stream().map(this::row))))
        .toList();
  }

  private Row row(GoalResult goal) {
    List<String> steps = new ArrayList<>();
    if (isGrid()) {
      steps.addAll(Collections.nCopies(evidence.tests().size(), ""));
      goal.hits().forEach(hit -> steps.set(hit.test().index(), ReportPhrases.number(hit.step())));
    }
    BitSet tests = goal.tests();
    int links = DetailBudget.LINKS.perPart(evidence.goals().size());
    return new Row(
        goal(goal),
        goal.isCovered(),
        steps,
        tests.cardinality(),
        HtmlLinks.toTests(tests, evidence.tests(), links));
  }
}
