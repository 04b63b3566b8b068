package org.covey.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;
import org.covey.core.suite.CoverageSample;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.DeepTask;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;

/**
 * Keeps a run's clock. Each phase works on a thread of its own, while the caller's thread reports
 * progress and ends the phase when time is up, so no engine looks at the time.
 */
final class PhaseSupervisor {
  private static final long POLL_MILLIS = 10;
  private static final double REPORT_SECONDS = 0.1;

  /** Tests are replayed once for their coverage, and again when their outputs are written. */
  private static final int REPLAYS = 2;

  private final long started = System.nanoTime();
  private final EngineProgress progress;
  private final CancellationToken cancellation;
  private final double budget;
  private final List<CoverageSample> curve = new ArrayList<>();
  private volatile ResultStore.Tally tally = new ResultStore.Tally(0, 0, 0);
  private final WorkBudget search;
  private final int goals;
  private double reported = -REPORT_SECONDS;
  private boolean cancelled;

  PhaseSupervisor(
      SearchOptions options,
      EngineProgress progress,
      CancellationToken cancellation,
      WorkBudget search,
      int goals) {
    this.goals = goals;
    this.progress = progress;
    this.cancellation = cancellation;
    this.search = search;
    budget =
        options.effort().isPresent() ? Double.POSITIVE_INFINITY : options.budget().toMillis() / 1e3;
  }

  /** A result store that takes over from another counts once it has caught up. */
  synchronized void record(ResultStore.Tally now) {
    if (now.covered() >= tally.covered() && now.unreachable() >= tally.unreachable()) {
      boolean moved =
          curve.isEmpty()
              || now.covered() > tally.covered()
              || now.unreachable() > tally.unreachable();
      tally = now;
      if (moved) {
        curve.add(sample());
      }
    }
  }

  /** Work that cannot be cut short. */
  <T> T prepare(Callable<T> work) {
    return DeepTask.start("covey-compile", work).result();
  }

  /** Work that ends by a share of the budget, and is left behind if it does not. */
  void search(WorkBudget workBudget, double share, Runnable engine) {
    search(workBudget, () -> share, engine);
  }

  /** The same for a search that only reduction follows, which leaves that no more than it needs. */
  void searchToTheEnd(WorkBudget workBudget, Runnable engine) {
    search(workBudget, this::shareBeforeReduction, engine);
  }

  private double shareBeforeReduction() {
    double kept =
        Tuning.LEAST_KEPT_FOR_REDUCTION
            + Tuning.REDUCTION_PER_REPLAY * tally.replaySeconds() / budget;
    return Math.max(Tuning.ALL_SEARCH, Tuning.ALL_REDUCTION - kept);
  }

  /** How long a replay may take before it is worth shortening tests early. */
  double affordableReplaySeconds() {
    return budget * Tuning.AFFORDABLE_REPLAY_SHARE;
  }

  private void search(WorkBudget workBudget, DoubleSupplier share, Runnable engine) {
    DeepTask<?> task = DeepTask.start("covey-search", engine);
    watch(task, workBudget, () -> deadline(share.getAsDouble()), Tuning.GRACE_SECONDS);
    workBudget.stop();
  }

  /** Work that is asked to end by a share of the budget, and is waited for. */
  void complete(WorkBudget workBudget, double share, Runnable work) {
    DeepTask<?> task = DeepTask.start("covey-search", work);
    watch(task, workBudget, () -> deadline(share), Double.POSITIVE_INFINITY);
  }

  <T> T reduce(WorkBudget workBudget, Callable<T> reduction) {
    DeepTask<T> task = DeepTask.start("covey-reduce", reduction);
    double enough = seconds() + Math.max(seconds(), budget * Tuning.LEAST_REDUCTION_SHARE);
    double end = Math.min(enough, deadline(Tuning.ALL_REDUCTION));
    watch(task, workBudget, () -> end, Double.POSITIVE_INFINITY);
    return task.result();
  }

  /** Leaves time to replay the tests in the interpreter, and to write the suite. */
  private double deadline(double share) {
    double finishing = REPLAYS * tally.replaySeconds() + goals * Tuning.WRITING_SECONDS_PER_GOAL;
    return budget * share - Math.min(budget * Tuning.MOST_FINISHING_SHARE, finishing);
  }

  private void watch(
      DeepTask<?> task, WorkBudget workBudget, DoubleSupplier deadline, double grace) {
    double abandonAt = Double.POSITIVE_INFINITY;
    try {
      do {
        cancelled |= cancellation.isCancelled() || Thread.currentThread().isInterrupted();
        if (cancelled || seconds() >= deadline.getAsDouble()) {
          workBudget.stop();
          abandonAt = Math.min(abandonAt, seconds() + grace);
        }
        if (seconds() >= reported + REPORT_SECONDS) {
          reported = seconds();
          progress.update(sample());
        }
      } while (!task.await(POLL_MILLIS) && seconds() < abandonAt);
    } catch (RuntimeException | Error failure) {
      workBudget.stop();
      throw failure;
    }
  }

  boolean wasCancelled() {
    return cancelled;
  }

  /** Ends the curve. */
  synchronized List<CoverageSample> finish() {
    CoverageSample end = sample();
    curve.add(end);
    progress.update(end);
    return curve;
  }

  private CoverageSample sample() {
    ResultStore.Tally now = tally;
    return new CoverageSample(seconds(), search.steps(), now.covered(), now.unreachable(), goals);
  }

  private double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }
}
