package org.covey.ui.app;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;
import org.covey.ui.look.Colour;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;

/**
 * Makes what GTK draws, such as menus and pressed buttons, as dark as Covey's theme. Style sheets
 * do not reach it.
 */
final class NativeTheme {
  /** The dark style sheet gives a control one colour of text, whether it is enabled or not. */
  private static final String DISABLED = "button label:disabled { color: @insensitive_fg_color; }";

  private static final int APPLICATION_PRIORITY = 600;
  private static final int SETTINGS_WAIT_MS = 1000;
  private static final boolean IS_GTK = SWT.getPlatform().equals("gtk");

  private static boolean isDark;
  private static boolean greysDisabled;

  private NativeTheme() {}

  static void follow(Shell window) {
    if (IS_GTK) {
      Colour.follow(window, () -> update(Colour.isDark()));
    }
  }

  /**
   * Changes GTK's theme, and then the workbench's. A style sheet that is taken off leaves each
   * control with the system's colours of that moment, so those must have changed before.
   */
  static void change(boolean dark, Runnable workbench) {
    if (!IS_GTK) {
      workbench.run();
      return;
    }
    Display display = Display.getCurrent();
    AtomicBoolean isDone = new AtomicBoolean();
    Listener once =
        new Listener() {
          @Override
          public void handleEvent(Event event) {
            display.removeListener(SWT.Settings, this);
            if (!isDone.getAndSet(true)) {
              display.asyncExec(workbench);
            }
          }
        };
    display.addListener(SWT.Settings, once);
    update(dark);
    // No event comes if the system's colours stay as they are.
    display.timerExec(SETTINGS_WAIT_MS, () -> once.handleEvent(new Event()));
  }

  private static void update(boolean dark) {
    if (isDark != dark) {
      isDark = dark;
      try {
        binding("gtk.OS").getMethod("setTheme", boolean.class).invoke(null, isDark);
        if (!greysDisabled) {
          greysDisabled = true;
          addStyle(DISABLED);
        }
      } catch (ReflectiveOperationException e) {
        ILog.of(NativeTheme.class).warn("The system's controls keep their theme", e);
      }
    }
  }

  private static void addStyle(String css) throws ReflectiveOperationException {
    Object provider = binding("gtk.GTK").getMethod("gtk_css_provider_new").invoke(null);
    Object screen = binding("gtk.GDK").getMethod("gdk_screen_get_default").invoke(null);
    byte[] text = css.getBytes(StandardCharsets.UTF_8);
    Class<?> gtk = binding("gtk3.GTK3");
    gtk.getMethod(
            "gtk_css_provider_load_from_data", long.class, byte[].class, long.class, long[].class)
        .invoke(null, provider, text, text.length, null);
    gtk.getMethod("gtk_style_context_add_provider_for_screen", long.class, long.class, int.class)
        .invoke(null, screen, provider, APPLICATION_PRIORITY);
  }

  /** By name, as the other systems' SWT lacks these classes. */
  private static Class<?> binding(String name) throws ClassNotFoundException {
    return Class.forName("org.eclipse.swt.internal." + name, true, SWT.class.getClassLoader());
  }
}
