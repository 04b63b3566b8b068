package org.covey.ui.app;

import org.covey.ui.look.Colour;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;

/**
 * Makes what GTK draws, such as menus and pressed buttons, as dark as Covey's theme. Style sheets
 * do not reach it.
 */
final class NativeTheme {
  private static boolean isDark;

  private NativeTheme() {}

  static void follow(Shell window) {
    if (SWT.getPlatform().equals("gtk")) {
      Colour.follow(window, NativeTheme::update);
    }
  }

  private static void update() {
    if (isDark != Colour.isDark()) {
      isDark = !isDark;
      try {
        // By name, as the other systems' SWT lacks the class.
        Class.forName("org.eclipse.swt.internal.gtk.OS", true, SWT.class.getClassLoader())
            .getMethod("setTheme", boolean.class)
            .invoke(null, isDark);
      } catch (ReflectiveOperationException e) {
        ILog.of(NativeTheme.class).warn("The system's controls keep their theme", e);
      }
    }
  }
}
