package org.covey.ui.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.api.request.Event;
import org.covey.core.source.InputException;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.target.binding.BindingFile;
import org.covey.ui.binding.BindingEditing;
import org.covey.ui.look.Transcript;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.text.PlainEditor;
import org.covey.ui.worker.WorkerTasks;
import org.covey.ui.worker.Workers;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;

/** Runs {@code export} and {@code report} in the worker. */
public final class Exports {
  private static final String TITLE = "Export";
  private static final String DONE = "Exported";

  private Exports() {}

  public static void ask(Session session) {
    session.whenChecked(
        checked ->
            ask(
                session,
                (session.frontEnd().canImplement()
                        ? Stream.of(ExportChoice.values())
                        : Stream.of(
                            ExportChoice.WORKBOOK, ExportChoice.TABLES, ExportChoice.C_CODE))
                    .filter(format -> format.fits(session))
                    .findFirst()
                    .orElseThrow()));
  }

  public static void askForReport(Session session) {
    ask(session, ExportChoice.REPORT);
  }

  public static void askForRequirements(Session session) {
    session.whenChecked(
        checked -> {
          if (ExportChoice.REQUIREMENTS.fits(session)) {
            ask(session, ExportChoice.REQUIREMENTS);
          } else {
            Ui.refuse(
                TITLE,
                checked.model().isEmpty()
                    ? "The model has errors. Mend them first."
                    : "The model states no requirements.");
          }
        });
  }

  private static void ask(Session session, ExportChoice first) {
    Workers.warmUp();
    ExportDialog dialog = new ExportDialog(session, first);
    if (!PlainEditor.saveAll() || dialog.open() != Window.OK) {
      return;
    }
    ExportChoice format = dialog.format();
    Path out = dialog.out();
    boolean force = !isOwn(out);
    if (force && !MessageDialog.openConfirm(Ui.shell(), TITLE, "Replace " + out + "?")) {
      return;
    }
    export(session, format, dialog.code(), out, force);
  }

  private static void export(
      Session session, ExportChoice format, Optional<Path> code, Path out, boolean force) {
    ModelSource subject = code.map(Focus::sourceOf).orElse(session.modelSource());
    WorkerTasks.start(
        TITLE,
        format.request(session, subject, out, force),
        event -> {
          if (event instanceof Event.Done done) {
            Optional<String> failure = Workers.failureOf(done);
            if (failure.isEmpty()) {
              tell(format, out, done);
            } else if (code.filter(file -> lacksBinding(file, done)).isPresent()) {
              BindingEditing.complete(
                  Ui.shell(),
                  session.path(),
                  code.get(),
                  TITLE,
                  () -> export(session, format, code, out, force));
            } else {
              Ui.refuse(TITLE, failure.get());
            }
          }
        });
  }

  private static boolean lacksBinding(Path code, Event.Done done) {
    Path binding = BindingFile.beside(code);
    return !done.problems().isEmpty()
        && (Files.notExists(binding)
            || done.problems().stream()
                .anyMatch(
                    problem ->
                        problem.isError() && problem.at().file().equals(binding.toString())));
  }

  private static boolean isOwn(Path out) {
    try {
      return OwnFiles.isReplaceable(out, OwnFiles::isMarked);
    } catch (InputException unreadable) {
      return false;
    }
  }

  private static void tell(ExportChoice format, Path out, Event.Done done) {
    FileOpener.refresh(out);
    if (format != ExportChoice.REPORT) {
      new Transcript(DONE, done.output(), IDialogConstants.CLOSE_LABEL).open();
    } else if (new Transcript(DONE, done.output(), "&Open in Browser", IDialogConstants.CLOSE_LABEL)
            .open()
        == 0) {
      Ui.browse(out);
    }
  }
}
