package org.covey.engine.mutate;

import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.mutant.Mutants;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;
import org.covey.engine.run.Watched;

/** Tries to kill one mutant or prove it equivalent, with more work each time it is asked. */
final class Duel {
  private static final String METHOD = "Proved by";

  private final Ledger ledger;
  private final Machine original;
  private final int index;
  private final int goal;
  private boolean stepsMayAgree = true;
  private boolean runsMayAgree = true;

  Duel(Ledger ledger, Machine original, int index) {
    this.ledger = ledger;
    this.original = original;
    this.index = index;
    goal = Mutants.firstGoalIn(ledger.machine()) + index;
  }

  private Machine mutant() {
    return ledger.machine().mutants().mutant(index);
  }

  private boolean isOpen() {
    return ledger.open().get(goal) && !ledger.allowance().isOver();
  }

  void compareSteps(long work, List<Stimulus> witnesses) {
    if (stepsMayAgree && isOpen()) {
      stepsMayAgree =
          prove(
              Product.ofSteps(original, mutant()),
              work,
              witnesses,
              "Every step gives the original's outputs and next state.");
    }
  }

  void compareRuns(long work, List<Stimulus> witnesses) {
    if (runsMayAgree && !stepsMayAgree && isOpen()) {
      runsMayAgree =
          prove(
              Product.ofRuns(original, mutant()),
              work,
              witnesses,
              "Every run gives the original's outputs.");
    }
  }

  /** Returns whether more work might still give the proof. */
  private boolean prove(Machine product, long work, List<Stimulus> witnesses, String claim) {
    Ledger own = ledgerOf(product, work, witnesses);
    boolean hasMore = true;
    try (Prover prover = new Prover(product)) {
      own.onStop(prover::interrupt);
      while (hasMore && !own.isOver()) {
        long before = prover.spent();
        hasMore = prover.advance(own);
        own.spend(prover.spent() - before);
      }
    } finally {
      own.allowance().stop();
    }
    report(own, claim);
    return hasMore && !own.open().isEmpty();
  }

  void search(Engine engine, long work, List<Stimulus> witnesses) {
    if (isOpen()) {
      Ledger own = ledgerOf(Product.ofRuns(original, mutant()), work, witnesses);
      engine.run(own);
      own.allowance().stop();
      report(own, "Every run gives the original's outputs.");
    }
  }

  private Ledger ledgerOf(Machine product, long work, List<Stimulus> witnesses) {
    Ledger own =
        new Ledger(
            new Watched(product, product),
            ledger.longestTest(),
            ledger.allowance().part(work),
            tally -> {});
    witnesses.forEach(witness -> own.keep(witness, ""));
    return own;
  }

  /** The prover's own account speaks of the product, so only its method and ranges are kept. */
  private void report(Ledger own, String claim) {
    Verdict verdict = own.verdict(0, false);
    if (verdict.status() == Status.UNREACHABLE) {
      String reason = verdict.reason();
      ledger.proved(goal, claim + " " + reason.substring(reason.lastIndexOf(METHOD)));
    }
    own.candidates().stream()
        .filter(test -> !test.covered().isEmpty())
        .forEach(test -> ledger.offer(test.stimulus()));
  }
}
