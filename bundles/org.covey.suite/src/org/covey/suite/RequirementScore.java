package org.covey.suite;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which planted faults the requirements would notice, as {@code mutants.json} records it. The lists
 * of mutants have their ids, and leave out the equivalent and the justified ones.
 *
 * @param asked the requirements with a formula that the model is not known to violate
 * @param refuted those that it violates, which would seem to notice nearly every fault
 * @param noticed for each mutant that violates some in a run where the model does not, which
 * @param unnoticed those that are proved to violate none in any run
 * @param undecided those for which neither was found
 * @param provedBy the {@link ProverVersion} that says so
 */
public record RequirementScore(
    List<String> asked,
    List<String> refuted,
    Map<String, List<String>> noticed,
    List<String> unnoticed,
    List<String> undecided,
    String provedBy) {

  /** What another version of Covey proved is undecided again. */
  RequirementScore sifted() {
    return provedBy.equals(ProverVersion.current())
        ? this
        : new RequirementScore(
            asked,
            refuted,
            noticed,
            List.of(),
            Stream.concat(unnoticed.stream(), undecided.stream()).toList(),
            provedBy);
  }

  public int total() {
    return noticed.size() + unnoticed.size() + undecided.size();
  }

  /** How many mutants were seen to violate the requirement. */
  public long noticedBy(String requirement) {
    return noticed.values().stream().filter(names -> names.contains(requirement)).count();
  }

  /** For example {@code 40 of 90 noticed, 48 proved unnoticed, 2 undecided}. */
  @Override
  public String toString() {
    return "%s of %s noticed, %s proved unnoticed%s"
        .formatted(
            noticed.size(),
            total(),
            unnoticed.size(),
            undecided.isEmpty() ? "" : ", " + undecided.size() + " undecided");
  }
}
