package org.covey.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The work that a phase may do, counted in steps of the model. Any thread may use it. */
public final class Allowance {
  private final long limit;
  private final AtomicLong spent = new AtomicLong();
  private final AtomicLong steps = new AtomicLong();
  private final List<Runnable> onStop = new ArrayList<>();
  private volatile boolean stopped;

  public Allowance(long limit) {
    this.limit = limit;
  }

  /** Counts work that is worth this many steps. */
  public void spend(long work) {
    spent.addAndGet(work);
  }

  /** Counts steps of the model that were run. */
  public void stepped(long count) {
    steps.addAndGet(count);
    spend(count);
  }

  public long steps() {
    return steps.get();
  }

  public boolean isOver() {
    return stopped || spent.get() >= limit;
  }

  /** The action runs on the thread that stops the phase, or at once if it has stopped. */
  public synchronized void onStop(Runnable action) {
    if (stopped) {
      action.run();
    } else {
      onStop.add(action);
    }
  }

  public synchronized void stop() {
    stopped = true;
    onStop.forEach(Runnable::run);
    onStop.clear();
  }
}
