package org.covey.suite;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a command learned that a replay of the tests does not show.
 *
 * @param suspects findings whose traces are to be replayed, and that count if those fail
 * @param earlierLinks those of the suites before, which tell the wording that has been reviewed
 * @param reduction how near to the least the number of tests is, or empty
 */
public record SuiteRemarks(
    List<FindingEntry> suspects,
    List<InvariantEntry> invariants,
    List<RequirementEntry> requirements,
    List<RequirementLinks> earlierLinks,
    String reduction) {
  public static final SuiteRemarks NONE = new SuiteRemarks(List.of(), List.of(), "");

  public SuiteRemarks(
      List<FindingEntry> suspects, List<InvariantEntry> invariants, String reduction) {
    this(suspects, invariants, List.of(), List.of(), reduction);
  }

  public SuiteRemarks suspecting(List<FindingEntry> more) {
    return new SuiteRemarks(
        Stream.concat(suspects.stream(), more.stream()).toList(),
        invariants,
        requirements,
        earlierLinks,
        reduction);
  }

  public SuiteRemarks withRequirements(List<RequirementEntry> verdicts) {
    return new SuiteRemarks(suspects, invariants, verdicts, earlierLinks, reduction);
  }

  /** With the links of a suite that the new one follows on from. */
  SuiteRemarks succeeding(SuiteFile earlier) {
    return new SuiteRemarks(
        suspects,
        invariants,
        requirements,
        Stream.concat(earlierLinks.stream(), earlier.traceability().stream()).toList(),
        reduction);
  }
}
