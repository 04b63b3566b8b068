package org.covey.api;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.Event;
import org.covey.api.request.ExportFormat;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.usecase.UseCaseRunner;
import org.covey.core.machine.Criterion;
import org.covey.core.source.InputException;
import org.covey.core.suite.CoverageSample;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.DeepTask;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.RelativePaths;
import org.covey.simulink.SimulinkOptions;

/**
 * Generates, replays and reports on suites, and writes code, for any model that the command line
 * takes. Each method blocks until its work is done, and throws a {@link CoveyException} if its
 * input is unusable.
 */
public final class Covey {
  // The command line's limits, as good as none. Larger ones overflow as nanoseconds and steps.
  private static final Duration LONGEST_BUDGET = Duration.ofHours(999_999);
  private static final long MOST_EFFORT = 999_999_999_999_999L;

  private final ProgressListener listener;
  private final BooleanSupplier cancelled;

  /** Works in silence, and to the end. */
  public Covey() {
    this(new ProgressListener() {}, () -> false);
  }

  /**
   * Both are called often, and from other threads than the caller's.
   *
   * @param listener hears progress and warnings
   * @param cancelled once it gives true, a search ends soon and keeps what it has found
   */
  public Covey(ProgressListener listener, BooleanSupplier cancelled) {
    this.listener = Objects.requireNonNull(listener);
    this.cancelled = Objects.requireNonNull(cancelled);
  }

  /** Writes a suite, as {@code covey generate} does. */
  public SuiteResult generate(GenerateRequest request) {

    return run(
        new Request.Generate(
            ModelSource.of(request.model()),
            ModelOptions.NONE.withSimulink(
                simulinkOptions(request.model(), request.parameters(), request.simulink())),
            request.suite(),
            null,
            new GoalChoice(request.criteria().stream().map(Covey::criterion).toList(), null),
            null,
            search(request.budget(), request.seed(), request.effort()),
            BigDecimal.ZERO,
            false));
  }

  private static SearchOptions search(Duration budget, long seed, long effort) {
    SearchOptions timed =
        SearchOptions.DEFAULT
            .withBudget(Collections.min(List.of(budget, LONGEST_BUDGET)))
            .withSeed(seed);
    return effort == 0 ? timed : timed.withEffort(Math.min(effort, MOST_EFFORT));
  }

  private static SimulinkOptions simulinkOptions(
      Path model, Map<String, String> parameters, SimulinkChoices choices) {
    return new SimulinkOptions(
        "",
        List.of(),
        parameters,
        "",
        choices.project().map(folder -> RelativePaths.besides(model, folder)).orElse(""),
        choices.scripts().stream().map(file -> RelativePaths.besides(model, file)).toList(),
        choices.subsystem(),
        choices.standIns());
  }

  /** Runs a suite on its model or on C code that implements it, as {@code covey run} does. */
  public SuiteResult replay(ReplayRequest request) {
    return run(Request.Run.of(ModelSource.of(request.model()), request.suite(), false));
  }

  /** Writes the HTML page for reviewers, as {@code covey report} does. */
  public SuiteResult report(ReportRequest request) {
    return run(
        new Request.Report(
            ModelSource.of(request.model()),
            ModelOptions.NONE,
            List.of(request.suite()),
            request.page(),
            BindingChoice.NONE,
            GoalChoice.NONE,
            BigDecimal.ZERO,
            false,
            false));
  }

  /**
   * Decides requirements and invariants, and looks for other defects, as {@code covey check} does.
   */
  public CheckResult check(CheckRequest request) {
    Path model = request.model();
    ModelOptions options =
        ModelOptions.NONE
            .withRanges(request.ranges())
            .withSimulink(simulinkOptions(model, request.parameters(), request.simulink()))
            .withRequirements(
                request.requirements().stream()
                    .map(file -> RelativePaths.besides(model, file))
                    .toList());
    SearchOptions search = search(request.budget(), request.seed(), request.effort());
    return SuiteResults.ofCheck(
        carryOut(new Request.Check(ModelSource.of(model), options, search, false, false)), model);
  }

  /** Decides each operation that could go wrong, as {@code covey check --errors} does. */
  public List<RunTimeError> errors(ErrorsRequest request) {
    SearchOptions search = search(request.budget(), request.seed(), request.effort());
    Result result =
        carryOut(
            new Request.Check(
                ModelSource.of(request.model()), ModelOptions.NONE, search, true, false));
    return Objects.requireNonNull(((Result.Checked) result).errors()).stream()
        .map(entry -> RunTimeError.of(entry, request.model()))
        .toList();
  }

  /** Writes the model as C, as {@code covey export --format c-code} does, and gives the files. */
  public List<Path> exportC(CodeRequest request) {
    return export(request, ExportFormat.C_CODE, "");
  }

  /** Likewise as Java, with the tests of the suite beside the model. The package may be empty. */
  public List<Path> exportJava(CodeRequest request, String packageName) {
    return export(request, ExportFormat.JAVA, Objects.requireNonNull(packageName));
  }

  private List<Path> export(CodeRequest request, ExportFormat format, String packageName) {
    Request export =
        new Request.Export(
            ModelSource.of(request.model()),
            ModelOptions.NONE,
            null,
            format,
            request.folder(),
            packageName,
            BindingChoice.NONE,
            false);
    return carryOut(export) instanceof Result.Exported done ? done.files() : List.of();
  }

  /** Replays a suite for each requirement's verdict and links, as {@code covey trace} does. */
  public List<RequirementTrace> trace(ReplayRequest request) {
    Result.Traced traced =
        (Result.Traced)
            carryOut(
                new Request.Trace(
                    ModelSource.of(request.model()),
                    ModelOptions.NONE,
                    Stream.ofNullable(request.suite()).toList(),
                    BindingChoice.NONE));
    return traced.requirements().stream()
        .map(
            each ->
                new RequirementTrace(
                    each.name(),
                    each.text(),
                    each.formula(),
                    each.status().toString(),
                    each.standing().toString(),
                    each.needsReview(),
                    each.tests(),
                    each.elements()))
        .toList();
  }

  /**
   * Records that the links of changed requirements still hold, as {@code covey review} does.
   *
   * @param requirements their names; none for all
   * @return those whose links were marked for review
   */
  public List<String> review(ReplayRequest suite, List<String> requirements) {
    Request request =
        new Request.Review(
            ModelSource.of(suite.model()),
            ModelOptions.NONE,
            suite.suite(),
            List.copyOf(requirements));
    return ((Result.Reviewed) carryOut(request)).cleared();
  }

  private static Criterion criterion(String name) {
    return Stream.of(Criterion.values())
        .filter(each -> each.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new CoveyException("'" + name + "' is not one of " + List.of(Criterion.values())));
  }

  private SuiteResult run(Request request) {

    return SuiteResults.of(carryOut(request), request.model().path());
  }

  private Result carryOut(Request request) {
    long start = System.nanoTime();
    UseCaseRunner runner =
        new UseCaseRunner(
            this::tell, cancelled::getAsBoolean, () -> Duration.ofNanos(System.nanoTime() - start));
    try {
      return DeepTask.call("Covey", () -> runner.run(request));
    } catch (InputException | InvalidRequestException e) {
      throw new CoveyException(String.valueOf(e.getMessage()));
    }
  }

  private void tell(Event event) {
    if (event instanceof Event.Advanced advanced) {
      CoverageSample now = advanced.progress();
      listener.progressed(now.covered() + now.unreachable(), now.total());
    } else if (event instanceof Event.Warned warned) {
      listener.warned(warned.problem().toString());
    } else if (event instanceof Event.Noted noted) {
      listener.warned(noted.sentence());
    }
  }
}
