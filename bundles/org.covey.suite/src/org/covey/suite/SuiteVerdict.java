package org.covey.suite;

import com.google.common.collect.Streams;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.RequirementVerdict;

/**
 * Whether a suite passes, and why not. The command line, the Java API, the IDE and every report ask
 * here, and decide nothing themselves.
 *
 * @param findings with the warnings, which fail nothing
 * @param shortfalls what the suite lacks, in a few words each
 * @param undecidedInvariants how many are neither proved nor refuted, which fails nothing
 * @param openRequirements what is left open of the requirements, in a few words each
 */
public record SuiteVerdict(
    List<FindingEntry> findings,
    long failedTests,
    List<String> shortfalls,
    DeadShare deadShare,
    long undecidedInvariants,
    List<String> openRequirements) {
  /** For work that judges nothing. */
  public static final SuiteVerdict NONE = ofFindings(List.of());

  /** For a model that was checked without a suite. */
  public static SuiteVerdict ofFindings(List<FindingEntry> findings) {
    return of(findings, false, 0, Map.of(), BigDecimal.ZERO);
  }

  /**
   * For a suite as it was written. A model without goals needs no tests, until coverage is asked of
   * it.
   */
  public static SuiteVerdict ofWritten(
      List<FindingEntry> findings, long tests, Map<Criterion, Tally> tallies, BigDecimal least) {
    return of(findings, tests == 0 && least.signum() > 0, 0, tallies, least);
  }

  /** For a suite as its file records it, without running its tests. */
  public static SuiteVerdict of(SuiteFile suite) {
    return ofWritten(
            suite.allFindings(),
            suite.tests().size(),
            Tally.byCriterion(suite.goals()),
            BigDecimal.ZERO)
        .withInvariants(suite.invariants())
        .withRequirements(TraceEntry.of(Traceability.of(suite)));
  }

  /** For tests that were run. A least coverage of zero asks for none. */
  public static SuiteVerdict ofRun(
      List<FindingEntry> findings,
      long tests,
      long failed,
      Map<Criterion, Tally> tallies,
      BigDecimal least) {
    return of(findings, tests == 0, failed, tallies, least);
  }

  private static SuiteVerdict of(
      List<FindingEntry> findings,
      boolean lacksTests,
      long failed,
      Map<Criterion, Tally> tallies,
      BigDecimal least) {
    DeadShare dead = DeadShare.of(tallies);
    List<String> shortfalls = new ArrayList<>();
    if (lacksTests) {
      shortfalls.add("there are no tests");
    }
    if (least.signum() > 0 && dead.total() == 0) {
      shortfalls.add("there are no goals to cover");
    } else if (least.signum() > 0 && dead.isMost()) {
      shortfalls.add(dead + " without a justification");
    }
    String low =
        tallies.entrySet().stream()
            .filter(each -> !each.getValue().reaches(least))
            .map(each -> each.getKey().toString())
            .collect(Collectors.joining(", "));
    if (!low.isEmpty()) {
      shortfalls.add("coverage is below " + least.toPlainString() + "% for " + low);
    }
    return new SuiteVerdict(findings, failed, shortfalls, dead, 0, List.of());
  }

  public SuiteVerdict withInvariants(List<InvariantEntry> invariants) {
    long undecided =
        invariants.stream()
            .filter(each -> each.status() == InvariantVerdict.Result.UNDECIDED)
            .count();
    return new SuiteVerdict(
        findings, failedTests, shortfalls, deadShare, undecided, openRequirements);
  }

  /** A violated one is among the findings already. What else they lack fails nothing. */
  public SuiteVerdict withRequirements(List<TraceEntry> traced) {
    List<TraceEntry> unfailed =
        traced.stream().filter(each -> each.standing() != Standing.FAILED).toList();
    Stream<String> open =
        Streams.concat(
            requirements(
                unfailed,
                each -> each.status() == RequirementVerdict.Result.UNDECIDED,
                " undecided"),
            requirements(
                unfailed, each -> each.status() == RequirementVerdict.Result.VACUOUS, " vacuous"),
            requirements(unfailed, TraceEntry::needsReview, " to review"));
    return new SuiteVerdict(
        findings, failedTests, shortfalls, deadShare, undecidedInvariants, open.toList());
  }

  private static Stream<String> requirements(
      List<TraceEntry> all, Predicate<TraceEntry> which, String what) {
    return ifAny(all.stream().filter(which).count(), "requirement", what);
  }

  /** A disagreement with the compiler fails the suite. */
  public SuiteVerdict withConfirmation(Confirmation confirmation) {
    List<FindingEntry> all =
        Stream.concat(findings.stream(), confirmation.findings().stream()).toList();
    return new SuiteVerdict(
        all, failedTests, shortfalls, deadShare, undecidedInvariants, openRequirements);
  }

  public SuiteVerdict withFailedTests(long count) {
    return new SuiteVerdict(
        findings, count, shortfalls, deadShare, undecidedInvariants, openRequirements);
  }

  public boolean passed() {
    return objections().isEmpty();
  }

  /** Why it does not pass, in a few words each, the gravest first. */
  public List<String> objections() {
    List<FindingEntry> defects = defects();
    long faults = defects.stream().filter(FindingEntry::isFault).count();
    long refuted = defects.stream().filter(each -> each.kind().equals(InvariantEntry.KIND)).count();
    long violated =
        defects.stream().filter(each -> each.kind().equals(RequirementEntry.KIND)).count();
    long disputed = defects.stream().filter(each -> each.kind().equals(Confirmation.KIND)).count();
    return Streams.concat(
            ifAny(disputed, "disagreement", " with the compiler"),
            ifAny(faults, "fault", " found"),
            ifAny(violated, "requirement", " violated"),
            ifAny(refuted, "invariant", " refuted"),
            ifAny(defects.size() - faults - violated - refuted - disputed, "defect", " found"),
            ifAny(failedTests, "test", " failed"),
            shortfalls.stream())
        .toList();
  }

  private static Stream<String> ifAny(long count, String noun, String what) {
    return count == 0 ? Stream.empty() : Stream.of(ReportPhrases.count(count, noun) + what);
  }

  /** Whether the numbers of passed and failed tests say all that the {@link #outcome} does. */
  public boolean isToldByTests() {
    return defects().isEmpty() && shortfalls.isEmpty() && reservations().isEmpty();
  }

  /** The findings that fail it. */
  public List<FindingEntry> defects() {
    return findings.stream().filter(each -> !each.isWarning()).toList();
  }

  /** What was left open, so that a pass says nothing of it; in a few words each. */
  public List<String> reservations() {
    long unchecked =
        findings.stream().filter(each -> each.kind().equals(FindingEntry.UNCHECKED)).count();
    return Streams.concat(
            openRequirements.stream(),
            ifAny(undecidedInvariants, "invariant", " undecided"),
            ifAny(unchecked, "check", " left open"))
        .toList();
  }

  /** "Passed" with any reservations, or "Failed: " and the objections. */
  public String outcome() {
    if (!passed()) {
      return "Failed: " + String.join("; ", objections());
    }
    return reservations().isEmpty()
        ? "Passed"
        : "Passed, with " + String.join(" and ", reservations());
  }

  /** A sentence to stand before all else if much of the model is dead, and otherwise empty. */
  public String deadNotice() {
    return deadShare.isMuch() ? "Much of the model is dead: " + deadShare + "." : "";
  }

  /** What is likely to be behind the {@link #deadNotice}. */
  public List<FindingEntry> deadCauses() {
    return findings.stream()
        .filter(each -> deadShare.isMuch() && each.kind().equals(FindingEntry.DEAD_CODE))
        .toList();
  }
}
