package org.covey.report.diagram.layout;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The positions on one diagram, by the keys of its parts. */
public record DiagramLayout(Map<String, NodeBox> boxes, Map<String, Route> routes) {
  public static final DiagramLayout NONE = new DiagramLayout(Map.of(), Map.of());

  public DiagramLayout {
    boxes = Collections.unmodifiableMap(new HashMap<>(boxes));
    routes = Collections.unmodifiableMap(new HashMap<>(routes));
  }

  /** With the other's entries in place of its own. */
  public DiagramLayout overlaid(DiagramLayout other) {
    Map<String, NodeBox> allBoxes = new HashMap<>(boxes);
    Map<String, Route> allRoutes = new HashMap<>(routes);
    allBoxes.putAll(other.boxes);
    allRoutes.putAll(other.routes);
    return new DiagramLayout(allBoxes, allRoutes);
  }
}
