package org.covey.ui.testdraft;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.core.task.CancellationToken;
import org.covey.ui.look.OneAtATime;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.jobs.Job;

/** Background work of which only the latest matters: starting one cancels the one before. */
final class LatestJob {
  private final String name;
  private final OneAtATime turn = new OneAtATime();
  private AtomicBoolean outdated = new AtomicBoolean();

  LatestJob(String name) {
    this.name = name;
  }

  /** The result goes to the UI thread, unless it is outdated by then. */
  <T> void start(long delayMs, Function<CancellationToken, T> work, Consumer<T> then) {
    cancel();
    AtomicBoolean mine = new AtomicBoolean();
    outdated = mine;
    Job job =
        Job.createSystem(
            name,
            monitor -> {
              try {
                if (!mine.get()) {
                  T result = work.apply(mine::get);
                  Ui.later(() -> Optional.of(result).filter(any -> !mine.get()).ifPresent(then));
                }
              } catch (CancellationException e) {
                throw new OperationCanceledException();
              }
            });
    job.setRule(turn);
    job.setPriority(Job.SHORT);
    job.schedule(delayMs);
  }

  void cancel() {
    outdated.set(true);
  }
}
