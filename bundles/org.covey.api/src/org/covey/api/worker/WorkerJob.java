package org.covey.api.worker;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.covey.api.request.Event;
import org.jspecify.annotations.Nullable;

/** A command that a worker has been asked to run. */
public final class WorkerJob {
  private final CompletableFuture<Event.Done> done = new CompletableFuture<>();
  private final Duration grace;
  private @Nullable WorkerProcess runner;
  private boolean cancelled;

  WorkerJob(Duration grace) {
    this.grace = grace;
  }

  /** Asks the command to end and keep what it has found. Returns at once. */
  public synchronized void cancel() {
    if (!cancelled && runner != null) {
      interrupt(runner);
    }
    cancelled = true;
  }

  private void interrupt(WorkerProcess process) {
    process.send(new WorkerMessage.Cancel());
    CompletableFuture.delayedExecutor(grace.toMillis(), TimeUnit.MILLISECONDS).execute(this::kill);
  }

  private synchronized void kill() {
    if (runner != null) {
      runner.kill();
    }
  }

  public synchronized boolean wasCancelled() {
    return cancelled;
  }

  public boolean isDone() {
    return done.isDone();
  }

  /** Waits for the last event, which the listener has heard by then. */
  public Event.Done await() {
    return done.join();
  }

  /** Passes on every event but the last, which it returns. */
  Event.Done runOn(WorkerProcess process, WorkerMessage request, Consumer<Event> listener) {
    synchronized (this) {
      if (cancelled) {
        return failure("Cancelled before it started.");
      }
      runner = process;
      process.send(request);
    }
    Optional<Event.Done> last = process.relay(listener);
    synchronized (this) {
      runner = null;
      String cause = cancelled ? "did not stop when asked, and was ended" : "died";
      return last.orElse(failure("The worker process " + cause + ". Your files are as they were."));
    }
  }

  static Event.Done failure(String message) {
    return new Event.Done(Event.Done.CRASHED, message, List.of(), null);
  }

  void finish(Event.Done result) {
    done.complete(result);
  }
}
