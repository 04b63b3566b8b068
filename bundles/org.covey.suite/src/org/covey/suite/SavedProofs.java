package org.covey.suite;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.Proof;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a false proof from outliving its fix. What another version proved is read as undecided, and
 * keeps its {@link Proof} as the sign that it is to be proved again.
 */
public final class SavedProofs {
  /** The first release saved a proof as its words alone. */
  private static final Proof UNRECORDED = new Proof("", List.of(), List.of(), "unknown");

  private static final String DOUBT = "to be proved again, as another version of Covey said: ";

  private SavedProofs() {}

  /** A new proof gets this version; one that was read keeps its own. */
  public static @Nullable Proof stamped(Optional<Proof> proof) {
    return proof
        .map(each -> each.version().isEmpty() ? each.withVersion(ProverVersion.current()) : each)
        .orElse(null);
  }

  /** What a file leaves out is read as an empty record. */
  static @Nullable Proof unlessEmpty(@Nullable Proof proof) {
    return proof == null || proof.version().isEmpty() ? null : proof;
  }

  private static boolean isTrusted(@Nullable Proof proof) {
    return proof != null && proof.version().equals(ProverVersion.current());
  }

  /** A bound on the number of tests is proved too, and is dropped: only a reduction makes one. */
  static SuiteFile sifted(SuiteFile suite) {
    boolean stands =
        suite.reduction().isEmpty() || suite.reducedBy().equals(ProverVersion.current());
    return (stands ? suite : suite.withoutReduction())
        .withVerdicts(
            suite.goals().stream().map(SavedProofs::sifted).toList(),
            suite.invariants().stream().map(SavedProofs::sifted).toList())
        .withRequirements(
            suite.requirements().stream().map(SavedProofs::sifted).toList(), suite.traceability());
  }

  private static GoalEntry sifted(GoalEntry goal) {
    return goal.status() != Status.UNREACHABLE || isTrusted(goal.proof())
        ? goal
        : goal.with(
            Status.UNDECIDED,
            DOUBT + goal.reason(),
            Objects.requireNonNullElse(goal.proof(), UNRECORDED));
  }

  private static InvariantEntry sifted(InvariantEntry invariant) {
    return invariant.status() != InvariantVerdict.Result.PROVED || isTrusted(invariant.proof())
        ? invariant
        : invariant.undecided(
            DOUBT + invariant.reason(), Objects.requireNonNullElse(invariant.proof(), UNRECORDED));
  }

  private static RequirementEntry sifted(RequirementEntry requirement) {
    boolean restsOnProof =
        requirement.status() == RequirementVerdict.Result.PROVED
            || requirement.status() == RequirementVerdict.Result.VACUOUS;
    return !restsOnProof || isTrusted(requirement.proof())
        ? requirement
        : requirement.doubted(
            DOUBT + requirement.reason(),
            Objects.requireNonNullElse(requirement.proof(), UNRECORDED));
  }

  /** A mutant that another version called equivalent counts against the score again. */
  static MutationFile sifted(MutationFile file) {
    List<MutationFile.Mutant> mutants =
        file.mutants().stream()
            .map(
                each ->
                    each.status() != MutationFile.Fate.EQUIVALENT || isTrusted(each.proof())
                        ? each
                        : each.surviving(DOUBT + each.reason()))
            .toList();
    RequirementScore score = file.requirements();
    return score == null ? file.with(mutants) : file.with(mutants).with(score.sifted());
  }

  /** For a run with another model or other options, of which the suite has proved no claim. */
  public static SuiteFile withoutProvedClaims(SuiteFile suite) {
    String why = "it was proved of another model, or with other options";
    return suite
        .withVerdicts(
            suite.goals(),
            suite.invariants().stream()
                .map(each -> each.proof() == null ? each : each.undecided(why, UNRECORDED))
                .toList())
        .withRequirements(
            suite.requirements().stream()
                .map(each -> each.proof() == null ? each : each.doubted(why, null))
                .toList(),
            suite.traceability());
  }

  public static boolean hasDoubted(SuiteFile suite) {
    return !doubtedGoals(suite).isEmpty()
        || !doubtedInvariants(suite).isEmpty()
        || !doubtedRequirements(suite).isEmpty();
  }

  /** The ids of the goals that are to be proved again. */
  public static Set<String> doubtedGoals(SuiteFile suite) {
    return suite.goals().stream()
        .filter(goal -> goal.status() == Status.UNDECIDED && goal.proof() != null)
        .map(GoalEntry::id)
        .collect(Collectors.toSet());
  }

  /** Likewise the names of the invariants. */
  public static Set<String> doubtedInvariants(SuiteFile suite) {
    return suite.invariants().stream()
        .filter(each -> each.status() == InvariantVerdict.Result.UNDECIDED && each.proof() != null)
        .map(InvariantEntry::name)
        .collect(Collectors.toSet());
  }

  /** Likewise those of the requirements. */
  public static Set<String> doubtedRequirements(SuiteFile suite) {
    return suite.requirements().stream()
        .filter(
            each -> each.status() == RequirementVerdict.Result.UNDECIDED && each.proof() != null)
        .map(RequirementEntry::name)
        .collect(Collectors.toSet());
  }

  /** The suite with what this version says of the doubted requirements. */
  public static SuiteFile renewedRequirements(SuiteFile suite, List<RequirementEntry> verdicts) {
    Map<String, RequirementEntry> byName = new HashMap<>();
    verdicts.forEach(each -> byName.put(each.name(), each));
    return suite.withRequirements(
        suite.requirements().stream().map(each -> byName.getOrDefault(each.name(), each)).toList(),
        suite.traceability());
  }

  /** The suite with what this version says of the doubted goals and invariants. */
  public static SuiteFile renewed(
      SuiteFile suite, List<Verdict> goals, List<InvariantEntry> invariants) {
    Map<String, Verdict> byId = new HashMap<>();
    goals.forEach(verdict -> byId.put(verdict.goal().id(), verdict));
    Map<String, InvariantEntry> byName = new HashMap<>();
    invariants.forEach(each -> byName.put(each.name(), each));
    return suite.withVerdicts(
        suite.goals().stream().map(goal -> renewed(goal, byId.get(goal.id()))).toList(),
        suite.invariants().stream().map(each -> byName.getOrDefault(each.name(), each)).toList());
  }

  private static GoalEntry renewed(GoalEntry goal, @Nullable Verdict now) {
    if (now == null) {
      return goal;
    }
    String doubt = "another version of Covey called it unreachable, but ";
    return switch (now.status()) {
      case UNREACHABLE -> goal.with(Status.UNREACHABLE, now.reason(), stamped(now.proof()));
      case COVERED ->
          goal.with(Status.UNDECIDED, doubt + "a run covers it; extend the suite", null);
      case UNDECIDED, JUSTIFIED ->
          goal.with(Status.UNDECIDED, doubt + "this one cannot tell: " + now.reason(), null);
    };
  }
}
