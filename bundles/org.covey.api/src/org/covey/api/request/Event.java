package org.covey.api.request;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.source.Problem;
import org.covey.core.suite.CoverageSample;
import org.covey.suite.ExperimentReport;
import org.covey.suite.RunResults;
import org.covey.suite.TestChange;
import org.covey.suite.rules.RuleChange;
import org.covey.suite.rules.RuleDifference;
import org.jspecify.annotations.Nullable;

/** What a use case tells while it runs. */
public sealed interface Event {
  /**
   * An engine has come this far.
   *
   * @param run counts from 1 in an experiment
   * @param activity the same in words, for a progress bar
   */
  record Advanced(String engine, int run, CoverageSample progress, String activity)
      implements Event {}

  /** Something is wrong in a user's file, and the work goes on. */
  record Warned(Problem problem) implements Event {}

  /** A sentence that the user should know, and that has no place in a file. */
  record Noted(String sentence) implements Event {}

  /**
   * The model is not the one that a suite was made from.
   *
   * @param tests how many the suite has
   */
  record ModelChanged(Path suite, List<RuleChange> rules, int tests) implements Event {}

  /** An update has changed the user's tests, whose files from before are kept in the folder. */
  record Revised(List<TestChange> changes, @Nullable Path backup) implements Event {}

  /** A test of a run has ended. */
  record Tested(RunResults.Test test) implements Event {}

  /** A piece of a simulation's CSV. */
  record Rows(String text) implements Event {}

  /** What a simulated model prints. */
  record Printed(String text) implements Event {}

  /** What a check finds at once, without traces or proofs. */
  record Previewed(Result.Checked found) implements Event {}

  /** The parts in which two models differ, which are known long before their behaviour. */
  record PartsCompared(List<RuleDifference> changes) implements Event {}

  /** What an experiment has found so far. */
  record Compared(ExperimentReport report) implements Event {}

  /**
   * The last event that a worker sends for a request.
   *
   * @param status the exit status that the command line would have
   * @param output what it would have printed
   * @param result null unless the status is {@link #OK} or {@link #FINDINGS}
   */
  record Done(int status, String output, List<Problem> problems, @Nullable Result result)
      implements Event {
    public static final int OK = 0;
    public static final int FINDINGS = 1;
    public static final int UNUSABLE = 2;
    public static final int CRASHED = 3;
  }
}
