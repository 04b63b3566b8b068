package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.covey.engine.run.Ledger;

/**
 * The search of one run. It starts on a machine in which a table's gaps and overlaps are faults,
 * and turns to the machine as it is only for the goals that are left.
 */
final class Campaign {
  /** The work before a test may pass through a table's defect. */
  private static final long STRICT_WORK = 300_000;

  /** The least work spent on clean tests for goals that have only flawed ones. */
  private static final long POLISH_WORK = 3_000_000;

  private final Ledger ledger;
  private final SplittableRandom random;
  private final List<Searcher> searchers = new ArrayList<>();
  private final Shares shares = new Shares(1, 1);
  private long work;
  private long workWhileOpen;
  private int questions;
  private int answers;

  Campaign(Ledger ledger, SplittableRandom random) {
    this.ledger = ledger;
    this.random = random;
    searchers.add(new Searcher(new Terrain(ledger.watched().strict()), ledger, random));
  }

  long work() {
    return work;
  }

  boolean isOver() {
    if (!ledger.isOver()) {
      workWhileOpen = work;
      return false;
    }
    return ledger.allowance().isOver()
        || ledger.flawed().isEmpty()
        || work - workWhileOpen > Math.max(POLISH_WORK, workWhileOpen / 4);
  }

  /** Searches for a moment, and returns the work that it took. */
  long search() {
    boolean lenient = ledger.watched().hasDefects() && work > STRICT_WORK && !ledger.isOver();
    int index = lenient ? shares.next() : 0;
    if (index == searchers.size()) {
      searchers.add(new Searcher(new Terrain(ledger.machine()), ledger, random));
    }
    long spent = searchers.get(index).search(goalsOf(index));
    shares.charge(index, spent);
    work += spent;
    return spent;
  }

  private BitSet goalsOf(int index) {
    BitSet goals = ledger.open();
    if (index == 0) {
      goals.or(ledger.flawed());
    }
    return goals;
  }

  /** Follows the answers that have come, and asks the next question. */
  void consult(Oracle oracle) {
    for (Oracle.Answer answer; (answer = oracle.nextAnswer()) != null; answers++) {
      for (Searcher searcher : searchers) {
        if (searcher.terrain == answer.question().terrain()) {
          searcher.follow(answer);
        }
      }
    }
    if (oracle.wantsQuestion()) {
      int index = ledger.isOver() ? 0 : questions++ % searchers.size();
      Question question = searchers.get(index).nextQuestion(goalsOf(index));
      if (question != null) {
        oracle.ask(question);
      }
    }
  }

  /** A further search with an archive of its own, for another thread. */
  Runnable newHelper() {
    Terrain terrain = searchers.get(0).terrain;
    SplittableRandom own = random.split();
    return () -> {
      Searcher helper = new Searcher(terrain, ledger, own);
      while (!ledger.isOver()) {
        helper.search(ledger.open());
      }
    };
  }

  /** Says of each open goal what was tried and how close it came. */
  void explain() {
    Searcher searcher = searchers.get(searchers.size() - 1);
    String tried =
        String.format(
            Locale.ROOT,
            "in %,d steps and %,d solver calls, ",
            ledger.allowance().steps(),
            answers);
    for (int goal : ledger.open().stream().toArray()) {
      ledger.note(goal, tried + searcher.account(goal));
    }
  }
}
