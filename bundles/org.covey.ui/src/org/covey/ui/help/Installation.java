package org.covey.ui.help;

import java.io.File;
import java.nio.file.Path;
import org.eclipse.core.runtime.Platform;

/** The folder that Covey is installed in, which also has the manual and the licences. */
public final class Installation {
  /** Names that folder where Covey does not run from its product. */
  public static final String PROPERTY = "covey.home";

  private Installation() {}

  static Path folder() {
    String named = System.getProperty(PROPERTY);
    // The platform's URL is not escaped, so it is no URI if the folder has a space.
    return named != null
        ? Path.of(named)
        : new File(Platform.getInstallLocation().getURL().getFile()).toPath();
  }
}
