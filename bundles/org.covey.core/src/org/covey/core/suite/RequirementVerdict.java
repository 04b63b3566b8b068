package org.covey.core.suite;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What is known of a requirement.
 *
 * @param reason the proof in words, how the trace violates it, or what was tried
 * @param witness for a refuted one, a run whose last step violates it; for an undecided one, the
 *     nearest miss
 * @param contradicts the names of the requirements that no model could meet together with this one
 */
public record RequirementVerdict(
    String name,
    Result result,
    String reason,
    Optional<Witness> witness,
    Optional<Proof> proof,
    List<String> contradicts) {
  public RequirementVerdict {
    contradicts = List.copyOf(contradicts);
  }

  /** One with neither a run nor a proof. */
  public RequirementVerdict(String name, Result result, String reason) {
    this(name, result, reason, Optional.empty(), Optional.empty(), List.of());
  }

  /**
   * A run that violates a requirement, or nearly does. Its steps count from 1.
   *
   * @param robustness how far the signals are from changing the verdict; not above 0 in a violation
   * @param triggerStep where the obligation that is broken began
   * @param deadlineStep where it fell due
   */
  public record Witness(
      Stimulus trace,
      OptionalDouble robustness,
      OptionalLong triggerStep,
      OptionalLong deadlineStep) {}

  /** The five answers. */
  public enum Result {
    /** No run of any length violates it, and some run may put it to the test. */
    PROVED,
    REFUTED,
    /** It holds only because no run puts it to the test. */
    VACUOUS,
    UNDECIDED,
    /** It has text alone. */
    INFORMAL;

    /** The name in files. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
