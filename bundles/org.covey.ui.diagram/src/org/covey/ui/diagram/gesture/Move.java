package org.covey.ui.diagram.gesture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.covey.language.edit.StateEdits;
import org.covey.language.model.Composite;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.SelectionEdits;

/** Drags the selected nodes. They snap to their neighbours, and go into the state they end on. */
final class Move implements Gesture {
  private final Drawing drawing;
  private final List<GraphNode> nodes;
  private final GraphNode grabbed;
  private final Point from;
  private final double reach;
  private final List<Polyline> guides = new ArrayList<>();
  private Scene scene;
  private GraphNode parent;

  Move(Drawing drawing, GraphNode pressed, Point from, double reach) {
    this.drawing = drawing;
    this.from = from;
    this.reach = reach;
    nodes = drawing.selectedNodes();
    grabbed = nodes.stream().filter(pressed::isWithin).findFirst().orElse(pressed);
    scene = drawing.scene();
    parent = grabbed.parent();
  }

  @Override
  public void drag(Point to) {
    scene = SceneRepair.preview(moved(to));
  }

  @Override
  public Optional<Part> drop(Point at, boolean shift) {
    Scene moved = moved(at);
    if (parent.equals(grabbed.parent())) {
      drawing.arrange(moved);
    } else {
      drawing.draw(
          StateEdits.moveInto(
              drawing.source(), SelectionEdits.members(nodes), (Composite) parent.element()),
          moved,
          (next, made) -> {});
    }
    return Optional.empty();
  }

  private Scene moved(Point to) {
    Scene copy = drawing.scene().copy();
    parent = new HitTesting(copy, 0).parentAt(to, nodes);
    Point by = to.minus(from).rounded();
    Rect rect = copy.rect(grabbed).moved(by);
    List<Rect> others =
        parent.children().stream().filter(node -> !nodes.contains(node)).map(copy::rect).toList();
    guides.clear();
    copy.move(nodes, by.plus(snap(rect, others, true), snap(rect, others, false)));
    return copy;
  }

  /** The shift that lines the rectangle's middle, or else its corner, up with another's. */
  private double snap(Rect rect, List<Rect> others, boolean sideways) {
    for (java.util.function.Function<Rect, Point> pick :
        List.<java.util.function.Function<Rect, Point>>of(Rect::centre, Rect::corner)) {
      Point own = pick.apply(rect);
      ToDoubleFunction<Point> gap = other -> sideways ? other.x() - own.x() : other.y() - own.y();
      Optional<Point> near =
          others.stream()
              .map(pick)
              .filter(other -> Math.abs(gap.applyAsDouble(other)) <= reach)
              .min(Comparator.comparingDouble(own::distance));
      if (near.isPresent()) {
        double shift = gap.applyAsDouble(near.get());
        guides.add(Polyline.of(near.get(), sideways ? own.plus(shift, 0) : own.plus(0, shift)));
        return shift;
      }
    }
    return 0;
  }

  @Override
  public Optional<Scene> preview() {
    return Optional.of(scene);
  }

  @Override
  public void paint(Surface surface, double pixel) {
    guides.forEach(
        guide ->
            surface.draw(
                CurvePath.line(guide), null, new Pen(Ink.SELECTED, pixel, Pen.Dashes.DOTTED)));
    if (!parent.equals(grabbed.parent())) {
      Gesture.outline(surface, scene, parent, pixel);
    }
  }
}
