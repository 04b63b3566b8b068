package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.covey.core.task.DeepTask;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Engine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;

/**
 * The default engine: a search by several methods, a solver that helps it, and a prover. They have
 * a thread each, or take turns by work on one, so that a seed always gives the same.
 */
public final class AutoEngine implements Engine {
  private static final int SEARCH = 0;
  private static final int QUESTIONS = 1;
  private static final int PROOFS = 2;
  private static final int OWN_THREADS = 3;
  private static final int HARVEST = 1000;
  private static final long WAIT_MILLIS = 100;
  private static final long POLL_MILLIS = 10;

  /** How long a search that is getting nowhere leaves its core to a solver that is. */
  private static final long YIELD_NANOS = 5_000_000;

  private final SplittableRandom random;
  private final boolean parallel;

  public AutoEngine(long seed, boolean parallel) {
    random = new SplittableRandom(seed);
    this.parallel = parallel;
  }

  @Override
  public void run(ResultStore results) {
    ChartWalk.run(results, random);
    SearchCampaign campaign = new SearchCampaign(results, random, parallel);
    searchAlone(results, campaign);
    Prover prover = new Prover(results.machine());
    results.onStop(prover::interrupt);
    if (parallel && !campaign.isOver()) {
      runSideBySide(results, campaign, prover);
    } else {
      takeTurns(results, campaign, prover);
    }
    campaign.finish();
    results.open().stream().forEach(goal -> results.note(goal, prover.tried(goal)));
  }

  /** While goals fall by the thousand, a prover would only take their time and memory. */
  private static void searchAlone(ResultStore results, SearchCampaign campaign) {
    long lastHarvest = 0;
    while (campaign.work() < Tuning.WORK_ALONE + lastHarvest + lastHarvest / 2
        && !campaign.isOver()) {
      int open = results.open().cardinality();
      campaign.search();
      lastHarvest = open - results.open().cardinality() >= HARVEST ? campaign.work() : lastHarvest;
    }
  }

  private static void takeTurns(ResultStore results, SearchCampaign campaign, Prover prover) {
    try (prover;
        SolverQueue queue = new SolverQueue(results)) {
      WorkShares shares = new WorkShares(2, 1, 1);
      shares.charge(QUESTIONS, Tuning.LONG_TURN);
      shares.charge(PROOFS, Tuning.LONG_TURN);
      boolean proving = true;
      while (!campaign.isOver()) {
        boolean exhausted = campaign.isExhausted();
        if (exhausted && (!proving || prover.spent() > Tuning.EXPLAINING_WORK)) {
          campaign.conclude();
          continue;
        }
        int turn = exhausted ? PROOFS : shares.next();
        long work = 0;
        if (turn == SEARCH) {
          work = campaign.search();
        } else if (turn == QUESTIONS) {
          campaign.consult(queue, false);
          work = Tuning.SOLVER_UNIT * queue.work(0);
        } else if (proving) {
          long before = prover.spent();
          proving = prover.advance(results);
          work = Tuning.SOLVER_UNIT * (prover.spent() - before);
        }
        results.spend(turn == SEARCH ? 0 : work);
        shares.charge(turn, work == 0 ? Tuning.WORK_ALONE : work);
      }
    }
  }

  private static void runSideBySide(ResultStore results, SearchCampaign campaign, Prover prover) {
    SolverQueue queue = new SolverQueue(results);
    CountDownLatch proving = new CountDownLatch(1);
    Runnable spare = campaign.newHelper();
    DeepTask<?> proofs =
        DeepTask.start("covey-prove", () -> prove(results, prover, proving, spare));
    List<DeepTask<?>> tasks = new ArrayList<>(List.of(proofs));
    tasks.add(DeepTask.start("covey-solve", () -> answer(results, queue)));
    Runtime runtime = Runtime.getRuntime();
    long threads =
        Math.min(runtime.availableProcessors(), runtime.maxMemory() / Tuning.HEAP_PER_THREAD);
    for (int i = OWN_THREADS; i < Math.min(threads, Tuning.SEARCH_THREADS); i++) {
      tasks.add(DeepTask.start("covey-help", campaign.newHelper()));
    }
    try {
      while (!campaign.isOver()) {
        campaign.consult(queue, runtime.availableProcessors() >= OWN_THREADS);
        campaign.search();
        if (campaign.isExhausted()) {
          awaitReasons(results, proving);
          campaign.conclude();
        }
        tasks.forEach(DeepTask::rethrow);
        if (runtime.availableProcessors() < OWN_THREADS
            && campaign.leansOnSolver()
            && !queue.wantsQuestion()) {
          LockSupport.parkNanos(YIELD_NANOS);
        }
      }
    } finally {
      results.workBudget().stop();
    }
    if (!results.open().isEmpty()) {
      // The prover is about to be asked what it tried.
      proofs.await(WAIT_MILLIS);
    }
  }

  private static void awaitReasons(ResultStore results, CountDownLatch proving) {
    try {
      long left = Tuning.EXPLAINING_MILLIS;
      while (left > 0 && !results.isOver() && !proving.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        left -= POLL_MILLIS;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void prove(
      ResultStore results, Prover prover, CountDownLatch done, Runnable afterwards) {
    try (prover) {
      boolean proving = true;
      while (proving && !results.isOver()) {
        proving = prover.advance(results);
      }
    }
    done.countDown();
    afterwards.run();
  }

  private static void answer(ResultStore results, SolverQueue queue) {
    try (queue) {
      while (!results.workBudget().isOver()) {
        queue.work(WAIT_MILLIS);
      }
    }
  }
}
