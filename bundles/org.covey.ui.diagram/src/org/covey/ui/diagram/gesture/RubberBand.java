package org.covey.ui.diagram.gesture;

import java.util.Optional;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;

/** Drags out a rectangle, to select what is in it or to make a state of it. */
final class RubberBand implements Gesture {
  private final Point from;
  private final java.util.function.Function<Rect, Optional<Part>> done;
  private Rect rect;

  /** A click counts as a rectangle of no size. */
  RubberBand(Point from, java.util.function.Function<Rect, Optional<Part>> done) {
    this.from = from;
    this.done = done;
    rect = Size.NONE.at(from);
  }

  @Override
  public void drag(Point to) {
    rect = Rect.between(from, to);
  }

  @Override
  public Optional<Part> drop(Point at, boolean shift) {
    return done.apply(Rect.between(from, at));
  }

  @Override
  public Optional<Part> click(Point at) {
    return done.apply(rect);
  }

  @Override
  public void paint(Surface surface, double pixel) {
    surface.draw(CurvePath.box(rect, 0), null, new Pen(Ink.SELECTED, pixel, Pen.Dashes.DASHED));
  }
}
