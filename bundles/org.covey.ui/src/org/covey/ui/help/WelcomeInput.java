package org.covey.ui.help;

import org.covey.ui.look.Icons;
import org.eclipse.core.runtime.PlatformObject;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IPersistableElement;
import org.jspecify.annotations.Nullable;

/** Stands for the Welcome page, which has no file and is not restored at the next start. */
final class WelcomeInput extends PlatformObject implements IEditorInput {
  @Override
  public boolean exists() {
    return false;
  }

  @Override
  public ImageDescriptor getImageDescriptor() {
    return Icons.of("covey");
  }

  @Override
  public String getName() {
    return "Welcome";
  }

  @Override
  public @Nullable IPersistableElement getPersistable() {
    return null;
  }

  @Override
  public String getToolTipText() {
    return getName();
  }
}
