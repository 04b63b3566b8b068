package org.covey.ui.app;

import java.nio.file.Path;
import java.util.Optional;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.requirements.RequirementImports;
import org.covey.ui.wizard.ImportWizard;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** The commands that need no model. The extension names the one that an instance runs. */
public final class WindowCommands extends AbstractHandler {
  private static final String DARK = "org.eclipse.e4.ui.css.theme.e4_dark";
  private static final String LIGHT = "org.eclipse.e4.ui.css.theme.e4_default";

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    switch (event.getCommand().getId()) {
      case "org.covey.ui.openFile" -> FileOpener.chooseFile();
      case "org.covey.ui.openFolder" ->
          Optional.ofNullable(new DirectoryDialog(Ui.shell()).open())
              .map(Path::of)
              .ifPresent(FileOpener::open);
      case "org.covey.ui.import" -> ImportWizard.open("");
      case "org.covey.ui.importRequirements" -> RequirementImports.askForModelInFront();
      default -> switchTheme();
    }
    return null;
  }

  @SuppressWarnings("restriction") // The platform has no public way to choose a theme.
  private static void switchTheme() {
    IThemeEngine engine = PlatformUI.getWorkbench().getService(IThemeEngine.class);
    boolean dark = !Colour.isDark();
    NativeTheme.change(dark, () -> engine.setTheme(dark ? DARK : LIGHT, true));
  }
}
