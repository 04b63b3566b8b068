package org.covey.api.request;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.covey.core.suite.Proof;
import org.jspecify.annotations.Nullable;

/**
 * Whether two models do the same.
 *
 * @param reason the proof in words, what was tried, or what happens in the last step of the traces
 * @param step in which they part; 0 at reset, or if they do not
 * @param outputs those that differ in that step
 * @param traces the run for each model, in its own inputs; none for code under a binding
 */
public record BehaviourDiff(
    Likeness status,
    String reason,
    @Nullable Proof proof,
    long step,
    List<PartedOutput> outputs,
    List<ModelTrace> traces) {
  /** The verdict on the outputs that were compared. */
  public enum Likeness {
    ALIKE,
    DIFFERENT,
    UNDECIDED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** An output's value in the old model and in the new, as text. */
  public record PartedOutput(String name, String before, String now) {}

  /**
   * A run of one of the models.
   *
   * @param side {@code old} or {@code new}
   * @param trace held inputs, each with its {@code repeat}
   */
  public record ModelTrace(
      String side, Map<String, Object> initial, List<Map<String, Object>> trace) {}
}
