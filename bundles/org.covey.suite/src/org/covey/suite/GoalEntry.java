package org.covey.suite;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.source.Location;
import org.covey.core.suite.Proof;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/**
 * A goal and its row of the coverage matrix.
 *
 * @param column a table column's name, for that criterion
 * @param requirements the tags of the rule that it belongs to, or the requirement that it is a goal
 *     of
 * @param proof as in a {@link Verdict}
 * @param firstSteps for each of the tests, the step that first covers the goal; reset is step 0
 */
public record GoalEntry(
    String id,
    Criterion criterion,
    String column,
    String label,
    List<String> requirements,
    String source,
    int line,
    int character,
    int offset,
    int length,
    String block,
    Status status,
    String reason,
    @Nullable Proof proof,
    List<String> tests,
    List<Long> firstSteps)
    implements PlaceEntry {

  static final String NO_TEST = "no test of the suite covers it; generate again to decide it";

  private static final List<Status> BY_STRENGTH =
      List.of(Status.COVERED, Status.JUSTIFIED, Status.UNREACHABLE, Status.UNDECIDED);

  /** For what several suites say of one goal. */
  public static final Comparator<GoalEntry> STRONGEST_FIRST =
      Comparator.comparing(goal -> BY_STRENGTH.indexOf(goal.status));

  public GoalEntry {
    proof = SavedProofs.unlessEmpty(proof);
  }

  static GoalEntry of(
      Verdict verdict, LoadedModel model, List<String> tests, List<Long> firstSteps) {
    Goal goal = verdict.goal();
    Location at = goal.at();
    return new GoalEntry(
        goal.id(),
        goal.criterion(),
        goal.criterion() == Criterion.COLUMN ? goal.label() : "",
        goal.label(),
        model.machine().specification().requirementsOf(goal),
        PlaceEntry.sourceOf(at, model.source().path()),
        at.line(),
        at.column(),
        at.offset(),
        at.length(),
        at.block(),
        verdict.status(),
        verdict.reason(),
        SavedProofs.stamped(verdict.proof()),
        List.copyOf(tests),
        List.copyOf(firstSteps));
  }

  public Verdict verdict(Path model) {
    return new Verdict(
        new Goal(id, criterion, label, at(model)), status, reason, Optional.ofNullable(proof));
  }

  /** As if these tests were not there. */
  GoalEntry without(Set<String> gone) {
    List<Integer> left =
        IntStream.range(0, tests.size()).filter(i -> !gone.contains(tests.get(i))).boxed().toList();
    boolean isLost = left.isEmpty() && !tests.isEmpty();
    return with(
        isLost ? Status.UNDECIDED : status,
        isLost ? NO_TEST : reason,
        proof,
        left.stream().map(tests::get).toList(),
        left.stream().filter(i -> i < firstSteps.size()).map(firstSteps::get).toList());
  }

  GoalEntry with(Status other, String why, @Nullable Proof support) {
    return with(other, why, support, tests, firstSteps);
  }

  private GoalEntry with(
      Status other, String why, @Nullable Proof support, List<String> names, List<Long> steps) {
    return new GoalEntry(
        id,
        criterion,
        column,
        label,
        requirements,
        source,
        line,
        character,
        offset,
        length,
        block,
        other,
        why,
        support,
        names,
        steps);
  }

  /** As the model that stands in its file has it. */
  GoalEntry inOwnFile(String ownId) {
    return new GoalEntry(
        ownId,
        criterion,
        column,
        label,
        requirements,
        "",
        line,
        character,
        offset,
        length,
        block,
        status,
        reason,
        proof,
        tests,
        firstSteps);
  }

  /** Empty if the test does not cover the goal. */
  public OptionalLong firstStepIn(String test) {
    int index = tests.indexOf(test);
    return index < 0 || index >= firstSteps.size()
        ? OptionalLong.empty()
        : OptionalLong.of(firstSteps.get(index));
  }

  /** One for each id: that which is nearest to being covered. */
  static List<GoalEntry> strongest(Iterable<GoalEntry> all) {
    Map<String, GoalEntry> byId = new LinkedHashMap<>();
    all.forEach(goal -> byId.merge(goal.id, goal, BinaryOperator.minBy(STRONGEST_FIRST)));
    return List.copyOf(byId.values());
  }
}
