package org.covey.report.diagram.paint;

import java.util.List;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TextStyle;
import org.jspecify.annotations.Nullable;

/** What a diagram is drawn on: the screen, an image or an SVG file. */
public interface Surface {
  void draw(CurvePath outline, @Nullable Ink fill, @Nullable Pen pen);

  /** The corner is that of the line's box. */
  void text(String line, Point corner, TextStyle style, Ink ink);

  TextMetrics ruler();

  default void clear(Rect area) {
    draw(CurvePath.box(area.grown(1), 0), Ink.BACKGROUND, null);
  }

  default void centredText(String line, Point centre, TextStyle style, Ink ink) {
    text(line, ruler().size(List.of(line), style).around(centre).corner(), style, ink);
  }
}
