package org.covey.suite;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.RequirementVerdict;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one requirement.
 *
 * @param verdict null for a bare tag, which no {@code requirement} line states
 * @param trial what the tests showed of its formula
 * @param onImplementation whether they ran on code or a command, while the verdict is the model's
 * @param goals those that its tag reaches, and those of its formula
 * @param assumptions the names of those with its tag
 * @param failedTests those of its tests that do not give their expected outputs
 * @param modelGaps on an implementation, what the tests leave out of the model's goals and elements
 */
public record TracedRequirement(
    RequirementLinks links,
    @Nullable RequirementEntry verdict,
    Trial trial,
    boolean onImplementation,
    List<GoalEntry> goals,
    List<InvariantEntry> invariants,
    List<String> assumptions,
    List<String> failedTests,
    List<String> modelGaps) {
  private static final List<RequirementVerdict.Result> WEIGHTIEST_FIRST =
      List.of(
          RequirementVerdict.Result.REFUTED,
          RequirementVerdict.Result.VACUOUS,
          RequirementVerdict.Result.PROVED,
          RequirementVerdict.Result.UNDECIDED,
          RequirementVerdict.Result.INFORMAL);

  static TracedRequirement unlinked(String name, @Nullable RequirementEntry stated) {
    RequirementLinks none =
        new RequirementLinks(name, "", false, List.of(), List.of(), List.of(), List.of());
    return new TracedRequirement(
        none,
        stated,
        Trial.UNTRIGGERED,
        false,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  public String name() {
    return links.name();
  }

  public String text() {
    return verdict == null ? "" : verdict.text();
  }

  public String formula() {
    return verdict == null ? "" : verdict.formula();
  }

  /** A bare tag is informal. */
  public RequirementVerdict.Result status() {
    return verdict == null ? RequirementVerdict.Result.INFORMAL : verdict.status();
  }

  public Tally tally() {
    return Tally.of(goals.stream().map(GoalEntry::status).toList());
  }

  /** Whether it should have a test, and has none. An assumption is not the model's to meet. */
  public boolean lacksTest() {
    return links.tests().isEmpty() && !isOnlyAssumed();
  }

  private boolean isOnlyAssumed() {
    return !assumptions.isEmpty()
        && formula().isEmpty()
        && goals.isEmpty()
        && invariants.isEmpty()
        && links.elements().isEmpty()
        && links.tests().isEmpty();
  }

  private boolean isViolated() {
    return trial == Trial.VIOLATED
        || (status() == RequirementVerdict.Result.REFUTED && !onImplementation);
  }

  public Standing standing() {
    if (isViolated() || has(InvariantVerdict.Result.REFUTED) || !failedTests.isEmpty()) {
      return Standing.FAILED;
    } else if (lacksTest() && invariants.isEmpty()) {
      return Standing.UNTESTED;
    } else if (!gaps().isEmpty()) {
      return Standing.INCOMPLETE;
    } else if (links.needsReview()) {
      return Standing.UNREVIEWED;
    }
    return isOnlyAssumed() ? Standing.ASSUMED : Standing.COVERED;
  }

  /** Why it does not stand as covered, in a few words each. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (isViolated()) {
      remarks.add(
          links.violatedBy().isEmpty()
              ? "a run violates it"
              : "violated in " + ReportPhrases.firstOf(links.violatedBy()));
    }
    if (has(InvariantVerdict.Result.REFUTED)) {
      remarks.add("an invariant of it is refuted");
    }
    if (!failedTests.isEmpty()) {
      remarks.add(ReportPhrases.firstOf(failedTests) + " failed");
    }
    if (lacksTest()) {
      remarks.add(
          formula().isEmpty()
                  && links.elements().isEmpty()
                  && invariants.isEmpty()
                  && !onImplementation
              ? "it has no formula, and no element bears its tag"
              : "no test traces to it");
    }
    remarks.addAll(gaps());
    if (links.needsReview()) {
      remarks.add("its wording has changed, so its links are to be reviewed");
    }
    return remarks;
  }

  private List<String> gaps() {
    List<String> gaps = new ArrayList<>();
    if (status() == RequirementVerdict.Result.UNDECIDED
        || status() == RequirementVerdict.Result.VACUOUS) {
      gaps.add("its formula is " + status() + (onImplementation ? " on the model" : ""));
    } else if (status() == RequirementVerdict.Result.REFUTED && !isViolated()) {
      gaps.add("the model violates it");
    }
    if (trial == Trial.UNJUDGED) {
      gaps.add("its formula is not judged here");
    } else if (trial == Trial.UNTRIGGERED && !lacksTest()) {
      gaps.add("no test triggers its formula");
    }
    if (has(InvariantVerdict.Result.UNDECIDED)) {
      gaps.add("an invariant of it is undecided");
    }
    gaps.addAll(coverageGaps());
    gaps.addAll(modelGaps);
    return gaps;
  }

  /** What the tests leave out of its goals and elements. */
  List<String> coverageGaps() {
    List<String> gaps = new ArrayList<>();
    if (tally().undecided() > 0) {
      gaps.add(ReportPhrases.count(tally().undecided(), "goal") + " undecided");
    }
    // The suite's criteria may have no goal for an element.
    Set<String> measured = goals.stream().map(GoalEntry::id).collect(Collectors.toSet());
    long untaken =
        links.elements().stream()
            .filter(each -> each.tests().isEmpty() && !measured.contains(each.id()))
            .count();
    if (untaken > 0) {
      gaps.add(ReportPhrases.count(untaken, "element") + " not taken");
    }
    return gaps;
  }

  private boolean has(InvariantVerdict.Result result) {
    return invariants.stream().anyMatch(invariant -> invariant.status() == result);
  }

  /** The same, with other names for the tests that it is linked to. */
  TracedRequirement renamed(UnaryOperator<String> naming) {
    return new TracedRequirement(
        links.renamed(naming),
        verdict,
        trial,
        onImplementation,
        goals,
        invariants,
        assumptions,
        failedTests.stream().map(naming).toList(),
        modelGaps);
  }

  /** With what other tests, or the code's own tags, say of it. A violation outweighs all else. */
  TracedRequirement and(TracedRequirement other) {
    return new TracedRequirement(
        links.and(other.links),
        Stream.of(verdict, other.verdict)
            .filter(Objects::nonNull)
            .min(Comparator.comparing(each -> WEIGHTIEST_FIRST.indexOf(each.status())))
            .orElse(null),
        Collections.min(List.of(trial, other.trial)),
        onImplementation || other.onImplementation,
        GoalEntry.strongest(Iterables.concat(goals, other.goals)),
        InvariantEntry.strongest(Iterables.concat(invariants, other.invariants)),
        Stream.concat(assumptions.stream(), other.assumptions.stream()).distinct().toList(),
        Stream.concat(failedTests.stream(), other.failedTests.stream()).distinct().toList(),
        Stream.concat(modelGaps.stream(), other.modelGaps.stream()).distinct().toList());
  }
}
