package org.covey.ui.app;

import org.covey.ui.look.Colour;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;

/**
 * Makes what the system draws, such as menus and pressed buttons, as dark as Covey's theme. Style
 * sheets do not reach it.
 */
final class NativeTheme {
  private static boolean isDark;

  private NativeTheme() {}

  static void follow(Shell window) {
    Colour.follow(window, NativeTheme::update);
  }

  private static void update() {
    if (isDark != Colour.isDark()) {
      isDark = !isDark;
      try {
        // Each of SWT's ports has this method, in a package of its own.
        Class.forName(
                "org.eclipse.swt.internal." + SWT.getPlatform() + ".OS",
                true,
                SWT.class.getClassLoader())
            .getMethod("setTheme", boolean.class)
            .invoke(null, isDark);
      } catch (ReflectiveOperationException e) {
        ILog.of(NativeTheme.class).warn("The system's controls keep their theme", e);
      }
    }
  }
}
