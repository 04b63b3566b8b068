package org.covey.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.machine.Criterion;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.RelativePaths;
import org.covey.suite.Confirmation;
import org.covey.suite.GoalEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.Traceability;

/**
 * A suite as its folder has it, and as it is on the model today.
 *
 * @param name its folder, from the model's
 * @param foreign whether it runs on an implementation of its model, and not on the model
 * @param changes how its model differs from the one that it was made from
 */
public record ReplayedSuite(
    String name,
    SuiteFolder folder,
    SuiteFile recorded,
    SuiteFile measured,
    Traceability traceability,
    List<SuiteRunner.TestResult> results,
    boolean foreign,
    List<String> changes) {

  static ReplayedSuite of(
      SuiteFolder stored, SuiteFile recorded, ReplayTarget subject, SuiteFile.Settings settings) {
    SuiteFolder folder =
        subject instanceof ReplayTarget.Bound
            ? stored
            : stored.following(recorded, subject.model());
    SuiteRunner runner = subject.run(folder, recorded, settings);
    LoadedModel model = subject.model();
    SuiteFile measured = runner.measured();
    boolean foreign =
        subject instanceof ReplayTarget.Bound || recorded.model().isCounterpartOf(model.source());
    return new ReplayedSuite(
        RelativePaths.besides(model.source().path(), folder.path()),
        folder,
        recorded,
        measured,
        runner.traceability(measured),
        runner.results(),
        foreign,
        foreign ? changes(folder, recorded) : changes(recorded.model(), model));
  }

  private static List<String> changes(SuiteFolder folder, SuiteFile recorded) {
    return folder.isStale(recorded) ? List.of("its model has changed or is gone") : List.of();
  }

  private static List<String> changes(SuiteFile.Model before, LoadedModel now) {
    List<String> changes = new ArrayList<>();
    if (before.checksum().isEmpty()) {
      return List.of("the suite does not record which model it was made from");
    } else if (!before.checksum().equals(now.checksum())) {
      changes.add(now.source().path().getFileName() + " is not the file that it was made from");
    }
    Set<String> others = new TreeSet<>(before.others().keySet());
    others.addAll(now.others().keySet());
    others.stream()
        .filter(file -> !Objects.equals(before.others().get(file), now.others().get(file)))
        .forEach(file -> changes.add(file + " has changed"));
    if (!before.options().equals(now.options())) {
      changes.add("the model's options differ");
    }
    return changes;
  }

  public boolean isStale() {
    return !changes.isEmpty();
  }

  /** Whether what was proved and found when it was made is true of what it now ran on. */
  boolean stillHolds() {
    return !foreign && !isStale();
  }

  /** What a compiler has said of these tests on this code. */
  public Confirmation confirmation() {
    return foreign
        ? Confirmation.NONE
        : isStale() ? recorded.confirmed().outdated() : recorded.confirmed();
  }

  /** The name of the file that it was made from. */
  public String modelName() {
    return FilenameUtils.getName(recorded.model().file());
  }

  /** The recorded goals that a replay cannot measure, if all that they rest on still holds. */
  List<GoalEntry> unmeasuredGoals(SuiteFile.Settings settings) {
    Set<Criterion> criteria = new HashSet<>(settings.criteria());
    measured.criteria().forEach(criteria::remove);
    List<GoalEntry> goals =
        recorded.goals().stream().filter(goal -> criteria.contains(goal.criterion())).toList();
    Set<String> passed =
        results.stream()
            .filter(result -> result.failure().isEmpty())
            .map(result -> result.entry().name())
            .collect(Collectors.toSet());
    Predicate<GoalEntry> stands =
        goal -> passed.containsAll(goal.tests()) && goal.tests().size() == goal.firstSteps().size();
    return stillHolds() && goals.stream().allMatch(stands) ? goals : List.of();
  }
}
