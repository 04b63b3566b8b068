package org.covey.ui.generate;

import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.source.Problem;
import org.covey.exchange.worker.Event;
import org.covey.exchange.worker.WorkerClient;

/** The processes that run the engines, so that a solver's crash cannot take the IDE with it. */
public final class Workers {
  private static final WorkerClient CHECKS = WorkerClient.forProduct();
  private static final WorkerClient LONG_JOBS = WorkerClient.forProduct();

  private Workers() {}

  /** For commands that follow the user's edits, which must not wait behind a generation. */
  public static WorkerClient checks() {
    return CHECKS;
  }

  public static WorkerClient longJobs() {
    return LONG_JOBS;
  }

  /** Why a command gave no result, or empty if it gave one. */
  public static Optional<String> failureOf(Event.Done done) {
    if (done.status() <= Event.Done.FINDINGS) {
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
