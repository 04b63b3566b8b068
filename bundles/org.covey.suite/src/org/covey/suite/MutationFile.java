package org.covey.suite;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.covey.core.suite.Proof;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code mutants.json}, which {@code covey mutate} writes into a suite's folder.
 *
 * @param checksum of the model that was mutated
 * @param fingerprint of the model, its options and the tests
 * @param full the score of all the tests
 * @param reduced the score of as few of them as keep their coverage
 * @param requirements null unless the model has requirements with a formula
 */
public record MutationFile(
    int format,
    String checksum,
    String fingerprint,
    Score full,
    Score reduced,
    List<Mutant> mutants,
    @Nullable RequirementScore requirements) {
  public MutationFile {
    // What a file leaves out is read as an empty record.
    requirements =
        requirements == null || (requirements.asked().isEmpty() && requirements.refuted().isEmpty())
            ? null
            : requirements;
  }

  public MutationFile with(RequirementScore score) {
    return new MutationFile(format, checksum, fingerprint, full, reduced, mutants, score);
  }

  public static final String NAME = "mutants.json";

  /** How many mutants some tests kill, of those that are neither equivalent nor justified. */
  public record Score(List<String> tests, int killed, int killable) {
    public double percent() {
      return killable == 0 ? 100 : 100.0 * killed / killable;
    }

    public boolean isBelow(BigDecimal percent) {
      return BigDecimal.valueOf(100L * killed)
              .compareTo(percent.multiply(BigDecimal.valueOf(killable)))
          < 0;
    }
  }

  /** What became of a mutant. */
  public enum Fate {
    KILLED,
    /** Proved to give the original's outputs in every run. */
    EQUIVALENT,
    /** The user gave a reason to leave it. */
    JUSTIFIED,
    SURVIVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A mutant at its place in the model.
   *
   * @param label the text and what the mutant makes of it
   * @param reason the proof of equivalence, or what is known of a survivor
   * @param tests those that kill it
   */
  public record Mutant(
      String id,
      String label,
      String source,
      int line,
      int character,
      int offset,
      int length,
      Fate status,
      String reason,
      @Nullable Proof proof,
      List<String> tests)
      implements PlaceEntry {
    public Mutant {
      proof = SavedProofs.unlessEmpty(proof);
    }

    Mutant surviving(String why) {
      return new Mutant(
          id, label, source, line, character, offset, length, Fate.SURVIVED, why, null, tests);
    }
  }

  public static Optional<MutationFile> readFrom(SuiteFolder folder) {
    return VersionedJson.readIfPresent(folder.path().resolve(NAME), MutationFile.class)
        .map(SavedProofs::sifted);
  }

  /** With the scores changed by as many mutants as are no longer equivalent. */
  MutationFile with(List<Mutant> others) {
    int more =
        withStatus(Fate.EQUIVALENT).size()
            - (int) others.stream().filter(each -> each.status() == Fate.EQUIVALENT).count();
    UnaryOperator<Score> widened =
        score -> new Score(score.tests(), score.killed(), score.killable() + more);
    return new MutationFile(
        format,
        checksum,
        fingerprint,
        widened.apply(full),
        widened.apply(reduced),
        others,
        requirements);
  }

  public List<Mutant> withStatus(Fate status) {
    return mutants.stream().filter(mutant -> mutant.status() == status).toList();
  }
}
