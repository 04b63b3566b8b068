package org.covey.report.diagram.paint;

import java.util.List;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.ShownEdge;

/** Draws transitions and wires. */
public record LinkPainter(Surface surface, DiagramMarks marks) {
  private static final double HEAD_LENGTH = 9;
  private static final double HEAD_WIDTH = 3.8;
  private static final double BEFORE_HEAD = 20;

  public static void arrow(Surface surface, Polyline line, Pen pen) {
    Point tip = line.end();
    Point base = tip.towards(line.reversed().at(HEAD_LENGTH), HEAD_LENGTH + pen.width());
    Point along =
        tip.minus(base).times((HEAD_WIDTH + pen.width() / 2) / (HEAD_LENGTH + pen.width()));
    Point before = line.point(line.segments() - 1);
    surface.draw(
        CurvePath.line(
            line.with(line.segments(), tip.towards(before, Math.min(4, tip.distance(before))))),
        null,
        pen);
    surface.draw(
        CurvePath.polygon(tip, base.plus(along.y(), -along.x()), base.plus(-along.y(), along.x())),
        pen.ink(),
        null);
  }

  void paintLine(ShownEdge link, Route route) {
    Edge edge = link.edge();
    Pen pen =
        marks.isLit(edge)
            ? new Pen(marks.lineInk(edge), 3)
            : new Pen(marks.lineInk(edge), marks.isSelected(edge) ? 2 : 1.25, marks.dashes(edge));
    arrow(surface, route.line(), pen);
    route
        .leader()
        .ifPresent(
            leader ->
                surface.draw(
                    CurvePath.line(leader), null, new Pen(pen.ink(), 0.75, Pen.Dashes.DOTTED)));
    if (link.isDefault()) {
      surface.draw(CurvePath.circle(route.line().start(), 4.5), pen.ink(), null);
    }
  }

  void paintText(ShownEdge link, Route route) {
    Edge edge = link.edge();
    boolean stressed = marks.isSelected(edge) || marks.isLit(edge);
    Point at = route.label().corner();
    for (String line : route.hasLabel() ? link.label() : List.<String>of()) {
      surface.text(
          line, at, TextStyle.BODY, stressed ? marks.lineInk(edge) : DiagramMarks.textInk(line));
      at = at.plus(0, TextStyle.BODY.lineHeight());
    }
    Polyline line = route.line();
    double length = line.length();
    if (edge.rank() > 0) {
      DiagramMarks.badge(
          surface,
          link.rankAt(line),
          Integer.toString(edge.rank()),
          marks.lineInk(edge),
          Ink.BACKGROUND);
    }
    // By the arrow's head or on its dot, since the label is near the middle.
    marks.paintBadges(
        surface,
        edge,
        i ->
            link.isDefault()
                ? line.start().plus(15 * i, 0)
                : line.at(Math.max(length / 2, length - BEFORE_HEAD) - 15 * i));
  }
}
