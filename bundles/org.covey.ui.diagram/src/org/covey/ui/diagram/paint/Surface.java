package org.covey.ui.diagram.paint;

import java.util.List;
import org.covey.ui.diagram.geometry.Point;
import org.covey.ui.diagram.graph.Ruler;
import org.covey.ui.diagram.graph.TextStyle;
import org.covey.ui.look.Ink;
import org.jspecify.annotations.Nullable;

/** What a diagram is drawn on: the screen, an image or an SVG file. */
public interface Surface {
  void draw(Outline outline, @Nullable Ink fill, @Nullable Pen pen);

  /** The corner is that of the line's box. */
  void text(String line, Point corner, TextStyle style, Ink ink);

  Ruler ruler();

  default void centredText(String line, Point centre, TextStyle style, Ink ink) {
    text(line, ruler().size(List.of(line), style).around(centre).corner(), style, ink);
  }
}
