package org.covey.ui.diagram.gesture;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Rerouting;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.covey.report.diagram.layout.ShownEdge;
import org.covey.ui.diagram.drawing.Drawing;

/** A drag that changes only the layout, and shows the result as it goes. */
final class Reshape implements Gesture {
  private static final double SQUARE = 7;

  private final Drawing drawing;
  private final BiConsumer<Scene, Point> change;
  private Scene scene;

  private Reshape(Drawing drawing, BiConsumer<Scene, Point> change) {
    this.drawing = drawing;
    this.change = change;
    scene = drawing.scene();
  }

  /** Drags a corner, but not over the node's text or children. */
  static Gesture resize(Drawing drawing, GraphNode node, Point grip) {
    Scene before = drawing.scene();
    Rect old = before.rect(node);
    Point fixed =
        old.centre().minus(new Point(grip.x() * old.width() / 2, grip.y() * old.height() / 2));
    Size least = node.leastSize();
    return new Reshape(
        drawing,
        (scene, to) -> {
          double width = Math.max(least.width(), (to.x() - fixed.x()) * grip.x());
          double height = Math.max(least.height(), (to.y() - fixed.y()) * grip.y());
          Rect rect =
              Rect.between(fixed, fixed.plus(width * grip.x(), height * grip.y()).rounded());
          for (GraphNode child : node.children()) {
            rect = rect.union(before.rect(child).grown(7));
          }
          scene.place(node, rect);
        });
  }

  static Gesture label(Drawing drawing, ShownEdge link, Route route, Point from) {
    return new Reshape(
        drawing,
        (scene, to) -> scene.setRoute(link, route.withLabel(route.label().moved(to.minus(from)))));
  }

  /** Drags a bend, which goes away where the line is straight again. */
  static Gesture bend(Drawing drawing, ShownEdge link, Polyline line, int index) {
    return new Reshape(
        drawing,
        (scene, to) -> {
          Point at = squared(squared(to, line.point(index - 1)), line.point(index + 1));
          setLine(scene, link, line.with(index, at).simplified(3));
        });
  }

  /** Shifts an upright or level segment between two bends; any other gets a new bend. */
  static Gesture segment(Drawing drawing, ShownEdge link, Polyline line, int index, Point from) {
    Point a = line.point(index);
    Point b = line.point(index + 1);
    if (index == 0 || index == line.segments() - 1 || (a.x() != b.x() && a.y() != b.y())) {
      return bend(drawing, link, line.inserting(index + 1, from), index + 1);
    }
    return new Reshape(
        drawing,
        (scene, to) -> {
          Point by =
              a.x() == b.x() ? new Point(to.x() - from.x(), 0) : new Point(0, to.y() - from.y());
          setLine(scene, link, line.with(index, a.plus(by)).with(index + 1, b.plus(by)));
        });
  }

  static Gesture dot(Drawing drawing, ShownEdge link) {
    return new Reshape(drawing, (scene, to) -> Rerouting.between(scene, link, to.rounded(), null));
  }

  /** An end whose line would cut through its node slides round to face the next point. */
  private static void setLine(Scene scene, ShownEdge link, Polyline line) {
    Polyline result = line;
    if (!link.startsInside()
        && scene.rect(link.from()).grown(-4).isCutBy(line.start(), line.point(1))) {
      result = result.with(0, Rerouting.facing(scene, link.from(), line.point(1)));
    }
    Point last = line.point(line.segments() - 1);
    if (!link.endsInside() && scene.rect(link.to()).grown(-4).isCutBy(last, line.end())) {
      result = result.with(line.segments(), Rerouting.facing(scene, link.to(), last));
    }
    scene.setRoute(link, new Route(result, Rect.NONE, result.segments() > 1));
  }

  private static Point squared(Point point, Point neighbour) {
    return new Point(
        Math.abs(point.x() - neighbour.x()) < SQUARE ? neighbour.x() : point.x(),
        Math.abs(point.y() - neighbour.y()) < SQUARE ? neighbour.y() : point.y());
  }

  @Override
  public void drag(Point to) {
    scene = SceneRepair.preview(changed(to));
  }

  @Override
  public Optional<Part> drop(Point at, boolean shift) {
    drawing.arrange(changed(at));
    return Optional.empty();
  }

  private Scene changed(Point to) {
    Scene copy = drawing.scene().copy();
    change.accept(copy, to);
    return copy;
  }

  @Override
  public Optional<Scene> preview() {
    return Optional.of(scene);
  }
}
