package org.covey.engine.run;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Work on a thread that has room for deeply nested models and never keeps the process alive. */
public final class Task<T> {
  private static final long STACK_BYTES = 512L << 20;

  private final CompletableFuture<T> future = new CompletableFuture<>();

  private Task() {}

  public static Task<?> start(String name, Runnable work) {
    return start(name, Executors.callable(work));
  }

  public static <T> Task<T> start(String name, Callable<T> work) {
    Task<T> task = new Task<>();
    Thread thread = new Thread(null, () -> task.complete(work), name, STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private void complete(Callable<T> work) {
    try {
      future.complete(work.call());
    } catch (Throwable failure) {
      future.completeExceptionally(failure);
    }
  }

  /** Whether the work ended within this time. What it threw is thrown here. */
  public boolean await(long millis) {
    return unwrap(
        future.thenApply(result -> true).completeOnTimeout(false, millis, TimeUnit.MILLISECONDS));
  }

  /** Throws what the work threw, if it has. */
  public void rethrow() {
    if (future.isDone()) {
      result();
    }
  }

  /** Waits for the work to end. What it threw is thrown here. */
  public T result() {
    return unwrap(future);
  }

  private static <V> V unwrap(CompletableFuture<V> value) {
    try {
      return value.join();
    } catch (CompletionException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapper.getCause() instanceof RuntimeException cause ? cause : wrapper;
    }
  }
}
