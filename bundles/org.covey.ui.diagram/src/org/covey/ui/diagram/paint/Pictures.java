package org.covey.ui.diagram.paint;

import java.io.ByteArrayOutputStream;
import java.util.function.BiConsumer;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.paint.Surface;
import org.covey.report.diagram.paint.SvgSurface;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Display;

/** Makes files of a diagram, in the light theme. */
public final class Pictures {
  private static final double MARGIN = 16;
  private static final double SHARP = 2;
  private static final double MOST_PIXELS = 24e6;
  private static final double LONGEST_SIDE = 16_000;

  private Pictures() {}

  public static String svg(Rect bounds, BiConsumer<Surface, Rect> painter, TextMetrics ruler) {
    return SvgSurface.document(bounds.grown(MARGIN), painter, ruler);
  }

  /** At twice the size, or as large as an image can well be. */
  public static byte[] png(Rect bounds, BiConsumer<Surface, Rect> painter, Fonts fonts) {
    Rect area = bounds.grown(MARGIN);
    double zoom =
        Math.min(
            SHARP,
            Math.min(
                Math.sqrt(MOST_PIXELS / area.width() / area.height()),
                LONGEST_SIDE / Math.max(area.width(), area.height())));
    Image image =
        new Image(
            Display.getCurrent(),
            (int) Math.ceil(area.width() * zoom),
            (int) Math.ceil(area.height() * zoom));
    GC gc = new GC(image);
    try (SwtSurface surface = new SwtSurface(gc, fonts, false, area.corner(), zoom)) {
      surface.clear(area);
      painter.accept(surface, area);
    }
    gc.dispose();
    ImageLoader loader = new ImageLoader();
    loader.data = new ImageData[] {image.getImageData()};
    image.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    loader.save(bytes, SWT.IMAGE_PNG);
    return bytes.toByteArray();
  }
}
