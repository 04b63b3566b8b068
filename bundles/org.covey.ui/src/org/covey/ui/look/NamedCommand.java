package org.covey.ui.look;

import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.jspecify.annotations.Nullable;

/** A handler of several commands. The extension names the one that an instance runs. */
public abstract class NamedCommand extends AbstractHandler implements IExecutableExtension {
  private String name = "";

  /** Empty where the command does not apply. */
  protected abstract Optional<Runnable> work(String command);

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    name = (String) data;
  }

  @Override
  public void setEnabled(Object context) {
    setBaseEnabled(work(name).isPresent());
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    work(name).ifPresent(Runnable::run);
    return null;
  }
}
