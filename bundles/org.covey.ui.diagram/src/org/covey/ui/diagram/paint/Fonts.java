package org.covey.ui.diagram.paint;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TextStyle;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Display;

/** The diagram's fonts on a display, and their measures. */
public final class Fonts implements TextMetrics {
  private static final int MOST_REMEMBERED = 20_000;

  private final Map<TextStyle, Font> fonts = new EnumMap<>(TextStyle.class);
  private final Map<TextStyle, Integer> heights = new EnumMap<>(TextStyle.class);
  private final Map<Line, Integer> widths = new HashMap<>();
  private final Image scrap;
  private final GC gc;

  private record Line(String text, TextStyle style) {}

  public Fonts(Display display) {
    scrap = new Image(display, 1, 1);
    gc = new GC(scrap);
    for (TextStyle style : TextStyle.values()) {
      Font font =
          FontDescriptor.createFrom(display.getSystemFont())
              .setHeight(style.points())
              .setStyle(style.isBold() ? SWT.BOLD : SWT.NORMAL)
              .createFont(display);
      fonts.put(style, font);
      gc.setFont(font);
      heights.put(style, gc.stringExtent("Ag").y);
    }
  }

  public Font font(TextStyle style) {
    return Objects.requireNonNull(fonts.get(style));
  }

  int height(TextStyle style) {
    return heights.getOrDefault(style, 0);
  }

  @Override
  public double width(String line, TextStyle style) {
    if (widths.size() > MOST_REMEMBERED) {
      widths.clear();
    }
    return widths.computeIfAbsent(
        new Line(line, style),
        key -> {
          gc.setFont(font(style));
          return gc.stringExtent(line).x;
        });
  }

  public void dispose() {
    gc.dispose();
    scrap.dispose();
    fonts.values().forEach(Font::dispose);
  }
}
