package org.covey.ui.app;

import java.util.Locale;
import java.util.Optional;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.ui.IPerspectiveDescriptor;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PerspectiveAdapter;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.RegistryToggleState;
import org.jspecify.annotations.Nullable;

/** The commands that turn to a perspective. Their tools and menu items show which is in front. */
public final class PerspectiveSwitch extends AbstractHandler implements IExecutableExtension {
  private Perspective target = Perspective.MODELLING;

  /** Keeps the tools and menu items in step with the window. */
  static void follow(IWorkbenchWindow window) {
    window.addPerspectiveListener(
        new PerspectiveAdapter() {
          @Override
          public void perspectiveActivated(IWorkbenchPage page, IPerspectiveDescriptor shown) {
            refresh();
          }
        });
    refresh();
  }

  private static void refresh() {
    ICommandService commands = PlatformUI.getWorkbench().getService(ICommandService.class);
    for (Perspective each : Perspective.values()) {
      String id = "org.covey.ui." + each.name().toLowerCase(Locale.ROOT);
      commands
          .getCommand(id)
          .getState(RegistryToggleState.STATE_ID)
          .setValue(Perspective.inFront(Ui.page()).equals(Optional.of(each)));
      commands.refreshElements(id, null);
    }
  }

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    target = Perspective.valueOf((String) data);
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    target.show();
    // A click on the tool that is down has raised it.
    refresh();
    return null;
  }
}
