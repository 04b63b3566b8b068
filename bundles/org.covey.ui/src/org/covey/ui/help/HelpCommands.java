package org.covey.ui.help;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.jspecify.annotations.Nullable;

/** The commands of the Help menu. */
public final class HelpCommands extends AbstractHandler {
  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    switch (event.getCommand().getId()) {
      case "org.covey.ui.welcome" -> Welcome.open();
      case "org.covey.ui.tutorial" -> Manual.show(Manual.TUTORIAL);
      case "org.covey.ui.manual" -> Manual.show(Manual.CONTENTS);
      default -> new AboutDialog().open();
    }
    return null;
  }
}
