package org.covey.ui.diagram.paint;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Markable;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.LinkPainter;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.simulink.drawing.Connector;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.simulink.drawing.Spot;
import org.covey.ui.diagram.sheet.SheetGeometry;

/** Draws a sheet as its author laid it out. The marks are by the ids of its parts. */
public record SheetPainter(Surface surface, SheetGeometry geometry, DiagramMarks marks) {
  private static final double INSET = 4;
  private static final double RADIUS = 10;
  private static final double LEAST_NAMED = 30;

  /** A long label may reach this far out of its state. */
  private static final double OVERFLOW = 400;

  private record Mark(String key, String goal) implements Markable {
    Mark(Drawn part) {
      this(part.id(), part.id());
    }
  }

  /** What lies outside the area is skipped. */
  public void paint(Rect area) {
    Rect wide = area.grown(OVERFLOW);
    List<DrawnFigure> figures =
        geometry.sheet().figures().stream()
            .filter(figure -> geometry.rect(figure).overlaps(wide))
            .sorted(Comparator.comparingDouble(figure -> -figure.size().x() * figure.size().y()))
            .toList();
    figures.forEach(this::paintOutline);
    geometry.sheet().connectors().stream()
        .filter(connector -> geometry.bounds(connector).grown(1).overlaps(wide))
        .forEach(this::paint);
    figures.forEach(figure -> paintText(figure, wide));
    figures.forEach(
        figure ->
            marks.paintBadges(
                surface,
                new Mark(figure),
                i -> geometry.rect(figure).corner().plus(i * 16 - 2, -2)));
  }

  /** For a zoom at which text is left out: the names that have room, in the window's units. */
  public void paintOverview(UnaryOperator<Point> toWindow) {
    List<DrawnFigure> figures = geometry.sheet().figures();
    for (DrawnFigure figure : figures) {
      Rect own = geometry.rect(figure);
      Rect rect =
          Rect.between(
              toWindow.apply(own.corner()), toWindow.apply(new Point(own.right(), own.bottom())));
      String name =
          figure
              .name()
              .map(DrawnFigure.Nameplate::text)
              .orElse(figure.text().split("[/\n]", -1)[0])
              .replace('\n', ' ');
      if (figure.form() != DrawnFigure.Form.NOTE
          && rect.height() >= TextStyle.BODY.lineHeight()
          && rect.width() >= LEAST_NAMED) {
        boolean holdsOthers =
            figures.stream()
                .anyMatch(
                    other ->
                        !other.equals(figure)
                            && other.form() != DrawnFigure.Form.NOTE
                            && own.contains(geometry.rect(other)));
        Size line = new Size(rect.width(), TextStyle.BODY.lineHeight());
        writeInto(
            name,
            holdsOthers ? line.at(rect.corner().plus(0, -line.height())) : rect,
            holdsOthers ? Ink.MUTED : Ink.TEXT);
      }
    }
  }

  private Pen pen(Mark mark, Pen.Dashes dashes) {
    return new Pen(
        marks.lineInk(mark), marks.isLit(mark) || marks.isSelected(mark) ? 3 : 1.25, dashes);
  }

  private void paintOutline(DrawnFigure figure) {
    if (figure.form() == DrawnFigure.Form.NOTE) {
      return;
    }
    Rect rect = geometry.rect(figure);
    Mark mark = new Mark(figure);
    Pen pen =
        pen(
            mark,
            figure.form() == DrawnFigure.Form.PARALLEL_STATE
                ? Pen.Dashes.DASHED
                : Pen.Dashes.SOLID);
    surface.draw(outline(figure, rect), fill(figure, pen), pen);
    if (figure.inside().isPresent()) {
      surface.draw(outline(figure, rect.grown(-3)), null, new Pen(pen.ink(), 0.6));
    }
  }

  private CurvePath outline(DrawnFigure figure, Rect rect) {
    return switch (figure.form()) {
      case ROUND, JUNCTION, INPORT, OUTPORT -> CurvePath.box(rect, rect.height());
      case STATE, PARALLEL_STATE, CHART -> CurvePath.box(rect, RADIUS);
      case BLOCK, BAR, SUBSYSTEM, BOX, NOTE -> CurvePath.box(rect, 1);
      case GAIN -> {
        Spot way =
            figure.pins().stream()
                .filter(DrawnFigure.Pin::isOutput)
                .map(DrawnFigure.Pin::outwards)
                .findFirst()
                .orElse(new Spot(1, 0));
        Point ahead = new Point(way.x() * rect.width() / 2, way.y() * rect.height() / 2);
        Point aside = new Point(way.y() * rect.width() / 2, way.x() * rect.height() / 2);
        Point back = rect.centre().minus(ahead);
        yield CurvePath.polygon(rect.centre().plus(ahead), back.plus(aside), back.minus(aside));
      }
    };
  }

  private Ink fill(DrawnFigure figure, Pen pen) {
    Mark mark = new Mark(figure);
    if (figure.form() == DrawnFigure.Form.BAR) {
      return pen.ink();
    } else if (marks.isLit(mark)) {
      return Ink.ACTIVE_FILL;
    } else if (marks.isSelected(mark)) {
      return Ink.SELECTED_FILL;
    }
    return figure.inside().isPresent() || figure.form().isPort() ? Ink.PANEL : Ink.BACKGROUND;
  }

  private void paintText(DrawnFigure figure, Rect area) {
    Rect rect = geometry.rect(figure);
    List<String> lines = SheetGeometry.lines(figure.text());
    if (figure.form() == DrawnFigure.Form.NOTE) {
      write(lines, rect.corner(), geometry.sheet().isCode() ? Ink.TEXT : Ink.MUTED, area);
    } else if (figure.form().isBlock() || figure.form() == DrawnFigure.Form.JUNCTION) {
      paintFace(figure, rect);
    } else {
      write(
          figure.inside().isPresent() ? within(lines, rect) : lines,
          rect.corner().plus(2 * INSET, INSET),
          figure.place().isEmpty() ? Ink.MUTED : Ink.TEXT,
          area);
    }
    figure
        .name()
        .ifPresent(
            name ->
                centre(
                    SheetGeometry.lines(name.text()),
                    geometry.rect(figure, name).centre(),
                    Ink.TEXT));
  }

  /** A subchart is drawn smaller than its text; the tip has all of it. */
  private List<String> within(List<String> lines, Rect rect) {
    long rows = Math.max(1, (long) (rect.height() - INSET) / TextStyle.BODY.lineHeight());
    return Stream.concat(
            lines.stream().limit(1),
            lines.stream().limit(rows).skip(1).map(line -> fitted(line, rect.width() - 3 * INSET)))
        .toList();
  }

  /** In the middle, broken at its spaces if that makes it fit. */
  private void writeInto(String text, Rect rect, Ink ink) {
    double room = rect.width() - INSET;
    long rows = Math.max(1, (long) rect.height() / TextStyle.BODY.lineHeight());
    List<String> lines = SheetGeometry.lines(text);
    if (lines.size() == 1 && width(lines.get(0)) > room) {
      List<String> words = List.of(lines.get(0).split(" +"));
      lines = words.size() <= rows ? words : lines;
    }
    centre(lines.stream().limit(rows).map(line -> fitted(line, room)).toList(), rect.centre(), ink);
  }

  private void paintFace(DrawnFigure figure, Rect rect) {
    writeInto(figure.text(), rect, Ink.TEXT);
    double room = rect.width() - INSET;
    boolean sharesWidth =
        figure.pins().stream()
                .filter(pin -> !pin.label().isEmpty())
                .map(DrawnFigure.Pin::isOutput)
                .distinct()
                .count()
            > 1;
    for (DrawnFigure.Pin pin : figure.pins()) {
      String label =
          pin.label().length() == 1
              ? pin.label()
              : fitted(pin.label(), (sharesWidth ? room / 2 : room) - 2 * INSET);
      double inset = figure.form() == DrawnFigure.Form.ROUND ? 2 : 1.5 * INSET;
      Point inwards =
          new Point(
              -pin.outwards().x() * (width(label) / 2 + inset), -pin.outwards().y() * (5 + inset));
      surface.centredText(label, geometry.at(pin.at()).plus(inwards), TextStyle.BODY, Ink.MUTED);
    }
  }

  private double width(String line) {
    return surface.ruler().width(line, TextStyle.BODY);
  }

  /** Shortened to the room; the tip has all of it. */
  private String fitted(String line, double room) {
    if (width(line) <= room) {
      return line;
    }
    int length = (int) (line.length() * room / width(line));
    while (length > 0 && width(line.substring(0, length) + "…") > room) {
      length--;
    }
    return length <= 0 ? "" : line.substring(0, length) + "…";
  }

  private void centre(List<String> lines, Point centre, Ink ink) {
    for (int i = 0; i < lines.size(); i++) {
      double down = (i - (lines.size() - 1) / 2.0) * TextStyle.BODY.lineHeight();
      surface.centredText(lines.get(i), centre.plus(0, down), TextStyle.BODY, ink);
    }
  }

  private void write(List<String> lines, Point corner, Ink ink, Rect area) {
    for (int i = 0; i < lines.size(); i++) {
      Point at = corner.plus(0, i * TextStyle.BODY.lineHeight());
      if (at.y() >= area.y() && at.y() <= area.bottom()) {
        surface.text(lines.get(i), at, TextStyle.BODY, ink);
      }
    }
  }

  private void paint(Connector connector) {
    Mark mark = new Mark(connector);
    Pen pen = pen(mark, marks.dashes(mark));
    Polyline line = geometry.line(connector);
    if (connector.hasArrow()) {
      LinkPainter.arrow(surface, line, pen);
    } else {
      surface.draw(CurvePath.line(line), null, pen);
    }
    if (connector.startsAtDot()) {
      surface.draw(
          CurvePath.circle(line.start(), geometry.sheet().isChart() ? 4.5 : 3), pen.ink(), null);
    }
    Rect label = geometry.label(connector);
    Ink plain = connector.place().isEmpty() ? Ink.MUTED : Ink.TEXT;
    write(
        SheetGeometry.lines(connector.text()),
        label.corner(),
        marks.isSelected(mark) || marks.isLit(mark) ? pen.ink() : plain,
        label);
    double length = line.length();
    if (connector.rank() > 0) {
      DiagramMarks.badge(
          surface,
          line.at(Math.min(11, length / 4)),
          Integer.toString(connector.rank()),
          pen.ink(),
          Ink.BACKGROUND);
    }
    marks.paintBadges(surface, mark, i -> line.at(Math.max(length / 2, length - 20) - 15 * i));
  }
}
