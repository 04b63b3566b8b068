package org.covey.engine.run;

/** A way to look for tests and proofs. */
public interface Engine {
  /** Enters what it finds, until {@link Ledger#isOver} or it has nothing left to try. */
  void run(Ledger ledger);
}
