package org.covey.ui.diagram.view;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.source.Problem;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.drawing.Drawing;

/** What is drawn over a diagram on the screen only: handles, and notices to the user. */
final class Overlays {
  private static final double PADDING = 8;

  private Overlays() {}

  static void paintHandles(Surface surface, Scene scene, List<Part> selected, double pixel) {
    Pen pen = new Pen(Ink.SELECTED, 1.25 * pixel);
    for (Part part : selected.size() == 1 ? selected : List.<Part>of()) {
      if (part instanceof GraphNode node) {
        HitTesting.handles(scene, node)
            .values()
            .forEach(
                at ->
                    surface.draw(
                        CurvePath.box(new Size(7 * pixel, 7 * pixel).around(at), 0),
                        Ink.BACKGROUND,
                        pen));
      } else {
        scene.linkOf((Edge) part).flatMap(scene::route).stream()
            .flatMap(route -> route.line().points().stream())
            .forEach(at -> surface.draw(CurvePath.circle(at, 3.5 * pixel), Ink.BACKGROUND, pen));
      }
    }
  }

  static void paintNotices(Surface surface, Size window, Drawing drawing, String hint) {
    List<Problem> errors = drawing.session().parsed().get().syntaxProblems();
    if (!errors.isEmpty()) {
      Problem first = errors.get(0);
      notice(
          surface,
          window,
          "This is the last good picture. Line "
              + first.at().line()
              + " of the text: "
              + first.message(),
          0,
          true);
    } else if (drawing.source().file().isEmpty()) {
      notice(surface, window, "Laying out the diagram…", 0.45, false);
    } else if (drawing.scene().page().children().isEmpty()) {
      notice(
          surface,
          window,
          drawing.scene().graph().isChart()
              ? "Double-click to add a state, or pick a tool on the left."
              : "Press S for a chart or T for a table, or pick a tool on the left. Then click here.",
          drawing.scene().page().isSheet() ? 0.45 : 0.1,
          false);
    } else if (drawing.session().coverage().get().stale() && drawing.scene().graph().isChart()) {
      notice(surface, window, "The coverage marks are from an older text.", 0, false);
    }
    String message = drawing.message().get();
    if (!message.isEmpty() || !hint.isEmpty()) {
      notice(surface, window, message.isEmpty() ? hint : message, 1, !message.isEmpty());
    }
  }

  /** The height goes from 0 at the top to 1 at the bottom. */
  static void notice(Surface surface, Size window, String text, double height, boolean isError) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty()
          && surface.ruler().width(line + " " + word, TextStyle.BODY)
              > window.width() - 4 * PADDING) {
        lines.add(line);
        line = "";
      }
      line = line.isEmpty() ? word : line + " " + word;
    }
    lines.add(line);
    Size size = surface.ruler().size(lines, TextStyle.BODY);
    Rect box =
        size.at(
                new Point(
                    (window.width() - size.width()) / 2,
                    2 * PADDING + height * (window.height() - size.height() - 4 * PADDING)))
            .rounded();
    surface.draw(
        CurvePath.box(box.grown(PADDING), 6),
        isError ? Ink.ERROR_FILL : Ink.PANEL,
        new Pen(isError ? Ink.ERROR : Ink.GRID, 1));
    for (int i = 0; i < lines.size(); i++) {
      surface.text(
          lines.get(i),
          box.corner().plus(0, i * TextStyle.BODY.lineHeight()),
          TextStyle.BODY,
          Ink.TEXT);
    }
  }
}
