package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/**
 * Puts a state's inside together: its text, its inner loops below that, the children that links
 * join in layers, and the others in rows beside them.
 */
final class InteriorLayout {
  private static final double PADDING = 20;

  private static final double LOOP_DEPTH = 30;
  private static final double LOOP_HEIGHT = 20;

  private final GraphNode state;
  private final Map<GraphNode, Interior> interiors;
  private final List<Leg> legs;
  private final boolean down;
  private final Map<GraphNode, Rect> children = new LinkedHashMap<>();
  private final Map<Leg, Route> routes = new LinkedHashMap<>();

  InteriorLayout(
      GraphNode state, Map<GraphNode, Interior> interiors, List<Leg> legs, boolean down) {
    this.state = state;
    this.interiors = interiors;
    this.legs = legs;
    this.down = down;
  }

  Interior interior() {
    List<Leg> between = legs.stream().filter(leg -> !leg.isInnerLoop()).toList();
    if (!between.isEmpty()) {
      new ElkLayers(interiors, between, down).run(children, routes);
    }
    addRows(content());
    Rect content = content();
    Map<Leg, Route> loops = new LinkedHashMap<>();
    Size head = addLoops(loops);
    Point shift =
        new Point(
            PADDING - content.x(), Math.max(head.height() + PADDING / 2, PADDING) - content.y());
    for (Leg leg : between) {
      // A line that comes in at the top must pass the state's text.
      if (down && leg.tail() == null && !leg.startsAtDot()) {
        shift =
            new Point(
                Math.max(shift.x(), head.width() + PADDING / 2 - route(leg).line().start().x()),
                shift.y());
      }
    }
    Point by = shift.rounded();
    Rect placed = content.moved(by);
    Size size = state.leastSize().atLeast(head.width(), head.height() + PADDING / 2);
    size =
        children.isEmpty()
            ? size
            : size.atLeast(
                Math.ceil(placed.right() + PADDING), Math.ceil(placed.bottom() + PADDING));
    children.replaceAll((child, rect) -> rect.moved(by).rounded());
    Map<String, Point> ports = new HashMap<>();
    for (Leg leg : between) {
      Route route = toBorder(leg, route(leg).moved(by), size);
      routes.put(leg, route);
      if (leg.crossesBorder()) {
        ports.put(leg.link().key(), leg.tail() == null ? route.line().start() : route.line().end());
      }
    }
    routes.putAll(loops);
    return new Interior(size, children, interiors, routes, ports);
  }

  private Route route(Leg leg) {
    return Objects.requireNonNull(routes.get(leg));
  }

  private Route toBorder(Leg leg, Route route, Size size) {
    Polyline line = route.line();
    if (leg.tail() == null && !leg.startsAtDot()) {
      line = line.with(0, down ? new Point(line.start().x(), 0) : new Point(0, line.start().y()));
    } else if (leg.head() == null) {
      line =
          line.with(
              line.segments(),
              down
                  ? new Point(line.end().x(), size.height())
                  : new Point(size.width(), line.end().y()));
    }
    return new Route(line, route.label(), false);
  }

  /** All that is placed, less the ends that will be drawn out to the border. */
  private Rect content() {
    List<Rect> rects = new ArrayList<>(children.values());
    routes.forEach(
        (leg, route) -> {
          route.line().bends().forEach(bend -> rects.add(Size.NONE.at(bend)));
          if (leg.startsAtDot()) {
            rects.add(Size.NONE.at(route.line().start()));
          }
          if (route.hasLabel()) {
            rects.add(route.label());
          }
        });
    return Rect.enclosing(rects.stream());
  }

  private Size addLoops(Map<Leg, Route> loops) {
    Size head = state.header();
    for (Leg leg : legs.stream().filter(Leg::isInnerLoop).toList()) {
      Size label = leg.link().labelSize();
      double top = head.height() + PADDING / 2;
      Polyline line =
          Polyline.of(
              new Point(0, top),
              new Point(LOOP_DEPTH, top),
              new Point(LOOP_DEPTH, top + LOOP_HEIGHT),
              new Point(0, top + LOOP_HEIGHT));
      loops.put(
          leg,
          new Route(
              line,
              label.equals(Size.NONE) ? Rect.NONE : label.at(new Point(LOOP_DEPTH + 6, top + 2)),
              false));
      head =
          head.atLeast(
              LOOP_DEPTH + label.width() + PADDING,
              top + Math.max(LOOP_HEIGHT, label.height()) + 6);
    }
    return head;
  }

  /** In the order of the text, on the side where no line runs to the border. */
  private void addRows(Rect layered) {
    Map<GraphNode, Size> sizes = new LinkedHashMap<>();
    interiors.forEach((child, interior) -> sizes.put(child, interior.size()));
    sizes.keySet().removeAll(children.keySet());
    Point start =
        down
            ? new Point(layered.right() + RowPacker.GAP, layered.y())
            : new Point(layered.x(), layered.bottom() + RowPacker.GAP);
    children.putAll(RowPacker.pack(sizes, children.isEmpty() ? Point.ZERO : start, layered));
  }
}
