package org.covey.api.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.covey.api.request.Event;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.suite.CoverageSample;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.check.AssumptionCheck;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.suite.Justifications;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.rules.RuleChange;
import org.covey.suite.rules.RuleChanges;
import org.jspecify.annotations.Nullable;

/** What every use case needs: its model, the suites beside it, and a way to tell the user. */
record ModelContext(Request request, UseCaseRunner runner) {
  /** Kept back from a budget, for writing the results. */
  private static final Duration WRITING = Duration.ofMillis(300);

  ModelSource source() {
    return request.model();
  }

  Path path() {
    return source().path();
  }

  CancellationToken cancellation() {
    return runner.cancellation();
  }

  void send(Event event) {
    runner.listener().accept(event);
  }

  void note(String sentence) {
    send(new Event.Noted(sentence));
  }

  void warn(List<Problem> problems) {
    problems.forEach(problem -> send(new Event.Warned(problem)));
  }

  void warn(Path file, String message) {
    warn(List.of(Problem.warning(Location.of(file.toString(), 1, 1), message)));
  }

  /** The named suite, or else the one beside the model. */
  SuiteFolder folder(@Nullable Path directory) {
    if (directory != null) {
      return SuiteFolder.at(directory);
    }
    SuiteFolder spare = SuiteFolder.spareFor(path());
    return spare.exists() ? spare : SuiteFolder.besides(path());
  }

  /** Likewise for a new suite, which replaces another model's only if the user names it. */
  SuiteFolder folderToWrite(@Nullable Path directory) {
    SuiteFolder folder = folder(directory);
    if (directory != null || !folder.exists()) {
      return folder;
    }
    return folder.isOfAnother(folder.read(), path()) ? SuiteFolder.spareFor(path()) : folder;
  }

  /** Likewise for any number of them, each once. */
  List<SuiteFolder> folders(List<Path> directories) {
    return directories.isEmpty()
        ? List.of(folder(null))
        : directories.stream().map(Path::normalize).map(SuiteFolder::at).distinct().toList();
  }

  /** Loads the model with recorded options, which the request's override. */
  LoadedModel load(ModelOptions recorded) {
    return loadWith(recorded.overriddenBy(request.options()));
  }

  LoadedModel loadWith(ModelOptions options) {
    return load(source(), options);
  }

  LoadedModel load(ModelSource model, ModelOptions options) {
    return reported(ModelLoader.load(model, options));
  }

  /** Throws a {@link CancellationException} if the token is cancelled meanwhile. */
  LoadedModel loadUnless(CancellationToken cancellation) {
    ModelOptions options = ModelOptions.NONE.overriddenBy(request.options());
    return reported(ModelLoader.load(source(), options, cancellation));
  }

  private LoadedModel reported(LoadedModel loaded) {
    warn(loaded.warnings());
    warn(AssumptionCheck.require(loaded.machine()).stream().toList());
    return loaded;
  }

  /** Warns of each justification whose goal is gone, has changed or is covered. */
  void reviewJustifications(LoadedModel loaded, SuiteFile suite) {
    List<Verdict> verdicts = suite.goals().stream().map(goal -> goal.verdict(path())).toList();
    warn(Justifications.read(path()).review(loaded, verdicts).problems());
  }

  /**
   * Tells how the model differs from the one that a suite was made from, if it does; returns the
   * rules.
   */
  List<RuleChange> tellChanges(SuiteFolder folder, SuiteFile recorded, LoadedModel model) {
    if (recorded.model().hasFilesOf(model) || !RuleChanges.canTell(recorded, model)) {
      return List.of();
    }
    List<RuleChange> rules = RuleChanges.of(folder, recorded, model);
    send(new Event.ModelChanged(folder.path(), rules, recorded.tests().size()));
    return rules;
  }

  /** Starting Java and loading the model count against a budget, up to half of it. */
  Duration timeLeft(Duration budget) {
    Duration left = budget.minus(runner.elapsed().get()).minus(WRITING);
    return Collections.max(List.of(left, budget.dividedBy(2)));
  }

  SearchOptions inTimeLeft(SearchOptions search) {
    return search.withBudget(timeLeft(search.budget()));
  }

  EngineProgress progress(SearchOptions search) {
    return now -> advance(search.engine(), 1, "", now);
  }

  void advance(EngineKind engine, int run, String prefix, CoverageSample now) {
    String activity =
        String.format(
            Locale.ROOT,
            "%s%.0f s: %d of %d goals covered, %d unreachable",
            prefix,
            now.seconds(),
            now.covered(),
            now.total(),
            now.unreachable());
    send(new Event.Advanced(engine.toString(), run, now, activity));
  }

  /** Refuses to write over a file that the use case reads. */
  static void requireDistinct(Path out, Path read) {
    if (isSame(out, read)) {
      throw new InvalidRequestException(
          "%s would replace %s; choose another file".formatted(Setting.OUT, read));
    }
  }

  /** Refuses to write over a file of the user's unasked. */
  static void requireOwn(@Nullable Path out, OwnFiles.Sign ours, boolean force) {
    if (out != null && !force) {
      OwnFiles.requireReplaceable(out, ours);
    }
  }

  static boolean isSame(Path one, Path other) {
    try {
      return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
    } catch (IOException e) {
      throw FileErrors.reading(one, e);
    }
  }
}
