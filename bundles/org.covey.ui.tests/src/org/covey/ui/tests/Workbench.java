package org.covey.ui.tests;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;

/** Opens files and runs commands in the real workbench. Tests run on its UI thread. */
public final class Workbench {
  private static final long PATIENCE_NS = Duration.ofSeconds(60).toNanos();
  private static final long NAP_NS = Duration.ofMillis(5).toNanos();

  private Workbench() {}

  /** Keeps the window alive until the condition holds. */
  public static void await(String what, BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE_NS) {
        throw new AssertionError("timed out waiting for " + what);
      }
      if (!Display.getCurrent().readAndDispatch()) {
        LockSupport.parkNanos(NAP_NS);
      }
    }
  }

  /** Lets the window handle all that is pending. */
  public static void settle() {
    await("an idle window", () -> !Display.getCurrent().readAndDispatch());
  }

  /** Waits until the editor's text is parsed and checked. */
  public static void awaitChecked(CoveyEditor editor) {
    Session session = editor.session();
    await("the check", () -> session.isChecked() && session.isParsed());
    settle();
  }

  /** Writes a file in the tests' project. */
  public static IFile file(String name, byte[] content) {
    try {
      IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("Tests");
      if (!project.exists()) {
        project.create(null);
        project.open(null);
      }
      IFile file = project.getFile(name);
      file.write(content, true, false, false, null);
      return file;
    } catch (CoreException e) {
      throw new AssertionError(e);
    }
  }

  public static CoveyEditor open(String name, String text) {
    return open(file(name, text.getBytes(StandardCharsets.UTF_8)));
  }

  /** Opens a file as a double click does. */
  public static CoveyEditor open(IFile file) {
    try {
      CoveyEditor editor = (CoveyEditor) IDE.openEditor(Ui.page(), file);
      Ui.shell().forceActive();
      awaitChecked(editor);
      return editor;
    } catch (PartInitException e) {
      throw new AssertionError(e);
    }
  }

  /** Opens a copy of one of the project's examples. */
  public static CoveyEditor openExample(String name) throws IOException {
    Path example = Path.of(System.getProperty("covey.root"), "examples", name);
    return open(file(name, Files.readAllBytes(example)));
  }

  /** Runs a command as its key or menu item would; see {@link IWorkbenchCommandConstants}. */
  public static void run(String command) {
    settle();
    try {
      Ui.page()
          .getWorkbenchWindow()
          .getService(IHandlerService.class)
          .executeCommand(command, null);
    } catch (CommandException e) {
      throw new AssertionError(e);
    }
    settle();
  }

  /** Runs an action that opens a dialog, and answers the dialog, which must close it. */
  public static void answer(Runnable opening, String title, Consumer<Shell> answer) {
    Display display = Display.getCurrent();
    CompletableFuture<Shell> answered = new CompletableFuture<>();
    Listener shown =
        event -> {
          if (event.widget instanceof Shell shell && shell.getText().equals(title)) {
            display.asyncExec(() -> answerOrClose(shell, answer, answered));
          }
        };
    display.addFilter(SWT.Show, shown);
    try {
      opening.run();
      await("the dialog " + title, answered::isDone);
      answered.join();
    } finally {
      display.removeFilter(SWT.Show, shown);
    }
  }

  private static void answerOrClose(
      Shell shell, Consumer<Shell> answer, CompletableFuture<Shell> answered) {
    try {
      answer.accept(shell);
      answered.complete(shell);
    } catch (RuntimeException | AssertionError e) {
      answered.completeExceptionally(e);
      shell.close();
    }
  }

  public static void closeEditors() {
    Ui.page().closeAllEditors(false);
    settle();
  }
}
