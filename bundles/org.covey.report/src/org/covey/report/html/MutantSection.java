package org.covey.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.core.suite.TestCase;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.suite.MutationFile;
import org.covey.suite.MutationFile.Fate;
import org.covey.suite.RequirementScore;
import org.covey.suite.SuiteFolder;
import org.covey.suite.Tally;
import org.covey.suite.mutate.Fingerprint;
import org.jspecify.annotations.Nullable;

/**
 * How well the tests find planted faults: as this replay measures it, if {@code mutant} is among
 * the criteria, and as {@code covey mutate} last found; and which of them no requirement would
 * notice.
 *
 * @param outdated whether there is a saved score of another model or of other tests
 * @param left the mutants that are not killed, survivors first
 */
record MutantSection(
    boolean outdated,
    List<Score> scores,
    List<Mutant> left,
    @Nullable RequirementScore noticing,
    List<Unnoticed> unnoticed) {

  /** A fault that violates no requirement: as is proved, or else as far as was seen. */
  record Unnoticed(boolean isProved, String label, HtmlLink place) {}

  /** Covered is killed, and unreachable is equivalent. */
  record Score(String name, long tests, Tally tally) {}

  record Mutant(Fate fate, String label, String reason, HtmlLink place) {}

  static MutantSection of(Evidence evidence, PageAnchors places) {
    List<GoalResult> goals = evidence.goalsByCriterion().getOrDefault(Criterion.MUTANT, List.of());
    SuiteFolder home = evidence.suites().get(0).folder();
    Optional<MutationFile> saved = MutationFile.readFrom(home);
    List<TestCase> tests = evidence.tests().stream().map(test -> test.result().test()).toList();
    Optional<MutationFile> current =
        saved.filter(file -> Fingerprint.fits(file.fingerprint(), home, evidence.model(), tests));
    List<Score> scores = new ArrayList<>();
    List<Mutant> left = new ArrayList<>();
    if (!goals.isEmpty()) {
      scores.add(new Score("This replay", tests.size(), GoalResult.tally(goals)));
      goals.stream()
          .filter(goal -> !goal.isCovered())
          .map(GoalResult::entry)
          .forEach(
              goal ->
                  left.add(
                      new Mutant(
                          fateOf(goal.status()), goal.label(), goal.reason(), places.of(goal))));
    }
    for (MutationFile file : current.stream().toList()) {
      scores.add(score("All tests, as covey mutate found", file, file.full()));
      scores.add(score("As few as keep the coverage", file, file.reduced()));
      // It has tried to prove the survivors equivalent, which a replay does not.
      left.clear();
      file.mutants().stream()
          .filter(each -> each.status() != Fate.KILLED)
          .forEach(
              each ->
                  left.add(
                      new Mutant(
                          each.status(), each.label(), each.reason(), places.of(each, each.id()))));
    }
    left.sort(Comparator.comparing(Mutant::fate).reversed());
    return new MutantSection(
        saved.isPresent() && current.isEmpty(),
        scores,
        left,
        current.map(MutationFile::requirements).orElse(null),
        current.map(file -> unnoticed(file, places)).orElse(List.of()));
  }

  private static List<Unnoticed> unnoticed(MutationFile file, PageAnchors places) {
    RequirementScore score = file.requirements();
    Set<String> proved = score == null ? Set.of() : Set.copyOf(score.unnoticed());
    Set<String> open = score == null ? Set.of() : Set.copyOf(score.undecided());
    return file.mutants().stream()
        .filter(each -> proved.contains(each.id()) || open.contains(each.id()))
        .map(
            each ->
                new Unnoticed(proved.contains(each.id()), each.label(), places.of(each, each.id())))
        .toList();
  }

  private static Fate fateOf(Status status) {
    return switch (status) {
      case COVERED -> Fate.KILLED;
      case UNREACHABLE -> Fate.EQUIVALENT;
      case JUSTIFIED -> Fate.JUSTIFIED;
      case UNDECIDED -> Fate.SURVIVED;
    };
  }

  private static Score score(String name, MutationFile file, MutationFile.Score score) {
    return new Score(
        name,
        score.tests().size(),
        new Tally(
            score.killed(),
            (long) score.killable() - score.killed(),
            file.withStatus(Fate.EQUIVALENT).size(),
            file.withStatus(Fate.JUSTIFIED).size()));
  }
}
