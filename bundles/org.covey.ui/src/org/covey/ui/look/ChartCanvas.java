package org.covey.ui.look;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jfree.chart.JFreeChart;
import org.jspecify.annotations.Nullable;

/** Shows a JFreeChart, which it has made afresh when the data, the size or the theme changes. */
public final class ChartCanvas {
  private static final PaletteData BGR = new PaletteData(0xff, 0xff00, 0xff0000);
  private static final int SMALLEST = 40;

  private final Canvas canvas;
  private final Supplier<Optional<JFreeChart>> maker;
  private @Nullable Image picture;

  public ChartCanvas(Composite parent, int style, Supplier<Optional<JFreeChart>> maker) {
    this.maker = maker;
    canvas = new Canvas(parent, style | SWT.DOUBLE_BUFFERED);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(canvas);
    canvas.addPaintListener(event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> changed());
    Colour.follow(canvas, this::forget);
    canvas.addListener(SWT.Dispose, event -> forget());
  }

  public Canvas control() {
    return canvas;
  }

  public void changed() {
    forget();
    canvas.redraw();
  }

  private void forget() {
    if (picture != null) {
      picture.dispose();
      picture = null;
    }
  }

  private void paint(GC gc) {
    Rectangle area = canvas.getClientArea();

    if (picture == null && Math.min(area.width, area.height) > SMALLEST) {
      picture =
          maker
              .get()
              .map(
                  chart ->
                      new Image(
                          canvas.getDisplay(),
                          (ImageDataProvider) zoom -> render(chart, area, zoom)))
              .orElse(null);
    }
    if (picture == null) {
      gc.setBackground(Colour.BACKGROUND.color());
      gc.fillRectangle(area);
    } else {
      gc.drawImage(picture, 0, 0);
    }
  }

  private ImageData render(JFreeChart chart, Rectangle area, int zoom) {
    double scale = zoom / 100.0;
    int width = (int) Math.round(area.width * scale);
    int height = (int) Math.round(area.height * scale);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(scale, scale);
    chart.draw(graphics, new Rectangle2D.Double(0, 0, area.width, area.height));
    graphics.dispose();
    return new ImageData(
        width, height, 24, BGR, 1, ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
  }
}
