package org.covey.ui.look;

import org.covey.report.diagram.paint.Ink;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Control;

/** Covey's colours, each for the light and for the dark theme. */
public enum Colour {
  BACKGROUND(Ink.BACKGROUND),
  TEXT(Ink.TEXT),
  MUTED(Ink.MUTED),
  LINE(Ink.LINE),
  GRID(Ink.GRID),
  PANEL(Ink.PANEL),
  SELECTED(Ink.SELECTED),
  SELECTED_FILL(Ink.SELECTED_FILL),
  ACTIVE(Ink.ACTIVE),
  ACTIVE_FILL(Ink.ACTIVE_FILL),
  COVERED(Ink.COVERED),
  COVERED_FILL(Ink.COVERED_FILL),
  UNREACHABLE(Ink.UNREACHABLE),
  UNREACHABLE_FILL(Ink.UNREACHABLE_FILL),
  UNDECIDED(Ink.UNDECIDED),
  UNDECIDED_FILL(Ink.UNDECIDED_FILL),
  ERROR(Ink.ERROR),
  ERROR_FILL(Ink.ERROR_FILL),
  KEYWORD(Ink.KEYWORD),
  TYPE(0x0b6e75, 0x5fd0c8),
  NUMBER(0x0550ae, 0x79c0ff),
  STRING(0x8a4600, 0xe6b673),
  COMMENT(0x5d7560, 0x8ba18e);

  private static final String THEME_TEXT = "org.eclipse.ui.workbench.ACTIVE_TAB_TEXT_COLOR";
  private static final float HALF_BRIGHT = 0.5f;

  private final int light;
  private final int dark;

  Colour(Ink ink) {
    this(ink.rgb(false), ink.rgb(true));
  }

  Colour(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  public static Colour of(Ink ink) {
    return valueOf(ink.name());
  }

  public static boolean isDark() {
    RGB text = JFaceResources.getColorRegistry().getRGB(THEME_TEXT);
    return text != null && text.getHSB()[2] > HALF_BRIGHT;
  }

  /** Runs the action now and after each change of theme, until the control is disposed. */
  public static void follow(Control control, Runnable action) {
    IPropertyChangeListener listener =
        event -> {
          if (event.getProperty().equals(THEME_TEXT)) {
            action.run();
            control.redraw();
          }
        };
    JFaceResources.getColorRegistry().addListener(listener);
    control.addListener(
        SWT.Dispose, event -> JFaceResources.getColorRegistry().removeListener(listener));
    action.run();
  }

  /** In the current theme. It needs no disposing. */
  public Color color() {
    return color(isDark());
  }

  public Color color(boolean onDark) {
    int rgb = onDark ? dark : light;
    return new Color(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
  }
}
