package org.covey.api.request;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Problem;
import org.covey.core.suite.Status;
import org.covey.frontend.log.LogVerdicts;
import org.covey.suite.ClaimEntry;
import org.covey.suite.Confirmation;
import org.covey.suite.ElementEntry;
import org.covey.suite.ErrorEntry;
import org.covey.suite.ExperimentReport;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.Justification;
import org.covey.suite.MutationFile;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.covey.suite.TestChange;
import org.covey.suite.TestEntry;
import org.covey.suite.TraceEntry;
import org.covey.suite.log.SignalSource;
import org.covey.suite.rules.RuleChange;
import org.covey.suite.rules.RuleDifference;
import org.jspecify.annotations.Nullable;

/** What a {@link Request} gave. Unusable input gives no result, but an exception. */
public sealed interface Result {
  /** Whether nothing was found that should fail a build. */
  default boolean passed() {
    return verdict().passed();
  }

  /** On the suite or the model, if the request judges one. */
  default SuiteVerdict verdict() {
    return SuiteVerdict.NONE;
  }

  /**
   * A suite was generated or reduced.
   *
   * @param kept how many of the first tests were there before, and stayed as they were
   * @param replayed how many tests the suites that went in had
   * @param outdated those of them whose proofs are of another model
   * @param failing the user's tests that stay in the suite though they fail
   * @param backup where the suite from before, or a part of it, is kept
   * @param backupReason a sentence that the backup's name ends
   * @param reduction how near to the least the number of tests is, or empty
   */
  record SuiteWritten(
      Path folder,
      List<TestEntry> tests,
      int kept,
      int replayed,
      List<Path> outdated,
      List<RunResults.Test> failing,
      @Nullable Path backup,
      String backupReason,
      CoverageSummary coverage,
      String reduction,
      Confirmation confirmation,
      boolean cancelled)
      implements Result {
    @Override
    public SuiteVerdict verdict() {
      return SuiteVerdict.ofWritten(
              coverage.findings(), tests.size(), coverage.tallies(), coverage.leastPercent())
          .withFailedTests(failing.size())
          .withConfirmation(confirmation)
          .withInvariants(coverage.invariants())
          .withRequirements(coverage.requirements());
    }
  }

  /** Nothing was written, since tests that were to be kept fail. */
  record TestsFailed(List<FailingSuite> suites) implements Result {
    @Override
    public boolean passed() {
      return false;
    }
  }

  /** The failed tests of a folder, and the files among them that its suite does not list. */
  record FailingSuite(Path folder, List<RunResults.Test> tests, List<String> unlisted) {}

  /** It was cancelled with nothing to keep; the text says so, or is empty. */
  record Cancelled(String outcome) implements Result {
    @Override
    public boolean passed() {
      return false;
    }
  }

  /**
   * A suite was run.
   *
   * @param coverage null if none was measured
   * @param ofCode whether a model's suite ran on code that implements it
   * @param changedRules the model's rules that are not as they were when the suite was made
   */
  record Replayed(
      RunResults run,
      @Nullable CoverageSummary coverage,
      boolean updated,
      boolean ofCode,
      List<RuleChange> changedRules,
      SuiteVerdict verdict)
      implements Result {}

  /** Nothing was written, as the user must first see these changes to handwritten tests. */
  record UpdateProposed(List<TestChange> changes) implements Result {}

  /**
   * A suite was updated; the files of the user's that changed are kept in the folder, if any did.
   */
  record SuiteUpdated(@Nullable Path backup) implements Result {}

  /** The mutants' fates, as they were written into the first suite's folder. */
  record Scored(MutationFile mutation, BigDecimal leastPercent, SuiteVerdict verdict)
      implements Result {}

  /** Only tests that pass can be scored. */
  record Unscored(List<String> failures) implements Result {
    @Override
    public boolean passed() {
      return false;
    }
  }

  /** A page was written. */
  record Reported(
      Path page,
      Path subject,
      List<RunResults.Test> tests,
      Map<Criterion, Tally> tallies,
      SuiteVerdict verdict)
      implements Result {}

  /**
   * The model's defects, among which are its refuted invariants and its run-time errors.
   *
   * @param errors null if they were not looked for
   */
  record Checked(
      List<FindingEntry> findings,
      List<ClaimEntry> assumptions,
      List<InvariantEntry> invariants,
      List<RequirementEntry> requirements,
      @Nullable List<ErrorEntry> errors)
      implements Result {
    /** Of a check that has found nothing yet. */
    public static final Checked NOTHING = of(List.of());

    /** For a check that did not look for run-time errors. */
    public static final String CAVEAT =
        "Not looked for: run-time errors, such as a division by zero.";

    /** With findings alone. */
    public static Checked of(List<FindingEntry> findings) {
      return new Checked(findings, List.of(), List.of(), List.of(), null);
    }

    /** What was not looked for, so that finding nothing says nothing of it. */
    public List<String> notChecked() {
      return errors == null ? List.of("run-time errors") : List.of();
    }

    @Override
    public SuiteVerdict verdict() {
      return SuiteVerdict.ofFindings(findings);
    }
  }

  /** Every row was written; the problems are what went wrong on the way. */
  record Simulated(List<Problem> problems) implements Result {
    @Override
    public boolean passed() {
      return problems.stream().noneMatch(Problem::isError);
    }
  }

  /** The file of justifications was changed. */
  record Justified(Path file, String goal, boolean removed) implements Result {}

  /** A model's justifications, and the goals that no test covers and that have none. */
  record Justifiable(List<Justification> justifications, List<OpenGoal> open) implements Result {}

  /** Each requirement in natural order, and the elements of the subject that have none. */
  record Traced(
      Path subject,
      List<TraceEntry> requirements,
      List<ElementEntry> unlinked,
      SuiteVerdict verdict)
      implements Result {}

  /** The requirements whose links are no longer marked for review in that suite. */
  record Reviewed(Path folder, List<String> cleared) implements Result {}

  /** A goal that could be justified. */
  record OpenGoal(String id, String label, Status status) {}

  /**
   * A binding was checked.
   *
   * @param drafted whether it was written just now
   * @param settings where the options for the code were saved, if they were
   * @param errors how many things in it are left to mend
   */
  record Bound(Path binding, boolean drafted, @Nullable Path settings, long errors)
      implements Result {
    @Override
    public boolean passed() {
      return errors == 0;
    }
  }

  /**
   * Files were written.
   *
   * @param buildCommand for a harness, else empty
   * @param tests for results, the tests that were run for them; else null
   */
  record Exported(
      List<Path> files,
      String buildCommand,
      @Nullable List<RunResults.Test> tests,
      SuiteVerdict verdict)
      implements Result {
    public Exported(List<Path> files, String buildCommand) {
      this(files, buildCommand, null, SuiteVerdict.NONE);
    }

    public Exported(List<Path> files) {
      this(files, "");
    }
  }

  /**
   * A C file was set up, as far as that was possible.
   *
   * @param choices what was chosen, a line each
   * @param missing all that still keeps the file from being tested
   */
  record SetUp(List<Path> files, List<String> choices, List<Problem> missing) implements Result {
    @Override
    public boolean passed() {
      return missing.isEmpty();
    }
  }

  /**
   * Two models were compared.
   *
   * @param changes null if one is code and the other is not, so that their parts cannot be matched
   * @param notes on what was guessed, narrowed or left out
   * @param mismatches why they are not alike, whatever their runs show
   * @param files the traces that were written
   */
  record Diffed(
      @Nullable List<RuleDifference> changes,
      List<String> notes,
      List<String> mismatches,
      BehaviourDiff behaviour,
      List<Path> files)
      implements Result {
    @Override
    public boolean passed() {
      return mismatches.isEmpty() && behaviour.status() == BehaviourDiff.Likeness.ALIKE;
    }

    public String verdictInWords() {
      return switch (behaviour.status()) {
            case ALIKE ->
                passed() ? "They behave alike. " : "Apart from the mismatches, they behave alike. ";
            case DIFFERENT -> "They behave differently. ";
            case UNDECIDED -> "Whether they behave alike is undecided: ";
          }
          + behaviour.reason();
    }
  }

  /**
   * The test that was made from a log, and how it fares on the model.
   *
   * @param period null if the log has no times
   */
  record AddedLog(
      Path log,
      Path file,
      @Nullable BigDecimal period,
      List<SignalSource> signals,
      RunResults.Test test) {}

  /** Logs were added to a suite, even those that the model fails. */
  record LogsAdded(List<AddedLog> logs) implements Result {
    @Override
    public boolean passed() {
      return logs.stream().allMatch(log -> log.test().passed());
    }
  }

  /** Logs were judged. */
  record Monitored(List<LogVerdicts> logs) implements Result {
    @Override
    public boolean passed() {
      return logs.stream().allMatch(LogVerdicts::passed);
    }
  }

  /** Every finished run of an experiment, and the folder that they were written to if any. */
  record Compared(ExperimentReport report, @Nullable Path folder) implements Result {}
}
