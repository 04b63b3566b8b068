package org.covey.report.diagram.layout;

import java.util.Optional;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;

/**
 * Where an edge runs.
 *
 * @param label {@link Rect#NONE} until it has a place
 * @param bent whether the user bent it, so that its bends stay when an end moves
 */
public record Route(Polyline line, Rect label, boolean bent) {
  /** A label up to this far from its line needs no leader. */
  static final double BESIDE = 14;

  public Route {
    line = line.map(Point::rounded);
    label = label.rounded();
  }

  public Route(Polyline line) {
    this(line, Rect.NONE, false);
  }

  public boolean hasLabel() {
    return label.width() > 0;
  }

  /**
   * What ties a label to its line where they are apart, so that it is never taken for another's.
   */
  public Optional<Polyline> leader() {
    if (!hasLabel() || line.distance(label) <= BESIDE) {
      return Optional.empty();
    }
    Point onLine = line.nearest(label);
    return Optional.of(Polyline.of(label.clamp(onLine), onLine));
  }

  public Route withLabel(Rect other) {
    return new Route(line, other, bent);
  }

  public Route moved(Point by) {
    return new Route(line.map(by::plus), hasLabel() ? label.moved(by) : label, bent);
  }

  public Rect bounds() {
    return hasLabel() ? line.bounds().union(label) : line.bounds();
  }
}
