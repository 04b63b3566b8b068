package org.covey.ui.diagram.sheet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.simulink.drawing.Connector;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.simulink.drawing.DrawnSheet;
import org.covey.simulink.drawing.Spot;
import org.covey.ui.diagram.find.Wanted;

/**
 * Where the things of a sheet are on the screen. It is enlarged to make room for Covey's letters.
 */
public record SheetGeometry(DrawnSheet sheet, TextMetrics ruler) {
  /** The size in Simulink's units of letters that take the room of {@link TextStyle#BODY}. */
  private static final double FONT = 15;

  private static final double GAP = 3;

  private double scale() {
    return FONT / sheet.fontSize();
  }

  public Point at(Spot spot) {
    return new Point(spot.x(), spot.y()).times(scale());
  }

  public static List<String> lines(String text) {
    return text.replace("\t", "    ").stripTrailing().lines().toList();
  }

  private Size sizeOf(String text) {
    return ruler.size(lines(text), TextStyle.BODY);
  }

  public Rect rect(DrawnFigure figure) {
    return figure.form() == DrawnFigure.Form.NOTE
        ? sizeOf(figure.text()).at(at(figure.corner()))
        : Rect.between(at(figure.corner()), at(figure.corner().plus(figure.size(), 1)));
  }

  public Rect rect(DrawnFigure figure, DrawnFigure.Nameplate name) {
    Rect block = rect(figure);
    Size size = sizeOf(name.text());
    double side = name.isAbove() ? -1 : 1;
    return size.around(
        name.isBeside()
            ? block.centre().plus(side * ((block.width() + size.width()) / 2 + GAP), 0)
            : block.centre().plus(0, side * ((block.height() + size.height()) / 2 + GAP)));
  }

  public Polyline line(Connector connector) {
    return new Polyline(connector.points().stream().map(this::at).toList());
  }

  public Rect label(Connector connector) {
    Size size = sizeOf(connector.text());
    return size.at(at(connector.label()).plus(connector.runsLeft() ? -size.width() : 0, 0));
  }

  /** With its name or its label. */
  public Rect bounds(Drawn part) {
    if (part instanceof DrawnFigure figure) {
      return figure.name().map(name -> rect(figure, name)).orElse(rect(figure)).union(rect(figure));
    }
    Connector connector = (Connector) part;
    Rect line = line(connector).bounds();
    return connector.text().isBlank() ? line : line.union(label(connector));
  }

  public Rect bounds() {
    return Rect.enclosing(
        Stream.<Drawn>concat(sheet.figures().stream(), sheet.connectors().stream())
            .map(this::bounds));
  }

  /**
   * Where to start reading: at a chart's outermost default transition, or else at the largest thing
   * to enter.
   */
  public Rect start() {
    return sheet.connectors().stream()
        .filter(each -> sheet.isChart() && each.startsAtDot())
        .map(each -> line(each).bounds())
        .min(
            Comparator.comparingLong(
                (Rect dot) ->
                    sheet.figures().stream().filter(figure -> rect(figure).contains(dot)).count()))
        .or(
            () ->
                sheet.figures().stream()
                    .filter(figure -> figure.inside().isPresent())
                    .max(
                        Comparator.comparing(
                                (DrawnFigure figure) -> figure.form() == DrawnFigure.Form.CHART)
                            .thenComparingDouble(figure -> figure.size().x() * figure.size().y()))
                    .map(this::rect))
        .orElseGet(this::bounds);
  }

  /** The first line of a part's text that has the words, or else its top. */
  public Rect lineWith(Drawn part, String words) {
    List<String> lines = lines(part.text());
    int index =
        IntStream.range(0, lines.size())
            .filter(i -> Wanted.of(words).isIn(lines.get(i)))
            .findFirst()
            .orElse(0);
    Rect text = part instanceof Connector connector ? label(connector) : rect((DrawnFigure) part);
    return sizeOf(lines.isEmpty() ? "" : lines.get(index))
        .at(text.corner().plus(0, index * TextStyle.BODY.lineHeight()));
  }

  /** A transition that passes within reach, or else the smallest figure there. */
  public Optional<Drawn> partAt(Point point, double reach) {
    Optional<DrawnFigure> figure =
        sheet.figures().stream()
            .filter(each -> each.form() != DrawnFigure.Form.NOTE && bounds(each).contains(point))
            .min(Comparator.comparingDouble(each -> rect(each).width() * rect(each).height()));
    return sheet.connectors().stream()
        .filter(
            each ->
                sheet.isChart()
                    && figure.filter(under -> under.form() == DrawnFigure.Form.JUNCTION).isEmpty())
        .filter(each -> line(each).distance(point) <= reach || label(each).contains(point))
        .min(Comparator.comparingDouble(each -> line(each).distance(point)))
        .map(Drawn.class::cast)
        .or(() -> figure);
  }
}
