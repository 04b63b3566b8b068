package org.covey.ui.look;

import java.util.Objects;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** Ways onto the UI thread and to the user. */
public final class Ui {
  private Ui() {}

  /** Runs on the UI thread, unless the workbench closes first. */
  public static void later(Runnable action) {
    Display display = PlatformUI.getWorkbench().getDisplay();
    if (!display.isDisposed()) {
      display.asyncExec(action);
    }
  }

  public static IWorkbenchPage page() {
    IWorkbench workbench = PlatformUI.getWorkbench();
    return Objects.requireNonNullElse(
            workbench.getActiveWorkbenchWindow(), workbench.getWorkbenchWindows()[0])
        .getActivePage();
  }

  public static Shell shell() {
    return page().getWorkbenchWindow().getShell();
  }

  /** Tells the user why something could not be done. */
  public static void refuse(String title, @Nullable String reason) {
    MessageDialog.openError(shell(), title, reason);
  }
}
