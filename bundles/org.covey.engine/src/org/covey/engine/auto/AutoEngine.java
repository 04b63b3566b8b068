package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;
import org.covey.engine.run.Task;

/**
 * The default engine: a search over an archive of snapshots, helped by a solver, beside a prover.
 * On one thread they take turns by work, so that a seed always gives the same result.
 */
public final class AutoEngine implements Engine {
  /** Most goals fall before this much work, and then Z3 is never loaded. */
  private static final long WORK_ALONE = 400_000;

  private static final long WAIT_FOR_QUESTION_MILLIS = 5;
  private static final long WAIT_FOR_REASONER_MILLIS = 100;
  private static final long HEAP_PER_SEARCH = 400L << 20;
  private static final int MOST_HELPERS = 6;

  private final SplittableRandom random;
  private final boolean parallel;

  public AutoEngine(long seed, boolean parallel) {
    random = new SplittableRandom(seed);
    this.parallel = parallel;
  }

  @Override
  public void run(Ledger ledger) {
    Campaign campaign = new Campaign(ledger, random);
    do {
      campaign.search();
    } while (campaign.work() < WORK_ALONE && !campaign.isOver());
    Reasoner reasoner = new Reasoner(ledger);
    if (parallel && !campaign.isOver()) {
      runSideBySide(ledger, campaign, reasoner);
    } else {
      takeTurns(campaign, reasoner);
    }
  }

  private static void takeTurns(Campaign campaign, Reasoner reasoner) {
    try (reasoner) {
      long reasoned = campaign.work();
      while (!campaign.isOver()) {
        campaign.consult(reasoner);
        long work = reasoned <= campaign.work() ? reasoner.work(0) : 0;
        reasoned += work;
        if (work == 0) {
          campaign.search();
        }
      }
      campaign.explain(reasoner);
    }
  }

  private static void runSideBySide(Ledger ledger, Campaign campaign, Reasoner reasoner) {
    List<Task<?>> tasks = new ArrayList<>();
    Searcher spare = campaign.newHelper();
    tasks.add(Task.start("covey-reason", () -> reason(ledger, reasoner, spare)));
    for (int i = 0; i < helperCount(); i++) {
      Searcher helper = campaign.newHelper();
      tasks.add(Task.start("covey-help", () -> help(ledger, helper)));
    }
    try {
      while (!campaign.isOver()) {
        campaign.consult(reasoner);
        campaign.search();
        tasks.forEach(Task::rethrow);
      }
    } finally {
      ledger.allowance().stop();
    }
    if (!ledger.open().isEmpty()) {
      tasks.get(0).await(WAIT_FOR_REASONER_MILLIS);
      campaign.explain(reasoner);
    }
  }

  /** Beyond the search's thread and the reasoner's. */
  private static int helperCount() {
    Runtime runtime = Runtime.getRuntime();
    long threads = Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_SEARCH);
    return (int) Math.min(MOST_HELPERS, threads - 2);
  }

  private static void reason(Ledger ledger, Reasoner reasoner, Searcher spare) {
    try (reasoner) {
      while (!ledger.allowance().isOver()) {
        if (reasoner.work(WAIT_FOR_QUESTION_MILLIS) == 0) {
          spare.search(ledger.open());
        }
      }
    }
  }

  private static void help(Ledger ledger, Searcher helper) {
    while (!ledger.isOver()) {
      helper.search(ledger.open());
    }
  }
}
