package org.covey.api.request;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.covey.core.source.Setting;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.log.LogTiming;
import org.covey.suite.TestChange;
import org.jspecify.annotations.Nullable;

/**
 * A use case, with all that its user has chosen. Where a suite's folder is null or none is given,
 * it is the one beside the model.
 */
public sealed interface Request {
  ModelSource model();

  /** Overrides the options that a suite records, and the settings beside the model. */
  ModelOptions options();

  /**
   * Writes a suite, and gives a {@link Result.SuiteWritten} or a {@link Result.TestsFailed}.
   *
   * @param extend a suite whose tests are kept as they are
   * @param expectEnds whether only the last step of each hold is checked; null for as before
   * @param leastPercent the coverage that each criterion needs to pass
   * @param confirm whether the suite is then run on the code as the user's compiler builds it
   */
  record Generate(
      ModelSource model,
      ModelOptions options,
      @Nullable Path out,
      @Nullable Path extend,
      GoalChoice goals,
      @Nullable Boolean expectEnds,
      SearchOptions search,
      BigDecimal leastPercent,
      boolean confirm)
      implements Request {}

  /** Merges suites into a smaller one, and gives what {@link Generate} does. */
  record Reduce(
      ModelSource model,
      ModelOptions options,
      List<Path> suites,
      @Nullable Path out,
      GoalChoice goals,
      SearchOptions search,
      BigDecimal leastPercent)
      implements Request {}

  /**
   * Runs a suite on the model, on code that implements it or on a command, and gives a {@link
   * Result.Replayed}.
   *
   * @param update whether what the model does now becomes the expected values
   * @param leastPercent null for any; a run on a command measures the model's coverage only if this
   *     or the goals are chosen
   * @param force whether a file that Covey did not write may be replaced
   */
  record Run(
      ModelSource model,
      ModelOptions options,
      @Nullable Path suite,
      boolean update,
      BindingChoice code,
      @Nullable ExternalCommand against,
      GoalChoice goals,
      @Nullable BigDecimal leastPercent,
      @Nullable Path junit,
      @Nullable Path results,
      boolean force)
      implements Request {
    public static Run of(ModelSource model, @Nullable Path suite, boolean update) {
      return new Run(
          model,
          ModelOptions.NONE,
          suite,
          update,
          BindingChoice.NONE,
          null,
          GoalChoice.NONE,
          null,
          null,
          null,
          false);
    }
  }

  /**
   * Runs a suite as {@link Run} does, and writes what bound code or a command gives in each step to
   * a {@link org.covey.suite.recording.RecordingFile} for each test.
   */
  record RecordedRun(Run run, Path recordings) implements Request {
    @Override
    public ModelSource model() {
      return run.model();
    }

    @Override
    public ModelOptions options() {
      return run.options();
    }
  }

  /**
   * Updates a suite, as {@link Run} can, but asks first if that would replace what a person wrote:
   * it then gives a {@link Result.UpdateProposed}, and otherwise a {@link Result.SuiteUpdated}.
   *
   * @param accepted the changes that the user has agreed to; null if the user has not been asked
   */
  record Update(
      ModelSource model,
      ModelOptions options,
      @Nullable Path suite,
      @Nullable List<TestChange> accepted)
      implements Request {}

  /** Scores suites as one, and gives a {@link Result.Scored} or a {@link Result.Unscored}. */
  record Mutate(
      ModelSource model,
      ModelOptions options,
      List<Path> suites,
      GoalChoice goals,
      SearchOptions search,
      BigDecimal leastPercent)
      implements Request {}

  /**
   * Writes an HTML page from a replay of the suites, and gives a {@link Result.Reported}.
   *
   * @param errors whether every run-time error is decided and shown too
   */
  record Report(
      ModelSource model,
      ModelOptions options,
      List<Path> suites,
      @Nullable Path page,
      BindingChoice code,
      GoalChoice goals,
      BigDecimal leastPercent,
      boolean errors,
      boolean force)
      implements Request {}

  /**
   * Looks for the model's defects, and gives a {@link Result.Checked}.
   *
   * @param search of which only the budget, the effort and the seed matter
   * @param errors whether every run-time error is decided too
   * @param preview whether an {@link Event.Previewed} is worth working out first
   */
  record Check(
      ModelSource model,
      ModelOptions options,
      SearchOptions search,
      boolean errors,
      boolean preview)
      implements Request {
    public static final Duration USUAL_BUDGET = Duration.ofSeconds(20);

    /** The usual check, with run-time errors. */
    public static Check forErrors(ModelSource model) {
      return new Check(
          model, ModelOptions.NONE, SearchOptions.DEFAULT.withBudget(USUAL_BUDGET), true, true);
    }

    /** The usual check, with a preview for one who watches it. */
    public static Check previewed(ModelSource model) {
      return new Check(
          model, ModelOptions.NONE, SearchOptions.DEFAULT.withBudget(USUAL_BUDGET), false, true);
    }
  }

  /**
   * Writes a row for each step, and gives a {@link Result.Simulated}.
   *
   * @param inputs null for each input nearest to zero
   * @param out null for {@link Event.Rows}
   * @param feedback whether a column shows each guard's terms and their distances
   */
  record Simulate(
      ModelSource model,
      ModelOptions options,
      @Nullable Path inputs,
      long mostSteps,
      @Nullable Path out,
      boolean feedback,
      boolean force)
      implements Request {}

  /**
   * Records why a goal needs no test, and gives a {@link Result.Justified}.
   *
   * @param reason null to take the justification back
   */
  record Justify(
      ModelSource model,
      ModelOptions options,
      @Nullable Path suite,
      String goal,
      @Nullable String reason)
      implements Request {
    public Justify {
      if (reason != null && reason.isBlank()) {
        throw new InvalidRequestException(
            "%s must say why the goal needs no test".formatted(Setting.REASON));
      }
    }
  }

  /** Gives a {@link Result.Justifiable}. */
  record ListJustifications(ModelSource model, ModelOptions options, @Nullable Path suite)
      implements Request {}

  /** Replays the suites for their links to requirements, and gives a {@link Result.Traced}. */
  record Trace(ModelSource model, ModelOptions options, List<Path> suites, BindingChoice code)
      implements Request {}

  /**
   * Clears the marks on the links of changed requirements, and gives a {@link Result.Reviewed}.
   *
   * @param names none for all
   */
  record Review(ModelSource model, ModelOptions options, @Nullable Path suite, List<String> names)
      implements Request {}

  /** Drafts a binding, or checks the one that exists, and gives a {@link Result.Bound}. */
  record Bind(ModelSource model, ModelOptions options, Path code, @Nullable Path binding)
      implements Request {}

  /**
   * Writes a C file's settings, and a driver if it needs one, and gives a {@link Result.SetUp}.
   *
   * @param project null for the enclosing project or repository
   * @param compileCommands null for the project's own compilation database, if it has one
   * @param force whether the settings that the file has are replaced, and not added to
   */
  record SetUp(
      ModelSource model,
      ModelOptions options,
      @Nullable Path project,
      @Nullable Path compileCommands,
      boolean force)
      implements Request {}

  /**
   * Converts the model, or the requirements that stand in its place, to Covey's text, and gives a
   * {@link Result.Exported}.
   *
   * @param components those of FRET whose requirements are wanted; none for all
   */
  record Import(
      ModelSource model, ModelOptions options, Path out, List<String> components, boolean force)
      implements Request {}

  /**
   * Gives a {@link Result.Exported}.
   *
   * @param suite if null, a spreadsheet holds the model's tables
   */
  record Export(
      ModelSource model,
      ModelOptions options,
      @Nullable Path suite,
      ExportFormat format,
      Path out,
      String javaPackage,
      BindingChoice code,
      boolean force)
      implements Request {}

  /**
   * Compares the model with a later version of any kind, and gives a {@link Result.Diffed}.
   *
   * @param out a folder for the inputs on which they part; null for none
   */
  record Diff(
      ModelSource model,
      ModelOptions options,
      ModelSource changed,
      ModelOptions changedOptions,
      BindingChoice code,
      PairingChoice names,
      SearchOptions search,
      @Nullable Path out)
      implements Request {}

  /** Judges at least one log by files of requirements, and gives a {@link Result.Monitored}. */
  record Monitor(List<Path> logs, List<Path> requirements, LogTiming timing) implements Request {
    /** There is none, so its first log stands for it. */
    @Override
    public ModelSource model() {
      return ModelSource.of(logs.get(0));
    }

    @Override
    public ModelOptions options() {
      return ModelOptions.NONE;
    }
  }

  /**
   * Adds each log to the suite as a test, and gives a {@link Result.LogsAdded}.
   *
   * @param name empty for that of the log
   * @param fill whether the outputs that a log lacks are to expect what the model does
   */
  record AddLogs(
      ModelSource model,
      ModelOptions options,
      @Nullable Path suite,
      List<Path> logs,
      String name,
      LogChoice choice,
      boolean fill)
      implements Request {}

  /** Compares engines over seeded runs, and gives a {@link Result.Compared}. */
  record Compare(
      ModelSource model,
      ModelOptions options,
      List<EngineKind> engines,
      int runs,
      @Nullable Path out,
      GoalChoice goals,
      SearchOptions search)
      implements Request {}
}
