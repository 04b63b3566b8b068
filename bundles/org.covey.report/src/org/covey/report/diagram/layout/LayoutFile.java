package org.covey.report.diagram.layout;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.language.syntax.Spelling;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;

/** The text that keeps a model's hand layouts, by diagram. docs/layout-file.md describes it. */
public final class LayoutFile {
  /** The name of the block diagram; no chart can have it. */
  public static final String MODEL = "";

  private static final String HEADER = "covey layout 1";
  private static final String NUMBER = "-?\\d{1,7}";
  private static final String POINT = NUMBER + "," + NUMBER;
  private static final String RECT = POINT + " \\d{1,7}x\\d{1,7}";
  private static final Pattern SECTION = Pattern.compile("\\[(?:model|chart (.+))]");
  private static final Pattern BOX = Pattern.compile("(.+) = (" + RECT + ")( collapsed)?");
  private static final Pattern ROUTE =
      Pattern.compile(
          "(.+) = (" + POINT + "(?: " + POINT + ")++)(?: label (" + RECT + "))?( bent)?");

  private LayoutFile() {}

  public static Path beside(Path model) {
    return model.resolveSibling(
        model.getFileName().toString().replaceFirst("\\.covey$", "") + ".layout");
  }

  public static String write(Map<String, DiagramLayout> layouts) {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    new TreeMap<>(layouts)
        .forEach(
            (diagram, layout) -> {
              text.append(
                  diagram.equals(MODEL)
                      ? "\n[model]\n"
                      : "\n[chart " + Spelling.quote(diagram) + "]\n");
              SortedMap<String, String> lines = new TreeMap<>();
              layout
                  .boxes()
                  .forEach(
                      (key, box) ->
                          lines.put(key, text(box.rect()) + (box.collapsed() ? " collapsed" : "")));
              layout.routes().forEach((key, route) -> lines.put(key, text(route)));
              lines.forEach(
                  (key, value) -> text.append(key).append(" = ").append(value).append('\n'));
            });
    return text.toString();
  }

  private static String text(Route route) {
    return route.line().points().stream().map(LayoutFile::text).collect(Collectors.joining(" "))
        + (route.hasLabel() ? " label " + text(route.label()) : "")
        + (route.bent() ? " bent" : "");
  }

  private static String text(Rect rect) {
    return text(rect.corner()) + " " + (long) rect.width() + "x" + (long) rect.height();
  }

  private static String text(Point point) {
    return (long) point.x() + "," + (long) point.y();
  }

  /**
   * Reads a file's text.
   *
   * @throws InputException at the first line that makes no sense
   */
  public static Map<String, DiagramLayout> read(String file, String text) {
    Map<String, Map<String, NodeBox>> boxes = new HashMap<>();
    Map<String, Map<String, Route>> routes = new HashMap<>();
    String diagram = null;
    boolean started = false;
    int number = 0;
    for (String raw : text.replace("\uFEFF", "").lines().toList()) {
      String line = raw.strip();
      Location at = Location.of(file, ++number, 1);
      Matcher section = SECTION.matcher(line);
      if (line.isEmpty()) {
        continue;
      } else if (!started && !line.equals(HEADER)) {
        throw new InputException(
            at,
            line.startsWith("covey layout ")
                ? "this layout was written by a newer Covey"
                : "a layout starts with \"" + HEADER + "\"");
      } else if (section.matches()) {
        diagram = section.group(1) == null ? MODEL : Spelling.unquote(section.group(1));
        boxes.putIfAbsent(diagram, new HashMap<>());
        routes.putIfAbsent(diagram, new HashMap<>());
      } else if (started
          && (diagram == null
              || !add(
                  line,
                  Objects.requireNonNull(boxes.get(diagram)),
                  Objects.requireNonNull(routes.get(diagram))))) {
        throw new InputException(
            at,
            "expected [model], [chart NAME] or, below those, NAME = X,Y WIDTHxHEIGHT or a route");
      }
      started = true;
    }
    Map<String, DiagramLayout> layouts = new HashMap<>();
    boxes.forEach(
        (name, found) ->
            layouts.put(name, new DiagramLayout(found, Objects.requireNonNull(routes.get(name)))));
    return layouts;
  }

  private static boolean add(String line, Map<String, NodeBox> boxes, Map<String, Route> routes) {
    Matcher box = BOX.matcher(line);
    Matcher route = ROUTE.matcher(line);
    if (box.matches()) {
      boxes.put(box.group(1), new NodeBox(rect(box.group(2)), box.group(3) != null));
    } else if (route.matches()) {
      double[] numbers = numbers(route.group(2));
      List<Point> points =
          IntStream.range(0, numbers.length / 2)
              .mapToObj(i -> new Point(numbers[2 * i], numbers[2 * i + 1]))
              .toList();
      Rect label = route.group(3) == null ? Rect.NONE : rect(route.group(3));
      routes.put(route.group(1), new Route(new Polyline(points), label, route.group(4) != null));
    }
    return box.matches() || route.matches();
  }

  private static Rect rect(String text) {
    double[] numbers = numbers(text);
    return new Rect(numbers[0], numbers[1], numbers[2], numbers[3]);
  }

  private static double[] numbers(String text) {
    return Pattern.compile("[, x]").splitAsStream(text).mapToDouble(Double::parseDouble).toArray();
  }
}
