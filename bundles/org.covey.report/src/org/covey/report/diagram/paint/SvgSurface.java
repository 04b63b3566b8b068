package org.covey.report.diagram.paint;

import com.google.common.xml.XmlEscapers;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TextStyle;
import org.jspecify.annotations.Nullable;

/** Writes what is drawn as SVG, in the light theme. */
public final class SvgSurface implements Surface {
  private static final double BASELINE = 0.76;

  private final TextMetrics ruler;
  private final StringBuilder svg = new StringBuilder();

  private SvgSurface(TextMetrics ruler, Rect area) {
    this.ruler = ruler;
    svg.append(
        String.format(
            Locale.ROOT,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%3$.0f\" height=\"%4$.0f\" viewBox=\"%1$.0f %2$.0f %3$.0f %4$.0f\" font-family=\"sans-serif\">\n",
            area.x(),
            area.y(),
            area.width(),
            area.height()));
  }

  /** The document of what the painter draws in the area, on a white ground. */
  public static String document(Rect area, BiConsumer<Surface, Rect> painter, TextMetrics ruler) {
    SvgSurface surface = new SvgSurface(ruler, area);
    surface.clear(area);
    painter.accept(surface, area);
    return surface.svg + "</svg>\n";
  }

  @Override
  public void draw(CurvePath outline, @Nullable Ink fill, @Nullable Pen pen) {
    StringBuilder path = new StringBuilder("M" + pair(outline.start()));
    for (List<Point> step : outline.steps()) {
      path.append(step.size() == 1 ? "L" : "C")
          .append(step.stream().map(SvgSurface::pair).collect(Collectors.joining(" ")));
    }
    svg.append("<path");
    attribute("d", path + (outline.isClosed() ? "Z" : ""));
    attribute("fill", fill == null ? "none" : colour(fill));
    if (pen != null) {
      attribute("stroke", colour(pen.ink()));
      attribute("stroke-width", number(pen.width()));
      if (pen.dashes() != Pen.Dashes.SOLID) {
        attribute("stroke-dasharray", pen.dashes().on + " " + pen.dashes().off);
      }
    }
    svg.append("/>\n");
  }

  @Override
  public void text(String line, Point corner, TextStyle style, Ink ink) {
    svg.append("<text");
    // Chromium does not inherit this from the root.
    attribute("xml:space", "preserve");
    attribute("x", number(corner.x()));
    attribute("y", number(corner.y() + BASELINE * style.lineHeight()));
    attribute("font-size", style.points() + "pt");
    attribute("font-weight", style.isBold() ? "bold" : "normal");
    attribute("fill", colour(ink));
    // The reader's font is not the one that was measured.
    attribute("textLength", number(ruler.width(line, style)));
    attribute("lengthAdjust", "spacingAndGlyphs");
    svg.append('>').append(XmlEscapers.xmlContentEscaper().escape(line)).append("</text>\n");
  }

  @Override
  public TextMetrics ruler() {
    return ruler;
  }

  private void attribute(String name, String value) {
    svg.append(' ').append(name).append("=\"").append(value).append('"');
  }

  private static String colour(Ink ink) {
    return String.format("#%06x", ink.rgb(false));
  }

  private static String pair(Point point) {
    return number(point.x()) + "," + number(point.y());
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.1f", value).replaceFirst("\\.0$", "");
  }
}
