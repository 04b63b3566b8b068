package org.covey.ui.app;

import java.nio.file.Path;
import org.covey.ui.editor.Opening;
import org.covey.ui.look.Ink;
import org.covey.ui.look.Ui;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** The commands that need no model. The extension names the one that an instance runs. */
public final class WindowCommands extends AbstractHandler {
  private static final String DARK = "org.eclipse.e4.ui.css.theme.e4_dark";
  private static final String LIGHT = "org.eclipse.e4.ui.css.theme.e4_default";

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    switch (event.getCommand().getId()) {
      case "org.covey.ui.openFile" -> openFile();
      case "org.covey.ui.openFolder" -> open(new DirectoryDialog(Ui.shell()).open());
      case "org.covey.ui.import" -> ImportWizard.open("");
      default -> switchTheme();
    }
    return null;
  }

  private static void openFile() {
    FileDialog dialog = new FileDialog(Ui.shell(), SWT.OPEN);
    dialog.setFilterNames(new String[] {"Models and suites", "All files"});
    dialog.setFilterExtensions(
        new String[] {"*.covey;*.c;*.csv;*.xlsx;*.slx;*.mdl;suite.json", "*"});
    open(dialog.open());
  }

  private static void open(@Nullable String chosen) {
    if (chosen != null) {
      Opening.open(Path.of(chosen));
    }
  }

  @SuppressWarnings("restriction") // The platform has no public way to choose a theme.
  private static void switchTheme() {
    PlatformUI.getWorkbench()
        .getService(IThemeEngine.class)
        .setTheme(Ink.isDark() ? LIGHT : DARK, true);
  }
}
