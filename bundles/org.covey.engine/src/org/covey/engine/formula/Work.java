package org.covey.engine.formula;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * Counts work, so that a limit on it stops an analysis at the same point on every computer. The
 * unit is that of Z3's resource limit, of which a second holds a few million.
 */
public final class Work {
  /** Ends the innermost {@link #attempt}. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Exhausted() {
      super(null, null, false, false);
    }
  }

  private volatile boolean interrupted;
  private long spent;
  private long apart;
  private long limit = Long.MAX_VALUE;

  /** Throws {@link Exhausted} past the limit, or once interrupted. */
  public void spend(long amount) {
    spent += amount;
    if (spent - apart > limit || interrupted) {
      throw new Exhausted();
    }
  }

  /** Counts work that is done for all, and so takes nothing from the attempts under way. */
  public void spendApart(long amount) {
    spent += amount;
    apart += amount;
  }

  public long spent() {
    return spent;
  }

  public long left() {
    return limit - (spent - apart);
  }

  /** The job's result, unless it needs more than the amount or than what is left. */
  public <T> Optional<T> attempt(long amount, Supplier<T> job) {
    return within(Math.min(amount, left()), job);
  }

  /** The same with work of its own, which the attempts under way do not pay for. */
  public <T> Optional<T> attemptApart(long amount, Supplier<T> job) {
    long before = spent - apart;
    try {
      return within(amount, job);
    } finally {
      apart = spent - before;
    }
  }

  private <T> Optional<T> within(long amount, Supplier<T> job) {
    long outer = limit;
    limit = spent - apart + amount;
    try {
      return Optional.of(job.get());
    } catch (Exhausted e) {
      return Optional.empty();
    } finally {
      limit = outer;
    }
  }

  /** May be called from any thread, and lasts. */
  public void interrupt() {
    interrupted = true;
  }

  public boolean isInterrupted() {
    return interrupted;
  }
}
