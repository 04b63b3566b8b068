package org.covey.suite;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.covey.core.machine.Requirement;
import org.covey.core.source.Location;
import org.covey.core.suite.Proof;
import org.covey.core.suite.RequirementVerdict;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/**
 * A requirement and its verdict, as a check and a suite record them.
 *
 * @param text what it says in prose, or empty
 * @param formula its sentence or formula as written; empty for an informal one
 * @param proof of a proved or vacuous one; for an undecided one, another version's, which is not
 *     trusted
 * @param initial the free state that the trace starts from
 * @param trace for a refuted one, the held inputs whose last step violates it; for an undecided
 *     one, those of the nearest miss
 * @param robustness how far the trace is from changing the verdict, in the units of the signals
 * @param triggerStep the step of the trace, from 1, at which the broken obligation began
 * @param deadlineStep the step at which it fell due
 * @param contradicts the requirements that no model could meet together with this one
 */
public record RequirementEntry(
    String name,
    String text,
    String formula,
    RequirementVerdict.Result status,
    String reason,
    @Nullable Proof proof,
    Map<String, Object> initial,
    List<Map<String, Object>> trace,
    @Nullable Double robustness,
    @Nullable Long triggerStep,
    @Nullable Long deadlineStep,
    List<String> contradicts,
    String source,
    int line,
    int character)
    implements PlaceEntry {
  /** The kind of a refuted requirement's {@link FindingEntry}. */
  public static final String KIND = "requirement";

  public RequirementEntry {
    proof = SavedProofs.unlessEmpty(proof);
  }

  public static RequirementEntry of(
      RequirementVerdict verdict, String text, String formula, Location at, LoadedModel model) {
    Optional<RequirementVerdict.Witness> witness = verdict.witness();
    return new RequirementEntry(
        verdict.name(),
        text,
        formula,
        verdict.result(),
        verdict.reason(),
        SavedProofs.stamped(verdict.proof()),
        witness.map(each -> Presets.write(model, each.trace())).orElse(Map.of()),
        witness.map(each -> FindingEntry.traceOf(model, each.trace())).orElse(List.of()),
        witness.map(each -> finite(each.robustness())).orElse(null),
        witness.map(each -> boxed(each.triggerStep())).orElse(null),
        witness.map(each -> boxed(each.deadlineStep())).orElse(null),
        verdict.contradicts(),
        PlaceEntry.sourceOf(at, model.source().path()),
        at.line(),
        at.column());
  }

  /** JSON has no infinity. */
  private static @Nullable Double finite(OptionalDouble value) {
    return value.isPresent() && Double.isFinite(value.getAsDouble()) ? value.getAsDouble() : null;
  }

  private static @Nullable Long boxed(OptionalLong value) {
    return value.isPresent() ? value.getAsLong() : null;
  }

  /** A finding for each of them that is refuted. */
  public static List<FindingEntry> findingsOf(List<RequirementEntry> requirements) {
    return requirements.stream()
        .filter(entry -> entry.status == RequirementVerdict.Result.REFUTED)
        .map(entry -> entry.asFinding(""))
        .toList();
  }

  /** As it stands before anything has been tried. */
  public static RequirementEntry undecided(Requirement stated, String reason, LoadedModel model) {
    RequirementVerdict open =
        stated.isFormal()
            ? new RequirementVerdict(stated.name(), RequirementVerdict.Result.UNDECIDED, reason)
            : new RequirementVerdict(stated.name(), RequirementVerdict.Result.INFORMAL, "");
    return of(open, stated.text(), stated.formula(), stated.at(), model);
  }

  RequirementEntry withoutVerdict() {
    return formula.isEmpty() ? this : doubted("", null);
  }

  RequirementEntry doubted(String why, @Nullable Proof untrusted) {
    return new RequirementEntry(
        name,
        text,
        formula,
        RequirementVerdict.Result.UNDECIDED,
        why,
        untrusted,
        Map.of(),
        List.of(),
        null,
        null,
        null,
        List.of(),
        source,
        line,
        character);
  }

  /** Whether the finding tells of a violation of the requirement with this name. */
  public static boolean isRefutedBy(FindingEntry finding, String name) {
    return finding.kind().equals(KIND) && finding.message().startsWith(refutation(name));
  }

  static String refutation(String name) {
    return "The requirement '" + name + "' is refuted. ";
  }

  /** The test is the one that the trace is the start of, or empty. */
  public FindingEntry asFinding(String test) {
    return new FindingEntry(
        KIND,
        "",
        List.of(),
        Map.of(),
        List.of(),
        refutation(name) + reason,
        "yes",
        initial,
        trace,
        test,
        source,
        line,
        character,
        block());
  }
}
