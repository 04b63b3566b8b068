package org.covey.ui.worker;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.worker.WorkerClient;
import org.covey.api.worker.WorkerJob;
import org.covey.core.source.Problem;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;

/** The processes that run the engines, so that a solver's crash cannot take the IDE with it. */
public final class Workers {
  /**
   * It must not take the core that the window needs to show the next edit, nor may its compiler.
   */
  private static final WorkerClient CHECKS = client("-XX:TieredStopAtLevel=1").yielding();

  private static final WorkerClient LONG_JOBS = client();

  private Workers() {}

  private static WorkerClient client(String... javaOptions) {
    return Ui.isOwnProduct()
        ? WorkerClient.forProduct(javaOptions)
        : WorkerClient.onClassPath(WorkerPath.ofBundles(), javaOptions);
  }

  /** For requests that follow the user's edits, which must not wait behind a generation. */
  public static WorkerClient checks() {
    return CHECKS;
  }

  /** Has the process for long requests ready by the time that the user has chosen the options. */
  public static void warmUp() {
    LONG_JOBS.warmUp();
  }

  /** Queues a long request, once the edits of tests are saved. Its events come on the UI thread. */
  public static WorkerJob start(Request request, Consumer<Event> listener) {
    SuiteQueue.finish();
    Runnable ended = SuiteRevisions.begin(request);
    Consumer<Event> heard =
        event -> {
          if (event instanceof Event.Done) {
            ended.run();
          }
          listener.accept(event);
        };
    return LONG_JOBS.submit(request, event -> Ui.later(() -> heard.accept(event)));
  }

  /** Why a request gave no result, or empty if it gave one. */
  public static Optional<String> failureOf(Event.Done done) {
    if (done.result() != null) {
      return Optional.empty();
    }
    return Optional.of(
        done.problems().isEmpty()
            ? done.output()
            : done.problems().stream().map(Problem::toString).collect(Collectors.joining("\n")));
  }

  public static void close() {
    CHECKS.close();
    LONG_JOBS.close();
  }
}
