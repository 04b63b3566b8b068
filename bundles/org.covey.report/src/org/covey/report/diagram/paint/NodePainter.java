package org.covey.report.diagram.paint;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.Scene;

/** Draws states, junctions and blocks. */
record NodePainter(Surface surface, Scene scene, DiagramMarks marks) {
  private static final Pattern ACTION_HEAD = Pattern.compile("^(entry|during|exit|on)\\b[^:=]*:");
  private static final double RADIUS = 10;

  void paint(GraphNode node) {
    Rect rect = scene.rect(node);
    double width = marks.isLit(scene.markable(node)) ? 3 : marks.isSelected(node) ? 2 : 1.25;
    Pen pen =
        new Pen(
            marks.lineInk(scene.markable(node)),
            width,
            node.isParallel() ? Pen.Dashes.DASHED : Pen.Dashes.SOLID);
    surface.draw(CurvePath.box(rect, radius(node.shape())), fill(node), pen);
    if (node.shape() == NodeShape.HISTORY) {
      surface.centredText("H", rect.centre(), TextStyle.NAME, Ink.TEXT);
    } else if (!node.shape().isRound()) {
      paintText(node, rect);
    }
    if (node.shape() == NodeShape.CHART || node.shape() == NodeShape.TABLE) {
      surface.draw(
          CurvePath.box(rect.grown(-3), radius(node.shape()) * 0.7),
          null,
          new Pen(pen.ink(), 0.75));
    }
    if (HitTesting.hasToggle(scene, node)) {
      paintToggle(node);
    }
  }

  void paintBadges(GraphNode node) {
    Rect rect = scene.rect(node);
    marks.paintBadges(surface, scene.markable(node), i -> rect.corner().plus(i * 16, 0));
  }

  private static double radius(NodeShape shape) {
    return switch (shape) {
      case JUNCTION, HISTORY -> GraphNode.HISTORY.width();
      case INPUT, OUTPUT -> 1.4 * RADIUS;
      case STATE, CHART -> RADIUS;
      default -> 2;
    };
  }

  private Ink fill(GraphNode node) {
    if (marks.isLit(scene.markable(node)) && scene.children(node).isEmpty()) {
      return Ink.ACTIVE_FILL;
    }
    return switch (node.shape()) {
      case STATE ->
          scene.children(node).isEmpty() && !node.equals(scene.page())
              ? leafFill(node)
              : Ink.BACKGROUND;
      case INPUT -> Ink.SELECTED_FILL;
      case OUTPUT -> Ink.COVERED_FILL;
      case CHART, TABLE, STORE -> Ink.PANEL;
      default -> Ink.BACKGROUND;
    };
  }

  private Ink leafFill(GraphNode node) {
    return marks
        .look(scene.markable(node))
        .filter(any -> !marks.stale())
        .map(StatusBadge::fill)
        .orElse(Ink.PANEL);
  }

  private void paintText(GraphNode node, Rect rect) {
    surface.text(node.name(), rect.corner().plus(GraphNode.INSET, 5), TextStyle.NAME, Ink.TEXT);
    Point at = rect.corner().plus(GraphNode.INSET, GraphNode.TITLE_HEIGHT - 1);
    for (String line : node.lines()) {
      Matcher head = ACTION_HEAD.matcher(line);
      int split = node.shape() == NodeShape.STATE && head.find() ? head.end() : 0;
      if (split > 0) {
        surface.text(line.substring(0, split), at, TextStyle.BODY, Ink.KEYWORD);
      }
      if (split < line.length()) {
        double indent =
            split == 0 ? 0 : surface.ruler().width(line.substring(0, split), TextStyle.BODY);
        surface.text(
            line.substring(split), at.plus(indent, 0), TextStyle.BODY, DiagramMarks.textInk(line));
      }
      at = at.plus(0, TextStyle.BODY.lineHeight());
    }
    if (node.rank() > 0) {
      Point centre = new Point(rect.right() - (node.children().isEmpty() ? 15 : 32), rect.y() + 14);
      surface.centredText(Integer.toString(node.rank()), centre, TextStyle.NAME, Ink.MUTED);
    }
  }

  private void paintToggle(GraphNode node) {
    Rect box = HitTesting.toggle(scene, node);
    Pen pen = new Pen(Ink.MUTED, 1);
    Point centre = box.centre();
    surface.draw(CurvePath.box(box, 2), Ink.BACKGROUND, pen);
    surface.draw(CurvePath.line(Polyline.of(centre.plus(-3, 0), centre.plus(3, 0))), null, pen);
    if (scene.isCollapsed(node)) {
      surface.draw(CurvePath.line(Polyline.of(centre.plus(0, -3), centre.plus(0, 3))), null, pen);
    }
  }
}
