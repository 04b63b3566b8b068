package org.covey.ui.diagram.view;

import java.util.Optional;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.paint.Surface;

/** What a gesture shows while it lasts. */
public interface Feedback {
  Feedback NONE = new Feedback() {};

  /** The scene to show instead of the drawing's. */
  default Optional<Scene> preview() {
    return Optional.empty();
  }

  /** Draws on top; a pixel of the screen is that long on the diagram. */
  default void paint(Surface surface, double pixel) {}
}
