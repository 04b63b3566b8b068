package org.covey.api.worker;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands in a process of their own, one at a time and in order, so that a solver that
 * crashes or hangs takes nothing with it. The process starts on demand, and again after it dies.
 */
public final class WorkerClient implements AutoCloseable {
  /** The bundle that has the worker's main class. */
  public static final String WORKER_BUNDLE = "org.covey.cli";

  /** Names the worker's class path where Covey does not run from its product folder. */
  private static final String CLASS_PATH_PROPERTY = "covey.worker.classpath";

  private static final Path NICE = Path.of("/usr/bin/nice");
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final List<String> command;
  private final Duration grace;
  private final ExecutorService jobs = backgroundThread("Covey worker events");
  private @Nullable WorkerProcess process;

  /** A cancelled command has the time of grace to end, before its process is killed. */
  public WorkerClient(List<String> command, Duration grace) {
    this.command = List.copyOf(command);
    this.grace = grace;
  }

  /** A client whose worker runs from the jars beside the launcher's. */
  public static WorkerClient forProduct(String... javaOptions) {
    String launcher = System.getProperty("java.class.path").split(File.pathSeparator)[0];
    String plugins = new File(launcher).getAbsoluteFile().getParent() + File.separator + "*";
    return onClassPath(System.getProperty(CLASS_PATH_PROPERTY, plugins), javaOptions);
  }

  public static WorkerClient onClassPath(String classPath, String... javaOptions) {
    return new WorkerClient(WorkerLaunch.command(classPath, List.of(javaOptions)), GRACE);
  }

  /** A client whose worker gets a core only after other programs, on a system that has nice. */
  public WorkerClient yielding() {
    return new WorkerClient(
        Files.isExecutable(NICE)
            ? Stream.concat(Stream.of(NICE.toString(), "-n", "19"), command.stream()).toList()
            : command,
        grace);
  }

  static ExecutorService backgroundThread(String name) {
    return Executors.newSingleThreadExecutor(
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          return thread;
        });
  }

  /** Starts the process now, so that the first request need not wait for it. */
  public synchronized void warmUp() {
    if (!jobs.isShutdown()) {
      jobs.execute(this::tryToStart);
    }
  }

  private void tryToStart() {
    try {
      livingProcess();
    } catch (IOException e) {
      // The first request tries again, and reports it.
    }
  }

  /** Queues a request. The listener hears its events on a background thread. */
  public synchronized WorkerJob submit(Request request, Consumer<Event> listener) {
    WorkerJob job = new WorkerJob(grace);
    Runnable task =
        () -> run(job, new WorkerMessage.Submit(request), event -> tell(listener, event));
    if (jobs.isShutdown()) {
      task.run();
    } else {
      jobs.execute(task);
    }
    return job;
  }

  private void run(WorkerJob job, WorkerMessage request, Consumer<Event> listener) {
    Event.Done done;
    try {
      done = job.runOn(livingProcess(), request, listener);
    } catch (IOException e) {
      done = WorkerJob.failure("The worker process cannot start: " + e.getMessage());
    }
    listener.accept(done);
    job.finish(done);
  }

  /** A listener that fails must not leave a command's events unread for the next one. */
  private static void tell(Consumer<Event> listener, Event event) {
    try {
      listener.accept(event);
    } catch (RuntimeException e) {
      Thread.currentThread()
          .getUncaughtExceptionHandler()
          .uncaughtException(Thread.currentThread(), e);
    }
  }

  private synchronized WorkerProcess livingProcess() throws IOException {
    if (jobs.isShutdown()) {
      throw new IOException("Covey is closing");
    }
    if (process == null || !process.isAlive()) {
      killProcess();
      process = new WorkerProcess(command);
    }
    return process;
  }

  private void killProcess() {
    if (process != null) {
      process.kill();
    }
  }

  @Override
  public synchronized void close() {
    jobs.shutdown();
    killProcess();
  }
}
