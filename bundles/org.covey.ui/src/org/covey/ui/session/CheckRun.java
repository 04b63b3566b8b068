package org.covey.ui.session;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.covey.api.request.Event;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerJob;
import org.covey.suite.ErrorEntry;
import org.covey.ui.worker.Workers;

/**
 * What the latest {@code check} has said so far.
 *
 * @param subject the check of the text that it ran on
 * @param job present while it runs
 * @param failure why it gave no result or only a part of one, or empty
 */
public record CheckRun(
    CheckedText subject,
    Optional<WorkerJob> job,
    Result.Checked found,
    String failure,
    Duration budget) {

  public static final CheckRun NONE =
      new CheckRun(
          CheckedText.NOTHING, Optional.empty(), Result.Checked.NOTHING, "", Duration.ZERO);

  public static CheckRun started(CheckedText subject, WorkerJob job, Duration budget) {
    return new CheckRun(subject, Optional.of(job), Result.Checked.NOTHING, "", budget);
  }

  public CheckRun after(Event event) {
    if (event instanceof Event.Done done) {
      Result.Checked last = done.result() instanceof Result.Checked checked ? checked : found;
      // Only a check of run-time errors marks all that a cancel has left open.
      boolean isCutShort = last.errors() == null && job.filter(WorkerJob::wasCancelled).isPresent();
      String why =
          Workers.failureOf(done)
              .orElse(
                  isCutShort ? "The check was cancelled, so it may have missed something." : "");
      return new CheckRun(subject, Optional.empty(), last, why, budget);
    }
    return event instanceof Event.Previewed early
        ? new CheckRun(subject, job, early.found(), "", budget)
        : this;
  }

  /** Whether neither the model nor a file that it reads has changed since. */
  public boolean isOf(CheckedText now) {
    return subject.model().isPresent() && versionOf(subject).equals(versionOf(now));
  }

  /** The run-time errors, if they were decided and the model has not changed since. */
  public Optional<List<ErrorEntry>> errorsOf(CheckedText now) {
    return Optional.ofNullable(found.errors()).filter(any -> isOf(now));
  }

  private static Optional<List<Object>> versionOf(CheckedText checked) {
    return checked.model().map(model -> List.of(model.checksum(), model.others()));
  }
}
