package org.covey.ui.table.findings;

import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerJob;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.FindingEntry;
import org.covey.ui.look.Ui;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.covey.ui.worker.Workers;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** Has the worker check the tables of each valid text, and stops it at the next edit. */
public final class LiveTableCheck {
  private final Session session;
  private final ObservedValue<Report> report;
  private @Nullable WorkerJob job;
  private int round;

  /**
   * What is known of a text.
   *
   * @param complete whether the check has ended, so that no more findings will come
   * @param failure why it ended without a result, or empty
   */
  public record Report(
      CheckedText checked, List<FindingEntry> findings, boolean complete, String failure) {}

  public LiveTableCheck(Session session, Widget owner) {
    this.session = session;
    report = new ObservedValue<>(new Report(session.checked().get(), List.of(), false, ""));
    session.checked().watch(owner, this::start);
    Runnable unhook = session.onOutdated(this::stop);
    owner.addListener(
        SWT.Dispose,
        event -> {
          unhook.run();
          stop();
        });
  }

  public ObservedValue<Report> report() {
    return report;
  }

  private void start(CheckedText checked) {
    stop();
    if (checked.machine().filter(machine -> !machine.structure().tables().isEmpty()).isEmpty()) {
      report.set(new Report(checked, List.of(), true, ""));
      return;
    }
    int started = round;
    // A spreadsheet is checked as its text too, so that findings have places in what is shown.
    Path path = Path.of(session.path() + (session.isEditable() ? "" : ".covey"));
    job =
        Workers.checks()
            .submit(
                Request.Check.previewed(new ModelSource(path, checked.text())),
                event -> Ui.later(() -> hear(started, checked, event)));
  }

  private void hear(int started, CheckedText checked, Event event) {
    if (started != round) {
      return;
    }
    if (event instanceof Event.Previewed early) {
      report.set(new Report(checked, early.found().findings(), false, ""));
    } else if (event instanceof Event.Done done) {
      List<FindingEntry> heard =
          done.result() instanceof Result.Checked found ? found.findings() : List.of();
      report.set(new Report(checked, heard, true, Workers.failureOf(done).orElse("")));
    }
  }

  private void stop() {
    round++;
    if (job != null) {
      job.cancel();
    }
  }
}
