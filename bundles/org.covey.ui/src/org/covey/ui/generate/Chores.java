package org.covey.ui.generate;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.worker.Event;
import org.covey.exchange.worker.WorkerJob;
import org.covey.ui.editor.Opening;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.covey.ui.suite.Suites;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Text;

/** The worker's short commands: each runs as a job that can be cancelled, and ends in a report. */
public final class Chores {
  private static final int POLL_MS = 100;
  private static final int COLUMNS = 110;
  private static final int MOST_LINES = 24;

  private Chores() {}

  /** Replays the suite on the model as it is now, and offers to accept what has changed. */
  public static void replay(Session session) {
    SuiteFolder folder = session.suiteFolder();
    String path = folder.path().toString();
    run(
        "Replay Suite",
        "run",
        session.modelSource(),
        List.of(path),
        done -> {
          boolean outdated =
              done.status() == Event.Done.FINDINGS || session.coverage().get().stale();
          if (!outdated) {
            report("Replay Suite", session, done, IDialogConstants.CLOSE_LABEL);
          } else if (report(
                  "Replay Suite", session, done, IDialogConstants.CLOSE_LABEL, "&Update Suite")
              == 1) {
            run(
                "Update Suite",
                "run",
                session.modelSource(),
                List.of(path, "--update"),
                updated -> Suites.reload(session, folder));
          }
        });
  }

  public static void check(Session session) {
    run(
        "Check Model",
        "check",
        session.modelSource(),
        List.of(),
        done -> report("Check Model", session, done, IDialogConstants.CLOSE_LABEL));
  }

  public static void exportJava(Session session) {
    DirectoryDialog dialog = new DirectoryDialog(Ui.shell());
    dialog.setText("Folder for the Java Files");
    dialog.setFilterPath(String.valueOf(session.path().getParent()));
    List<String> suite =
        session.suite().get().map(shown -> shown.folder().path().toString()).stream().toList();
    Optional.ofNullable(dialog.open())
        .ifPresent(folder -> export(session, suite, "java", Path.of(folder)));
  }

  public static void exportTables(Session session) {
    Ui.chooseNewFile(
            session.path().resolveSibling(session.modelSource().baseName() + ".xlsx"),
            "*.xlsx",
            "*.csv")
        .ifPresent(file -> export(session, List.of(), ModelSource.of(file).extension(), file));
  }

  private static void export(Session session, List<String> suite, String format, Path out) {
    run(
        "Export",
        "export",
        session.modelSource(),
        Stream.concat(suite.stream(), Stream.of("--format", format, "--out", out.toString()))
            .toList(),
        done -> {
          Opening.refresh(out);
          report("Export", session, done, IDialogConstants.CLOSE_LABEL);
        });
  }

  private static void run(
      String title,
      String command,
      ModelSource model,
      List<String> options,
      Consumer<Event.Done> then) {
    WorkerJob work =
        Workers.start(
            command,
            model,
            options,
            event -> {
              if (event instanceof Event.Done done) {
                Workers.failureOf(done)
                    .ifPresentOrElse(reason -> Ui.refuse(title, reason), () -> then.accept(done));
              }
            });
    Job.create(
            title,
            monitor -> {
              monitor.beginTask(title, IProgressMonitor.UNKNOWN);
              while (!work.isDone() && !monitor.isCanceled()) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(POLL_MS));
              }
              work.cancel();
            })
        .schedule();
  }

  /** Shows what the command printed, and tells which of the buttons closed it. */
  private static int report(String title, Session session, Event.Done done, String... buttons) {
    return new MessageDialog(Ui.shell(), title, null, null, MessageDialog.NONE, 0, buttons) {
      @Override
      protected Control createCustomArea(Composite parent) {
        Text text = new Text(parent, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
        text.setFont(JFaceResources.getTextFont());
        text.setText(done.output().replace(session.path().getParent() + File.separator, ""));
        int lines =
            Math.min(
                MOST_LINES,
                text.getText().lines().mapToInt(line -> 1 + line.length() / COLUMNS).sum() + 1);
        GridDataFactory.fillDefaults()
            .grab(true, true)
            .hint(convertWidthInCharsToPixels(COLUMNS), lines * text.getLineHeight())
            .applyTo(text);
        return text;
      }

      @Override
      protected boolean customShouldTakeFocus() {
        return false;
      }

      @Override
      protected boolean isResizable() {
        return true;
      }
    }.open();
  }
}
