package org.covey.suite;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.ErrorKind;
import org.covey.core.source.Location;
import org.covey.core.suite.ErrorVerdict;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.Proof;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/**
 * One way in which one operation can go wrong, and its verdict.
 *
 * @param operation its text, or for a block that of its translation; empty in a spreadsheet
 * @param status proved if no run makes it go wrong
 * @param initial the free state that the trace starts from
 * @param trace for a refuted one, the held inputs in whose last step it goes wrong
 */
public record ErrorEntry(
    ErrorKind kind,
    String operation,
    InvariantVerdict.Result status,
    String reason,
    @Nullable Proof proof,
    Map<String, Object> initial,
    List<Map<String, Object>> trace,
    String source,
    int line,
    int character,
    int offset,
    int length,
    String block)
    implements PlaceEntry {
  /** The kind of a refuted one's {@link FindingEntry}. */
  public static final String KIND = "run-time-error";

  /** The order in which they are listed for a reader. */
  public static final Comparator<InvariantVerdict.Result> WORST_FIRST =
      Comparator.comparingInt(
          List.of(
                  InvariantVerdict.Result.REFUTED,
                  InvariantVerdict.Result.UNDECIDED,
                  InvariantVerdict.Result.PROVED)
              ::indexOf);

  /** What to tell one who sees proofs beside a refuted operation. */
  public static final String MASKING =
      "A run ends at its first fault, which can hide a later one; check again after mending.";

  /** What to tell one who sees no entry at all. */
  public static final String NONE = "No checked operation of this model can go wrong.";

  /** What a reader must not take for proved, although no entry stands against it. */
  public static final String UNCHECKED =
      "Not checked: arithmetic on constants alone, floats that become infinite, and in C stores into bit-fields, "
          + "dangling pointers, and unset arrays, structs and locals whose address is taken.";

  public ErrorEntry {
    proof = SavedProofs.unlessEmpty(proof);
  }

  public static ErrorEntry of(ErrorVerdict verdict, String operation, LoadedModel model) {
    Location at = verdict.at();
    return new ErrorEntry(
        verdict.kind(),
        operation,
        verdict.result(),
        verdict.reason(),
        SavedProofs.stamped(verdict.proof()),
        verdict.trace().map(run -> Presets.write(model, run)).orElse(Map.of()),
        verdict.trace().map(run -> FindingEntry.traceOf(model, run)).orElse(List.of()),
        PlaceEntry.sourceOf(at, model.source().path()),
        at.line(),
        at.column(),
        at.offset(),
        at.length(),
        at.block());
  }

  public boolean isRefuted() {
    return status == InvariantVerdict.Result.REFUTED;
  }

  /** Its kind and its text, as in "division: a / b". */
  public String title() {
    return operation.isEmpty() ? kind.toString() : kind + ": " + operation;
  }

  /** A finding for each of them that is refuted. */
  public static List<FindingEntry> findingsOf(List<ErrorEntry> errors) {
    return errors.stream().filter(ErrorEntry::isRefuted).map(ErrorEntry::asFinding).toList();
  }

  public FindingEntry asFinding() {
    return new FindingEntry(
        KIND,
        "",
        List.of(),
        Map.of(),
        List.of(),
        StringUtils.capitalize(title()) + ". " + reason,
        "yes",
        initial,
        trace,
        "",
        source,
        line,
        character,
        block);
  }
}
