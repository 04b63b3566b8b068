package org.covey.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Claim;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.Proof;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/**
 * An invariant and its verdict, as a suite records them.
 *
 * @param proof of a proved one; for an undecided one, another version's, which is not trusted
 * @param initial the free state that the trace starts from
 * @param trace for a refuted one, the held inputs whose last step breaks it
 */
public record InvariantEntry(
    String name,
    String text,
    List<String> requirements,
    InvariantVerdict.Result status,
    String reason,
    @Nullable Proof proof,
    Map<String, Object> initial,
    List<Map<String, Object>> trace,
    String source,
    int line,
    int character)
    implements PlaceEntry {

  /** The kind of a refuted invariant's {@link FindingEntry}. */
  public static final String KIND = "invariant";

  public InvariantEntry {
    proof = SavedProofs.unlessEmpty(proof);
  }

  public static InvariantEntry of(InvariantVerdict verdict, LoadedModel model) {
    Claim claim = verdict.invariant();
    return new InvariantEntry(
        claim.name(),
        claim.text(),
        claim.requirements(),
        verdict.result(),
        verdict.reason(),
        SavedProofs.stamped(verdict.proof()),
        verdict.trace().map(run -> Presets.write(model, run)).orElse(Map.of()),
        verdict.trace().map(run -> FindingEntry.traceOf(model, run)).orElse(List.of()),
        PlaceEntry.sourceOf(claim.at(), model.source().path()),
        claim.at().line(),
        claim.at().column());
  }

  InvariantEntry undecided(String why, Proof doubted) {
    return new InvariantEntry(
        name,
        text,
        requirements,
        InvariantVerdict.Result.UNDECIDED,
        why,
        doubted,
        initial,
        trace,
        source,
        line,
        character);
  }

  /** A finding for each of them that is refuted. */
  public static List<FindingEntry> findingsOf(List<InvariantEntry> invariants) {
    return invariants.stream()
        .filter(entry -> entry.status == InvariantVerdict.Result.REFUTED)
        .map(entry -> entry.asFinding(""))
        .toList();
  }

  /** One for each name. A breach in any suite outweighs a proof in another. */
  public static List<InvariantEntry> strongest(Iterable<InvariantEntry> all) {
    List<InvariantVerdict.Result> order =
        List.of(
            InvariantVerdict.Result.REFUTED,
            InvariantVerdict.Result.PROVED,
            InvariantVerdict.Result.UNDECIDED);
    Map<String, InvariantEntry> byName = new LinkedHashMap<>();
    all.forEach(
        each ->
            byName.merge(
                each.name,
                each,
                (a, b) -> order.indexOf(b.status) < order.indexOf(a.status) ? b : a));
    return List.copyOf(byName.values());
  }

  static String refutation(String name) {
    return "The invariant '" + name + "' is refuted. ";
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
